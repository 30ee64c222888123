"""Every kind of every HTTP system: present, absent, and under each fault at each step of its lookup."""

import pytest

from crosscheck.model.redaction import REDACTED
from crosscheck.model.resource import Resource
from crosscheck.model.trim import trim
from crosscheck.verification import system
from crosscheck.verification.jfrog.kinds import KINDS as JFROG_KINDS
from crosscheck.verification.jfrog.kinds import find_kind
from crosscheck.verification.verifier import list_coverage
from tests.verification.systems.vendor import TOKEN, ask, get_evidence, managed
from tests.verification.systems.worlds import CASES, CONTAINER, REPOSITORY, STACK, TOPIC, WATCH, amended

every_kind = pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
every_system = pytest.mark.parametrize(
    "case", [REPOSITORY, CONTAINER, TOPIC, STACK], ids=lambda case: case.name
)

SYSTEMS = ("azure", "gcp", "grafana", "jfrog")
FAULTS = {
    "expired": (401, {"error": {"code": "InvalidAuthenticationToken", "message": f"Bad token {TOKEN}"}}),
    "denied": (403, {"error": {"code": 403, "status": "PERMISSION_DENIED"}}),
    "throttled": (429, {"code": "TooManyRequests"}),
    "broken": (503, "upstream connect error"),
    "a sign-in page": (200, "<html>Sign in</html>"),
    "unrouted": (404, "404 page not found"),
}


def test_the_cases_cover_every_record():
    resources = [Resource(trim(case.resource)) for case in CASES]
    found = [find_kind(resource) for resource in resources]
    assert all(any(kind is each for each in found) for kinds in JFROG_KINDS.values() for kind in kinds)
    listed = {row.kind for row in list_coverage() if row.system in SYSTEMS and " " not in row.kind}
    assert listed <= {case.name.replace(".m.", ".") for case in CASES}


def test_every_compared_field_survives_trimming():
    for row in [row for row in list_coverage() if row.system in SYSTEMS]:
        for field in row.compared:
            is_tags = field.lower().endswith(("tags", "labels"))
            value = {"team": "web"} if is_tags else field in SWITCHES or "web"
            kept = trim(managed("Thing.example.org", **{field: value}))
            assert REDACTED not in str(kept), (row.kind, field)


# Booleans and numbers, which `trim` keeps under any name.
SWITCHES = """ackDeadlineSeconds active admin adminPrivileges autoJoin blackedOut deleteProtection disabled
    enableAutopilot enableMessageOrdering enabled handleReleases handleSnapshots profileUpdatable
    xrayIndex""".split()  # noqa: SIM905


@every_kind
def test_present(vendor, case):
    seen = ask(case.stage(vendor, present=True), case.resource)
    assert (seen.system, seen.state, seen.external_name) == (case.world.name, "exists", case.external_name)
    assert {(sent.method, sent.authorization) for sent in vendor.requests} == {("GET", f"Bearer {TOKEN}")}


@every_kind
def test_absent_and_no_fault_at_any_step_gives_a_verdict(vendor, case):
    systems = case.stage(vendor, present=False)
    assert ask(systems, case.resource).state == "absent"
    healthy = dict(vendor.routes)
    for path in set(vendor.paths):
        for fault, answer in FAULTS.items():
            if (fault, path) == ("unrouted", REPOSITORY.path):
                continue  # a repository's absence rests on the listing alone
            vendor.routes = healthy | {path: answer}
            assert ask(systems, case.resource).state == "unknown", (path, fault)


@every_system
def test_a_server_that_does_not_answer(vendor, case, monkeypatch):
    monkeypatch.setattr(system, "CALL_SECONDS", 0.1)
    systems = case.stage(vendor, present=False)
    vendor.routes[case.path] = lambda _: (vendor.closing.wait(), case.world.missing)[1]
    seen = ask(systems, case.resource)
    assert seen.state == "unknown"
    assert "did not answer in time" in get_evidence(seen)


@every_system
def test_a_redirect_is_not_followed(vendor, elsewhere, case):
    systems = case.stage(vendor, present=False)
    vendor.routes[case.path] = (302, "", ("Location", elsewhere.url + case.path))
    seen = ask(systems, case.resource)
    assert (seen.state, elsewhere.requests) == ("unknown", [])
    assert "redirect" in get_evidence(seen)


@every_system
def test_an_unconfigured_system_gives_the_line_that_configures_it(case):
    seen = ask({}, case.resource)
    assert seen.state == "unknown"
    assert seen.setup.startswith(f'systems: {{{case.world.name}: [{{providerConfigs: ["default"], ')


@every_system
@pytest.mark.parametrize("name", ["..", ".", "a/../b", "a\\b", "{elsewhere}/shop", "password=hunter2"])
def test_a_name_that_is_not_one_segment_is_not_asked_for(vendor, elsewhere, case, name):
    systems = case.stage(vendor, present=False)
    seen = ask(systems, amended(case, external=name.format(elsewhere=elsewhere.url)))
    assert (seen.state, vendor.requests, elsewhere.requests) == ("unknown", [], [])


@pytest.mark.parametrize("case", [WATCH, CONTAINER, TOPIC, STACK], ids=lambda case: case.name)
def test_a_name_cannot_start_a_query_or_a_fragment(vendor, case):
    name = "a?b=c#d %2e{x}"
    ask(case.stage(vendor, present=True), amended(case, external=name, name=name))
    assert case.path.removesuffix("shop") + "a%3Fb%3Dc%23d%20%252e%7Bx%7D" in vendor.paths
