"""Grafana Cloud: stacks and access policies.

A deleted stack still answers 200. Grafana does not say that a 404 is never a denial, so absence also
needs a listing, and the organization's list of stacks shows that the token is that organization's.
"""

import re

from crosscheck.model.base import Json
from crosscheck.model.creation import is_create_in_doubt
from crosscheck.model.resource import Resource
from crosscheck.model.verification import LookupRequest, Question, State, Verification
from crosscheck.verification.rest.answers import Lookup, Reading
from crosscheck.verification.rest.api import RestClient
from crosscheck.verification.rest.instances import instance_for, setup_line
from crosscheck.verification.rest.paths import fill, usable
from crosscheck.verification.rest.tokens import token_for
from crosscheck.verification.system import CannotTellError, Coverage, Run

_STACK = Reading(
    proof="slug",
    compared={"name": "name", "regionSlug": "regionSlug", "deleteProtection": "deleteProtection"},
    tags="labels",
    created="createdAt",
    status="status",
    deleting="deleting",
)
_POLICY = Reading(
    compared={"name": "name", "displayName": "displayName", "scopes": "scopes"}, created="createdAt"
)


def coverage() -> list[Coverage]:
    return [
        Coverage(
            "grafana", f"{kind}.cloud.grafana.crossplane.io", by, "yes", read.best_ownership, read.fields
        )
        for kind, by, read in (("Stack", "slug", _STACK), ("AccessPolicy", "id, else name", _POLICY))
    ]


def look_up(inquiry: LookupRequest, run: Run) -> Verification:
    resource = Resource(inquiry.resource)
    if not (resource.kind in ("Stack", "AccessPolicy") and resource.group.startswith("cloud.grafana.")):
        raise CannotTellError(f"Crosscheck has no lookup for a {resource.group_kind}.")
    setup = setup_line("grafana", inquiry, organization="ORGANIZATION_SLUG")
    instance = instance_for(inquiry, run.config.systems.grafana, run, setup)
    key = ("grafana", instance.url, instance.token_name)
    api = run.once(
        key, lambda: RestClient("Grafana Cloud", instance.url, instance, token_for(instance, run), run)
    )
    lookup = Lookup("grafana", resource, run.now, instance.organization, ("slug", "region"))
    return _stack(api, lookup) if resource.kind == "Stack" else _access_policy(api, lookup, inquiry.question)


def _stack(api: RestClient, lookup: Lookup) -> Verification:
    resource = lookup.resource
    slug = usable("slug", resource.external_name or resource.parameters.get("slug"))
    reply = api.get(fill("/api/instances/{slug}", {"slug": slug}))
    if not reply.not_found:
        stack = reply.document(_STACK.proof)
        if stack.get("status") != "deleted":
            if str(stack.get("orgSlug", lookup.account)).lower() != str(lookup.account).lower():
                return lookup.foreign(reply.told, f"It belongs to organization {stack['orgSlug']}.")
            return lookup.found(stack, _STACK, stack["slug"], reply.told)
    # A stack can be imported by its number, and renamed by a new slug in the spec.
    names = (slug, resource.parameters.get("slug"))
    for live in _live_stacks(api, lookup):
        if live["slug"] in names or str(live.get("id")) == slug:
            raise reply.doubt(f"Yet organization {lookup.account} lists a live stack {live['slug']}.")
    gone = [] if reply.not_found else ["Its status is deleted."]
    return lookup.absent(reply.told, *gone, f"Organization {lookup.account} lists no live stack {slug}.")


def _live_stacks(api: RestClient, lookup: Lookup) -> list[Json]:
    reply = api.get(fill("/api/orgs/{organization}/instances", {"organization": lookup.account}))
    stacks = reply.items("items")
    if reply.json.get("pages", 1) > 1:
        raise reply.doubt("The list of stacks is not complete.")
    return [stack for stack in stacks if stack.get("status") != "deleted"]


def _access_policy(api: RestClient, lookup: Lookup, question: Question) -> Verification:
    resource = lookup.resource
    if recorded := re.fullmatch(r"([^:/]+)[:/](.+)", resource.external_name):
        answer = _listed_policy(api, lookup, recorded[1], "id", recorded[2])
        if answer.state is not State.ABSENT or not is_create_in_doubt(resource, question):
            return answer
    elif resource.external_name not in ("", resource.name):
        raise CannotTellError("An access policy's external name is REGION:ID, and this one is not.")
    spec = resource.parameters
    return _listed_policy(api, lookup, spec.get("region"), "name", spec.get("name"))


def _listed_policy(
    api: RestClient, lookup: Lookup, region: object, field: str, wanted: object
) -> Verification:
    """One listing serves a region's every lookup: this API allows 600 calls an hour, the provider's too."""
    region, wanted = usable("region", region), usable(field, wanted)
    _live_stacks(api, lookup)  # policies are listed for the token's organization, whichever that is
    policies = api.listing(
        "/api/v1/accesspolicies", {"region": region}, "items", "metadata.pagination.nextPage"
    )
    for policy in policies:
        if policy.get(field) == wanted:
            told = f"Grafana Cloud lists an access policy with the {field} {wanted} in {region}."
            return lookup.found(policy, _POLICY, f"{region}:{policy['id']}", told)
    return lookup.absent(
        f"The complete list of access policies in {region} has none with the {field} {wanted}."
    )
