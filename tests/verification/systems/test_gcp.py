import pytest

from tests.verification.systems.vendor import DURING, ask, entry, get_evidence, managed, provider_config
from tests.verification.systems.worlds import (
    BUCKET,
    BUCKETS,
    CLUSTER,
    GCP,
    SERVICE_ACCOUNT,
    SQL,
    TOPIC,
    amended,
)


def test_a_404_for_the_project_is_not_absence(vendor):
    vendor.otherwise = GCP.missing
    seen = ask(GCP.systems(vendor.url), TOPIC.resource)
    assert seen.state == "unknown"
    assert "may be about the project" in get_evidence(seen)


@pytest.mark.parametrize(("spec", "asked"), [({}, "shop"), ({"name": "orders"}, "orders")])
def test_the_name_where_there_is_no_external_name(vendor, spec, asked):
    ask(GCP.systems(vendor.url), managed(TOPIC.name, **spec))
    assert vendor.paths == [f"/pubsub/v1/projects/acme/topics/{asked}"]


def test_a_readable_bucket_of_another_project_is_foreign(vendor):
    systems = BUCKET.stage(vendor, present=True)
    vendor.routes[BUCKETS] = (200, {"kind": "storage#buckets", "items": [{"name": "shop-logs"}]})
    seen = ask(systems, BUCKET.resource)
    assert (seen.state, seen.ownership, seen.external_name) == ("exists", "foreign", None)
    assert vendor.requests[-1].query["project"] == "acme"


def test_a_cluster_is_ours_by_its_labels_and_its_keys_are_not_asked_for(vendor):
    systems = CLUSTER.stage(vendor, present=True)
    vendor.routes[CLUSTER.path] = (
        200,
        {"name": "shop", "resourceLabels": {"team": "web"}, "createTime": DURING},
    )
    assert ask(systems, amended(CLUSTER, resourceLabels={"team": "web"})).ownership == "ours"
    assert vendor.requests[0].query == {"fields": "autopilot,createTime,name,resourceLabels,status"}


@pytest.mark.parametrize(
    ("case", "status"), [(CLUSTER, {"status": "STOPPING"}), (SQL, {"state": "PENDING_DELETE"})]
)
def test_deleting(vendor, case, status):
    systems = case.stage(vendor, present=True)
    vendor.routes[case.path] = (200, case.document | status)
    assert ask(systems, case.resource).state == "deleting"


@pytest.mark.parametrize(
    ("in_own", "in_default", "state"),
    [(True, False, "exists"), (False, False, "absent"), (False, True, "unknown")],
)
def test_a_project_in_the_spec_and_another_in_the_provider_config(vendor, in_own, in_default, state):
    systems = TOPIC.stage(vendor, present=in_default)
    vendor.routes["/pubsub/v1/projects/data/topics"] = (200, {})
    vendor.routes["/pubsub/v1/projects/data/topics/shop"] = (200, TOPIC.document) if in_own else GCP.missing
    assert ask(systems, amended(TOPIC, project="data")).state == state


@pytest.mark.parametrize(
    ("in_cluster", "in_file", "state"),
    [("acme", None, "absent"), (None, None, "unknown"), ("data", "acme", "unknown")],
)
def test_the_project_must_be_known_and_undisputed(vendor, in_cluster, in_file, state):
    TOPIC.stage(vendor, present=False)
    systems = {"gcp": entry(url=vendor.url + "/{service}", project=in_file)}
    assert (
        ask(systems, TOPIC.resource, provider_config("gcp.upbound.io", projectID=in_cluster)).state == state
    )


@pytest.mark.parametrize("project", ["123456789012", "example.com:acme"])
def test_a_service_accounts_address_is_not_guessed(vendor, project):
    seen = ask(GCP.systems(vendor.url), amended(SERVICE_ACCOUNT, project=project))
    assert (seen.state, vendor.requests) == ("unknown", [])
