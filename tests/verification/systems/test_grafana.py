import pytest

from tests.verification.systems.vendor import ask, ask_all, get_evidence
from tests.verification.systems.worlds import POLICIES, POLICY, STACK, STACKS, amended, policies


@pytest.mark.parametrize(
    ("fields", "state", "ownership"),
    [
        ({"status": "deleted"}, "absent", "unknown"),
        ({"status": "deleting"}, "deleting", "unknown"),
        ({"orgSlug": "someone"}, "exists", "foreign"),
    ],
)
def test_what_a_200_can_mean(vendor, fields, state, ownership):
    systems = STACK.stage(vendor, present=True)
    vendor.routes[STACK.path] = (200, STACK.document | fields)
    seen = ask(systems, STACK.resource)
    assert (seen.state, seen.ownership) == (state, ownership)


@pytest.mark.parametrize("listing", [{"items": [STACK.document]}, {"items": [], "pages": 2}])
def test_a_404_that_the_listing_does_not_bear_out(vendor, listing):
    systems = STACK.stage(vendor, present=False)
    vendor.routes[STACKS] = (200, listing)
    assert ask(systems, STACK.resource).state == "unknown"


def test_a_renamed_stack_is_not_absent(vendor):
    seen = ask(STACK.stage(vendor, present=False), amended(STACK, external="shop", slug="other"))
    assert seen.state == "unknown"
    assert "live stack other" in get_evidence(seen)


def test_policies_are_read_to_the_last_page_once_and_from_one_host(vendor, elsewhere):
    systems = POLICY.stage(vendor, present=True)
    first = policies(
        {"id": "1", "name": "ci"}, following=f"{elsewhere.url}/v1/accesspolicies?pageCursor=ZDMy"
    )
    vendor.routes[POLICIES] = lambda sent: (200, POLICY.document if "pageCursor" in sent.query else first)
    gone = amended(POLICY, external="eu:2", name="gone")
    resources = [POLICY.resource, amended(POLICY, external="eu:1"), gone]
    assert [seen.external_name or seen.state for seen in ask_all(systems, resources)] == [
        "eu:c45485b6",
        "eu:1",
        "absent",
    ]
    asked = [sent.query for sent in vendor.requests if sent.path == POLICIES]
    assert asked == [{"region": "eu"}, {"region": "eu", "pageCursor": "ZDMy"}]
    assert elsewhere.requests == []


def test_an_old_id_does_not_hide_what_a_stuck_create_made(vendor):
    seen = ask(POLICY.stage(vendor, present=True), amended(POLICY, external="eu:2"))
    assert seen.external_name == POLICY.external_name


def test_scopes_are_compared_in_any_order(vendor):
    systems = POLICY.stage(vendor, present=True)
    policy = {"id": "1", "name": "shop", "scopes": ["logs:read", "metrics:read"], "displayName": "Old"}
    vendor.routes[POLICIES] = (200, policies(policy))
    seen = ask(systems, amended(POLICY, scopes=["metrics:read", "logs:read"], displayName="Shop"))
    assert (seen.differences, seen.not_compared) == (["displayName"], [])


def test_a_rate_limit_ends_the_runs_requests(vendor):
    systems = STACK.stage(vendor, present=False)
    vendor.otherwise = (429, {"code": "TooManyRequests"})
    answers = ask_all(systems, [amended(STACK, slug=f"stack{n}") for n in range(40)])
    assert {seen.state for seen in answers} == {"unknown"}
    assert sum("not asked again" in get_evidence(seen) for seen in answers) == 40 - len(vendor.requests) >= 32


def test_the_policies_of_another_organizations_token_prove_nothing(vendor):
    systems = POLICY.stage(vendor, present=False)
    vendor.routes[STACKS] = (403, {"code": "Forbidden"})
    assert ask(systems, POLICY.resource).state == "unknown"
