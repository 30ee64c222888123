"""Google Cloud: buckets, Pub/Sub, Cloud SQL, GKE and service accounts.

A 403 hides whether an object exists. A 404 can be about the project, or be a denial, as Pub/Sub's is,
so it counts only where the collection that would hold the object can be listed.
"""

import re
from dataclasses import dataclass

from crosscheck.config.systems import Gcp
from crosscheck.model.base import Json
from crosscheck.model.resource import Resource
from crosscheck.model.verification import LookupRequest, Ownership, State, Verification
from crosscheck.verification.evidence import VerificationBuilder
from crosscheck.verification.gcp.kinds import BUCKET, KINDS, SERVICE_ACCOUNT, GcpKind
from crosscheck.verification.gcp.sign_in import get_url, obtain_access_token
from crosscheck.verification.rest.client import Reply, connect
from crosscheck.verification.rest.instances import (
    find_instance,
    format_setup,
    get_provider_setting,
    resolve_scope,
)
from crosscheck.verification.rest.paths import check_name, fill, get_named_spec
from crosscheck.verification.system import CannotTellError, Coverage, Run

# What a node pool's `clusterRef` resolves to.
_CLUSTER_ID = re.compile(r"projects/(?P<project>[^/]+)/\w+/(?P<location>[^/]+)/clusters/(?P<cluster>[^/]+)")
_PROJECT_ID = re.compile(r"[a-z][a-z0-9-]+")


def list_coverage() -> list[Coverage]:
    return [
        kind.schema.make_coverage("gcp", f"{name}.gcp.upbound.io", "name") for name, kind in KINDS.items()
    ]


def look_up(request: LookupRequest, run: Run) -> Verification:
    resource = Resource(request.resource)
    if not (kind := KINDS.get(re.sub(r"\.gcp\.(m\.)?upbound\.io$", "", resource.group_kind))):
        raise CannotTellError(f"Crosscheck has no lookup for a {resource.group_kind}.")
    setup = format_setup("gcp", request, project="PROJECT_ID")
    instance = find_instance(request, run.config.systems.gcp, run, setup)
    values = get_named_spec(resource)
    if cluster := _CLUSTER_ID.fullmatch(str(values.get("cluster"))):
        values |= cluster.groupdict()
    defaults = (get_provider_setting(request, "projectID"), instance.project)
    own = check_name("project", values["project"]) if values.get("project") else None
    default = own if own and not any(defaults) else resolve_scope("project", defaults, setup)

    search = _ProjectSearch(resource, kind, values, instance, run)
    answer = search.look_in(own or default)
    # The provider creates in the spec's project, but builds most ids from the ProviderConfig's.
    two_places = own not in (None, default) and kind not in (BUCKET, SERVICE_ACCOUNT)
    if answer.state is State.ABSENT and two_places and search.look_in(default).state is not State.ABSENT:
        raise CannotTellError(f"It is not in project {own}, but the ProviderConfig's, {default}, has one.")
    return answer


@dataclass(frozen=True)
class _ProjectSearch:
    resource: Resource
    kind: GcpKind
    values: Json
    instance: Gcp
    run: Run

    def look_in(self, project: str) -> Verification:
        kind, name = self.kind, self.values["name"]
        if kind is SERVICE_ACCOUNT and not _PROJECT_ID.fullmatch(project):
            raise CannotTellError(f"A service account's address does not follow from project {project}.")
        path = fill(kind.path, self.values | {"project": project})
        reply = self._get(path, fields=kind.field_mask)
        builder = VerificationBuilder("gcp", self.resource, self.run.now, project, evidence=[reply.summary])
        if reply.status != 200:
            return builder.conclude(State.ABSENT, self._confirm_absence(path, reply))
        document = reply.read_document(kind.schema.required)
        if kind is BUCKET and not self._has_bucket(project, name):
            reason = f"It is not one of the buckets of project {project}."
            return builder.conclude(State.EXISTS, reason, ownership=Ownership.FOREIGN)
        return kind.schema.describe(builder, document, name, kind.keys)

    def _get(self, path: str, **query: str) -> Reply:
        url = get_url(self.kind.service, self.instance)
        return connect("gcp", url, self.instance, self.run, obtain_access_token).get(path, query)

    def _confirm_absence(self, path: str, reply: Reply) -> str:
        if not (reply.is_not_found and "error" in reply.json):
            raise reply.make_error()
        if self.kind is BUCKET:
            return "Bucket names are global, so no project has it."
        collection = path.rpartition("/")[0]
        probe = self._get(collection)
        if probe.status != 200 or not isinstance(probe.json, dict):
            raise reply.make_error(probe.summary, "So the 404 may be about the project or the parent.")
        return f"The collection at {collection} exists, and Crosscheck may read it."

    def _has_bucket(self, project: str, name: str) -> bool:
        """Anyone's public bucket can be read. Listings are sorted, so an exact match comes first."""
        page = self._get(
            "/storage/v1/b", project=project, prefix=name, fields="kind,items/name,nextPageToken"
        )
        listing = page.read_document("kind")
        names = [bucket.get("name") for bucket in listing.get("items", [])]
        if not names and "nextPageToken" in listing:
            raise page.make_error(
                f"The bucket exists, but the listing did not say if project {project} has it."
            )
        return name in names
