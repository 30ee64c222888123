import pytest

from tests.verification.systems.vendor import (
    DURING,
    LONG_BEFORE,
    ask,
    entry,
    get_evidence,
    managed,
    provider_config,
)
from tests.verification.systems.worlds import (
    AZURE_CASES,
    CONTAINER,
    SCOPE,
    STORAGE,
    SUBNET,
    SUBSCRIPTION,
    WEB_APP,
    amended,
    arm_error,
    arm_id,
)

ACCOUNTS = f"{SCOPE}/providers/Microsoft.Storage/storageAccounts"
BY_ACCOUNT_NAME = {"external": "shop", "storageAccountName": "files"}
VAULT = next(case for case in AZURE_CASES if case.resource["kind"] == "Vault")


def test_the_newest_stable_version_of_the_nearest_type_is_used(vendor):
    ask(SUBNET.stage(vendor, present=True), SUBNET.resource)
    assert vendor.requests[-1].query == {"api-version": "2024-06-01"}


@pytest.mark.parametrize("case", [CONTAINER, SUBNET, WEB_APP], ids=lambda case: case.name)
@pytest.mark.parametrize("code", ["ParentResourceNotFound", "ResourceGroupNotFound", "SubscriptionNotFound"])
def test_a_missing_scope_is_not_absence(vendor, case, code):
    systems = case.stage(vendor, present=False)
    vendor.routes[case.path] = arm_error(code)
    seen = ask(systems, case.resource)
    assert seen.state == "unknown"
    assert code in get_evidence(seen)


@pytest.mark.parametrize(
    "path", [SUBNET.path, f"{STORAGE}/providers/Microsoft.Authorization/roleAssignments/shop"]
)
def test_resource_not_found_may_be_about_the_parent(vendor, path):
    systems = WEB_APP.stage(vendor, present=False)
    vendor.otherwise = arm_error("ResourceNotFound")
    seen = ask(systems, managed("Thing.network.azure.upbound.io", path))
    assert seen.state == "unknown"
    assert path in vendor.paths


def test_a_container_is_found_through_its_account_and_no_link_is_called(vendor, elsewhere):
    systems = CONTAINER.stage(vendor, present=True)
    vendor.routes[ACCOUNTS] = lambda sent: (
        (200, {"value": [{"name": "files", "id": STORAGE}]})
        if sent.query.get("$skiptoken") == "2"
        else (200, {"value": [{"name": "logs"}], "nextLink": f"{elsewhere.url}{ACCOUNTS}?%24skiptoken=2"})
    )
    container = managed(
        "Container.storage.azure.upbound.io", observed=f"{elsewhere.url}/shop", **BY_ACCOUNT_NAME
    )
    assert (ask(systems, container).state, elsewhere.requests) == ("exists", [])


def test_an_account_that_is_not_seen_proves_nothing_of_its_container(vendor):
    systems = CONTAINER.stage(vendor, present=False)
    vendor.routes[ACCOUNTS] = (200, {"value": []})
    seen = ask(systems, managed("Container.storage.azure.upbound.io", **BY_ACCOUNT_NAME))
    assert seen.state == "unknown"
    assert "no storage account files" in get_evidence(seen)


def test_a_listing_with_no_end_proves_nothing(vendor):
    systems = SUBNET.stage(vendor, present=False)
    vendor.routes[SUBNET.path.removesuffix("/shop")] = (200, {"value": [], "nextLink": "?page=2"})
    assert ask(systems, SUBNET.resource).state == "unknown"


@pytest.mark.parametrize(
    "recorded",
    [
        "{elsewhere}/secrets/shop",
        f"{arm_id('Web/sites')}/../..",
        f"{arm_id('Web/sites')}|{STORAGE}",
        f"{arm_id('Web/sites')}/config",
        arm_id("Web/sites", "[redacted]"),
    ],
)
def test_what_is_not_a_plain_id_is_not_called(vendor, elsewhere, recorded):
    resource = managed("Thing.web.azure.upbound.io", observed=recorded.format(elsewhere=elsewhere.url))
    seen = ask(WEB_APP.stage(vendor, present=False), resource)
    assert (seen.state, vendor.requests, elsewhere.requests) == ("unknown", [], [])


def test_a_new_external_name_wins_over_an_old_status(vendor):
    resource = VAULT.resource | {"status": {"atProvider": {"id": arm_id("KeyVault/vaults", "before")}}}
    assert ask(VAULT.stage(vendor, present=True), resource).state == "exists"


@pytest.mark.parametrize(
    ("in_cluster", "in_file", "state"),
    [(SUBSCRIPTION.upper(), None, "absent"), (None, None, "unknown"), ("another", SUBSCRIPTION, "unknown")],
)
def test_the_subscription_must_be_known_and_undisputed(vendor, in_cluster, in_file, state):
    VAULT.stage(vendor, present=False)
    config = provider_config("azure.upbound.io", subscriptionID=in_cluster)
    seen = ask({"azure": entry(url=vendor.url, subscription=in_file)}, VAULT.resource, config)
    assert (seen.state, seen.account) == (state, SUBSCRIPTION if state == "absent" else None)
    assert bool(seen.setup) == (in_cluster is None)


@pytest.mark.parametrize(
    ("wanted", "tags", "created", "ownership"),
    [
        ({"team": "web"}, {"team": "web", "cost": "7"}, DURING, "ours"),
        ({"team": "web"}, {"team": "web"}, None, "likely"),
        ({"team": "web"}, {"team": "web"}, LONG_BEFORE, "unknown"),
        ({"team": "web"}, {"team": "data"}, DURING, "unknown"),
        ({}, {}, DURING, "unknown"),
        ({"team": "web"}, {"team": "web", "crossplane-name": "other"}, DURING, "foreign"),
    ],
)
def test_ownership(vendor, wanted, tags, created, ownership):
    systems = VAULT.stage(vendor, present=True)
    vendor.routes[VAULT.path] = (200, VAULT.document | {"tags": tags, "systemData": {"createdAt": created}})
    assert ask(systems, amended(VAULT, tags=wanted)).ownership == ownership


@pytest.mark.parametrize(("location", "differences"), [("West Europe", []), ("East US", ["location"])])
def test_state_and_location(vendor, location, differences):
    systems = VAULT.stage(vendor, present=True)
    facts = {"location": "westeurope", "properties": {"provisioningState": "Deleting"}}
    vendor.routes[VAULT.path] = (200, VAULT.document | facts)
    seen = ask(systems, amended(VAULT, location=location))
    assert (seen.state, seen.differences, seen.not_compared) == ("deleting", differences, [])


def test_the_evidence_is_worded_as_for_aws_and_differences_stay_names_of_fields(vendor):
    systems = VAULT.stage(vendor, present=True)
    facts = {"location": "westeurope", "tags": {"team": "web"}, "systemData": {"createdAt": DURING}}
    vendor.routes[VAULT.path] = (200, VAULT.document | facts)
    seen = ask(systems, amended(VAULT, location="eastus", skuName="standard", tags={"team": "data"}))
    assert seen.evidence[1:] == [
        "The Vault exists and was created 2 s after the attempt began.",
        "It lacks tags that the spec sets, so nothing shows whose it is.",
        "It departs from the spec: location is westeurope in Azure and eastus in the spec; "
        "tags.team is web in Azure and data in the spec. Not compared: skuName.",
    ]
    assert (seen.differences, seen.not_compared) == (["location", "tags"], ["skuName"])


@pytest.mark.parametrize(("access", "differences"), [("None", []), ("Blob", ["containerAccessType"])])
def test_a_private_container_has_no_public_access(vendor, access, differences):
    systems = CONTAINER.stage(vendor, present=True)
    vendor.routes[CONTAINER.path] = (200, CONTAINER.document | {"properties": {"publicAccess": access}})
    assert ask(systems, amended(CONTAINER, containerAccessType="private")).differences == differences


def test_a_404_for_a_child_that_is_listed(vendor):
    systems = SUBNET.stage(vendor, present=False)
    vendor.routes[SUBNET.path.removesuffix("/shop")] = (200, {"value": [{"name": "Shop"}]})
    assert ask(systems, SUBNET.resource).state == "unknown"
