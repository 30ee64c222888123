"""Google Cloud: buckets, Pub/Sub, Cloud SQL, GKE and service accounts.

A 403 hides whether an object exists. A 404 can be about the project, or be a denial, as Pub/Sub's is,
so it counts only where the collection that would hold the object can be listed.
"""

import re

from crosscheck.config.systems import Gcp
from crosscheck.model.base import Json
from crosscheck.model.verification import Ownership, State, Verification
from crosscheck.verification.evidence import Lookup
from crosscheck.verification.gcp.kinds import BUCKET, KINDS, SERVICE_ACCOUNT, GcpKind
from crosscheck.verification.gcp.sign_in import ServiceAccountKey, get_url
from crosscheck.verification.rest.client import Reply, RestClient, connect
from crosscheck.verification.rest.instances import find_instance, resolve_scope
from crosscheck.verification.rest.paths import check_name, fill, get_named_spec, get_short_kind, list_fields
from crosscheck.verification.system import CannotTellError, Coverage

# What a node pool's `clusterRef` resolves to.
_CLUSTER_ID = re.compile(r"projects/(?P<project>[^/]+)/\w+/(?P<location>[^/]+)/clusters/(?P<cluster>[^/]+)")
_PROJECT_ID = re.compile(r"[a-z][a-z0-9-]+")


def list_coverage() -> list[Coverage]:
    return [
        kind.schema.make_coverage("gcp", f"{name}.gcp.upbound.io", "name") for name, kind in KINDS.items()
    ]


def look_up(lookup: Lookup) -> Verification:
    resource = lookup.resource
    if not (kind := KINDS.get(get_short_kind(resource))):
        raise CannotTellError(f"Crosscheck has no lookup for a {resource.group_kind}.")
    instance = find_instance(lookup, lookup.run.config.systems.gcp, "project: PROJECT_ID")
    values = get_named_spec(resource)
    if cluster := _CLUSTER_ID.fullmatch(str(values.get("cluster"))):
        values |= cluster.groupdict()
    own = check_name("project", values["project"]) if values.get("project") else None
    default = resolve_scope(lookup, "project", instance.project, default=own)
    answer = _look_in(own or default, lookup, kind, values, instance)
    # The provider creates in the spec's project, but builds most ids from the ProviderConfig's.
    has_two_places = own not in (None, default) and kind not in (BUCKET, SERVICE_ACCOUNT)
    is_unsettled = answer.state is State.ABSENT and has_two_places
    if is_unsettled and _look_in(default, lookup, kind, values, instance).state is not State.ABSENT:
        raise CannotTellError(f"It is not in project {own}, but the ProviderConfig's, {default}, has one.")
    return answer


def _look_in(project: str, lookup: Lookup, kind: GcpKind, values: Json, instance: Gcp) -> Verification:
    if kind is SERVICE_ACCOUNT and not _PROJECT_ID.fullmatch(project):
        raise CannotTellError(f"A service account's address does not follow from project {project}.")
    path = fill(kind.path, values | {"project": project})
    api = connect(lookup, get_url(kind.service, instance), instance, ServiceAccountKey)
    reply = api.get(path, {"fields": kind.field_mask})
    lookup.account, lookup.evidence = project, [reply.summary]
    if reply.status != 200:
        return lookup.conclude(State.ABSENT, _confirm_absence(api, kind, reply))
    document = reply.read_document(kind.schema.required)
    if kind is BUCKET and not _has_bucket(api, project, values["name"]):
        reason = f"It is not one of the buckets of project {project}."
        return lookup.conclude(State.EXISTS, reason, ownership=Ownership.FOREIGN)
    return kind.schema.describe(lookup, document, values["name"], "project", *list_fields(kind.path))


def _confirm_absence(api: RestClient, kind: GcpKind, reply: Reply) -> str:
    if not (reply.is_not_found and "error" in reply.json):
        raise reply.make_error()
    if kind is BUCKET:
        return "Bucket names are global, so no project has it."
    probe = api.get(collection := reply.path.rpartition("/")[0])
    if probe.status != 200 or not isinstance(probe.json, dict):
        raise reply.make_error(probe.summary, "So the 404 may be about the project or the parent.")
    return f"The collection at {collection} exists, and Crosscheck may read it."


def _has_bucket(api: RestClient, project: str, name: str) -> bool:
    """Anyone's public bucket can be read. Listings are sorted, so an exact match comes first."""
    query = {"project": project, "prefix": name, "fields": "kind,items/name,nextPageToken"}
    page = api.get("/storage/v1/b", query)
    listing = page.read_document("kind")
    names = [bucket.get("name") for bucket in listing.get("items", [])]
    if not names and "nextPageToken" in listing:
        raise page.make_error(f"The bucket exists, but the listing did not say if project {project} has it.")
    return name in names
