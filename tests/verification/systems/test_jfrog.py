import pytest

from tests.verification.systems.vendor import ask, ask_all, get_evidence, managed
from tests.verification.systems.worlds import (
    JFROG,
    JFROG_CASES,
    PROJECT,
    PROJECT_ROLE,
    REPOSITORIES,
    REPOSITORY,
    WATCH,
    amended,
)


def test_the_400_of_an_unlicensed_server_is_not_absence(vendor):
    systems = REPOSITORY.stage(vendor, present=False)
    vendor.routes[REPOSITORIES] = (200, [{"key": "Shop"}])
    seen = ask(systems, REPOSITORY.resource)
    assert seen.state == "unknown"
    assert "in the list of repositories" in get_evidence(seen)


def test_only_an_administrator_sees_that_a_repository_is_absent(vendor):
    systems = REPOSITORY.stage(vendor, present=False)
    vendor.routes["/artifactory/api/system/license"] = (403, {"errors": [{"status": 403}]})
    seen = ask(systems, REPOSITORY.resource)
    assert seen.state == "unknown"
    assert "administrator" in get_evidence(seen)


@pytest.mark.parametrize("case", JFROG_CASES, ids=lambda case: case.name)
def test_a_service_that_says_404_to_everything_proves_nothing(vendor, case):
    systems = case.stage(vendor, present=False)
    service = "/access/api/v1/projects" if "/projects" in case.path else f"/{case.path.split('/')[1]}/"
    vendor.routes = {path: answer for path, answer in vendor.routes.items() if not path.startswith(service)}
    vendor.otherwise = JFROG.missing
    seen = ask(systems, case.resource)
    assert seen.state == "unknown"
    assert "does not route to it" in get_evidence(seen)


def test_what_was_in_a_project_goes_with_it(vendor):
    systems = PROJECT_ROLE.stage(vendor, present=False)
    vendor.routes[PROJECT] = JFROG.missing
    seen = ask(systems, PROJECT_ROLE.resource)
    assert seen.state == "absent"
    assert "project, web, does not exist" in get_evidence(seen)


def test_a_watch_is_looked_for_in_its_project(vendor):
    systems = WATCH.stage(vendor, present=False)
    vendor.routes[WATCH.path] = lambda sent: (
        (200, WATCH.document) if sent.query == {"projectKey": "web"} else JFROG.missing
    )
    assert ask(systems, amended(WATCH, projectKey="web")).state == "exists"


def test_differences_are_named(vendor):
    resource = amended(REPOSITORY, xrayIndex=True, projectKey="web", description="Artifacts of the shop")
    seen = ask(REPOSITORY.stage(vendor, present=True), resource)
    assert (seen.differences, seen.not_compared, seen.ownership) == (
        ["xrayIndex"],
        ["description"],
        "unknown",
    )


@pytest.mark.parametrize(
    ("resource", "reason"),
    [
        (amended(REPOSITORY, key="renamed"), "Either may be it"),
        (managed("LicensesReport.xray.m.crossplane.io", name="shop"), "no record of one"),
        (managed("Permission.platform.m.crossplane.io"), "gives no name"),
        (managed("Role.project.m.crossplane.io", name="shop"), "gives no projectKey"),
        (managed("Repository.project.m.crossplane.io", key="shop"), "no lookup"),
        (managed("Webhook.xray.m.crossplane.io", name="shop"), "no lookup"),
        (managed("RemoteRepositoryReplication.replication.artifactory.m.crossplane.io"), "no lookup"),
    ],
)
def test_without_one_known_identity_nothing_is_asked(vendor, resource, reason):
    seen = ask(JFROG.systems(vendor.url), resource)
    assert (seen.state, vendor.requests) == ("unknown", [])
    assert reason in get_evidence(seen)


def test_a_run_pings_and_lists_once(vendor):
    systems = REPOSITORY.stage(vendor, present=False)
    vendor.otherwise = JFROG.missing
    answers = ask_all(systems, [amended(REPOSITORY, external=f"repo-{n}") for n in range(20)])
    assert {answer.state for answer in answers} == {"absent"}
    assert len(vendor.requests) == 20 + 3


def test_a_project_with_no_list_of_environments_proves_nothing(vendor):
    vendor.routes, vendor.otherwise = JFROG.routes, JFROG.missing
    environment = managed("Environment.project.m.crossplane.io", name="shop", projectKey="web")
    assert "that listing should too" in get_evidence(ask(JFROG.systems(vendor.url), environment))
