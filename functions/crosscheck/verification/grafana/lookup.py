"""Grafana Cloud: stacks and access policies.

A deleted stack still answers 200. Grafana does not say that a 404 is never a denial, so absence also
needs a listing, and the organization's list of stacks shows that the token is that organization's.
"""

import re

from crosscheck.model.base import Json
from crosscheck.model.creation import is_create_in_doubt
from crosscheck.model.verification import Ownership, State, Verification
from crosscheck.verification.evidence import Lookup
from crosscheck.verification.rest.client import RestClient, connect
from crosscheck.verification.rest.documents import DocumentSchema
from crosscheck.verification.rest.instances import find_instance
from crosscheck.verification.rest.paths import check_name, fill
from crosscheck.verification.system import CannotTellError, Coverage

_KEYS = ("slug", "region")
_STACK = DocumentSchema(
    required="slug",
    compared={"name": "name", "regionSlug": "regionSlug", "deleteProtection": "deleteProtection"},
    tags="labels",
    created="createdAt",
    status="status",
    deleting="deleting",
)
_POLICY = DocumentSchema(
    compared={"name": "name", "displayName": "displayName", "scopes": "scopes"}, created="createdAt"
)


def list_coverage() -> list[Coverage]:
    return [
        _STACK.make_coverage("grafana", "Stack.cloud.grafana.crossplane.io", "slug"),
        _POLICY.make_coverage("grafana", "AccessPolicy.cloud.grafana.crossplane.io", "id, else name"),
    ]


def look_up(lookup: Lookup) -> Verification:
    resource = lookup.resource
    if not (resource.kind in ("Stack", "AccessPolicy") and resource.group.startswith("cloud.grafana.")):
        raise CannotTellError(f"Crosscheck has no lookup for a {resource.group_kind}.")
    instance = find_instance(lookup, lookup.run.config.systems.grafana, "organization: ORGANIZATION_SLUG")
    api = connect(lookup, instance.url, instance)
    lookup.account = instance.organization
    return _look_up_stack(api, lookup) if resource.kind == "Stack" else _look_up_policy(api, lookup)


def _look_up_stack(api: RestClient, lookup: Lookup) -> Verification:
    resource = lookup.resource
    slug = check_name("slug", resource.external_name or resource.parameters.get("slug"))
    reply = api.get(fill("/api/instances/{slug}", {"slug": slug}))
    lookup.note(reply.summary)
    if not reply.is_not_found:
        stack = reply.read_document(_STACK.required)
        if stack.get("status") != "deleted":
            if str(stack.get("orgSlug", lookup.account)).lower() != str(lookup.account).lower():
                reason = f"It belongs to organization {stack['orgSlug']}."
                return lookup.conclude(State.EXISTS, reason, ownership=Ownership.FOREIGN)
            return _STACK.describe(lookup, stack, stack["slug"], *_KEYS)
        lookup.note("Its status is deleted.")
    # A stack can be imported by its number, and renamed by a new slug in the spec.
    names = (slug, resource.parameters.get("slug"))
    for live in _list_live_stacks(api, lookup):
        if live["slug"] in names or str(live.get("id")) == slug:
            raise reply.make_error(f"Yet organization {lookup.account} lists a live stack {live['slug']}.")
    return lookup.conclude(State.ABSENT, f"Organization {lookup.account} lists no live stack {slug}.")


def _list_live_stacks(api: RestClient, lookup: Lookup) -> list[Json]:
    reply = api.get(fill("/api/orgs/{organization}/instances", {"organization": lookup.account}))
    stacks = reply.read_items("items")
    if reply.json.get("pages", 1) > 1:
        raise reply.make_error("The list of stacks is not complete.")
    return [stack for stack in stacks if stack.get("status") != "deleted"]


def _look_up_policy(api: RestClient, lookup: Lookup) -> Verification:
    resource = lookup.resource
    if recorded := re.fullmatch(r"([^:/]+)[:/](.+)", resource.external_name):
        answer = _find_policy(api, lookup, recorded[1], "id", recorded[2])
        if answer.state is not State.ABSENT or not is_create_in_doubt(resource, lookup.request.question):
            return answer
    elif resource.external_name not in ("", resource.name):
        raise CannotTellError("An access policy's external name is REGION:ID, and this one is not.")
    spec = resource.parameters
    return _find_policy(api, lookup, spec.get("region"), "name", spec.get("name"))


def _find_policy(api: RestClient, lookup: Lookup, region: object, field: str, wanted: object) -> Verification:
    """One listing serves a region's every lookup: this API allows 600 calls an hour, the provider's too."""
    region, wanted = check_name("region", region), check_name(field, wanted)
    _list_live_stacks(api, lookup)  # policies are listed for the token's organization, whichever that is
    policies = api.list_all(
        "/api/v1/accesspolicies", {"region": region}, "items", "metadata.pagination.nextPage"
    )
    for policy in policies:
        if policy.get(field) == wanted:
            lookup.note(f"Grafana lists an access policy with the {field} {wanted} in {region}.")
            return _POLICY.describe(lookup, policy, f"{region}:{policy['id']}", *_KEYS)
    return lookup.conclude(
        State.ABSENT, f"The complete list of access policies in {region} has none with the {field} {wanted}."
    )
