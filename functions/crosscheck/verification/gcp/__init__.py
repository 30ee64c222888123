"""Google Cloud: buckets, Pub/Sub, Cloud SQL, GKE and service accounts.

A 403 hides whether an object exists. A 404 can be about the project, or be a denial, as Pub/Sub's is,
so it counts only where the collection that would hold the object can be listed.
"""

import re
from dataclasses import dataclass

from crosscheck.config.systems import Gcp
from crosscheck.model.base import Json
from crosscheck.model.resource import Resource
from crosscheck.model.verification import LookupRequest, State, Verification
from crosscheck.verification.gcp.kinds import BUCKET, KINDS, SERVICE_ACCOUNT, GcpKind
from crosscheck.verification.gcp.sign_in import access_token, url_of
from crosscheck.verification.rest.answers import Lookup
from crosscheck.verification.rest.api import Reply, RestClient
from crosscheck.verification.rest.instances import agreed, instance_for, provider_setting, setup_line
from crosscheck.verification.rest.paths import fill, named, usable
from crosscheck.verification.system import CannotTellError, Coverage, Run

# What a node pool's `clusterRef` resolves to.
_CLUSTER_ID = re.compile(r"projects/(?P<project>[^/]+)/\w+/(?P<location>[^/]+)/clusters/(?P<cluster>[^/]+)")
_PROJECT_ID = re.compile(r"[a-z][a-z0-9-]+")


def coverage() -> list[Coverage]:
    return [
        Coverage(
            "gcp", f"{name}.gcp.upbound.io", "name", "yes", kind.reading.best_ownership, kind.reading.fields
        )
        for name, kind in KINDS.items()
    ]


def look_up(inquiry: LookupRequest, run: Run) -> Verification:
    resource = Resource(inquiry.resource)
    if not (kind := KINDS.get(re.sub(r"\.gcp\.(m\.)?upbound\.io$", "", resource.group_kind))):
        raise CannotTellError(f"Crosscheck has no lookup for a {resource.group_kind}.")
    setup = setup_line("gcp", inquiry, project="PROJECT_ID")
    instance = instance_for(inquiry, run.config.systems.gcp, run, setup)
    values = named(resource)
    if cluster := _CLUSTER_ID.fullmatch(str(values.get("cluster"))):
        values |= cluster.groupdict()
    defaults = (provider_setting(inquiry, "projectID"), instance.project)
    own = usable("project", values["project"]) if values.get("project") else None
    default = own if own and not any(defaults) else agreed("project", defaults, setup)

    search = _Search(resource, kind, values, instance, run)
    answer = search.within(own or default)
    # The provider creates in the spec's project, but builds most ids from the ProviderConfig's.
    two_places = own not in (None, default) and kind not in (BUCKET, SERVICE_ACCOUNT)
    if answer.state is State.ABSENT and two_places and search.within(default).state is not State.ABSENT:
        raise CannotTellError(f"It is not in project {own}, but the ProviderConfig's, {default}, has one.")
    return answer


@dataclass(frozen=True)
class _Search:
    resource: Resource
    kind: GcpKind
    values: Json
    instance: Gcp
    run: Run

    def within(self, project: str) -> Verification:
        kind, name = self.kind, self.values["name"]
        if kind is SERVICE_ACCOUNT and not _PROJECT_ID.fullmatch(project):
            raise CannotTellError(f"A service account's address does not follow from project {project}.")
        path = fill(kind.path, self.values | {"project": project})
        reply = self._get(path, fields=kind.field_mask)
        lookup = Lookup("gcp", self.resource, self.run.now, project, kind.identity)
        if reply.status != 200:
            return lookup.absent(reply.told, self._confirm_absence(path, reply))
        document = reply.document(kind.reading.proof)
        if kind is BUCKET and not self._has_bucket(project, name):
            return lookup.foreign(reply.told, f"It is not one of the buckets of project {project}.")
        return lookup.found(document, kind.reading, name, reply.told)

    def _get(self, path: str, **query: str) -> Reply:
        instance, run = self.instance, self.run
        url = url_of(self.kind.service, instance)
        key = ("gcp", url, instance.token_name)
        api = run.once(key, lambda: RestClient("GCP", url, instance, access_token(instance, run), run))
        return api.get(path, query)

    def _confirm_absence(self, path: str, reply: Reply) -> str:
        if not (reply.not_found and "error" in reply.json):
            raise reply.doubt()
        if self.kind is BUCKET:
            return "Bucket names are global, so no project has it."
        collection = path.rpartition("/")[0]
        witness = self._get(collection)
        if witness.status != 200 or not isinstance(witness.json, dict):
            raise reply.doubt(witness.told, "So the 404 may be about the project or the parent.")
        return f"The collection at {collection} exists, and Crosscheck may read it."

    def _has_bucket(self, project: str, name: str) -> bool:
        """Anyone's public bucket can be read. Listings are sorted, so an exact match comes first."""
        page = self._get(
            "/storage/v1/b", project=project, prefix=name, fields="kind,items/name,nextPageToken"
        )
        listing = page.document("kind")
        names = [bucket.get("name") for bucket in listing.get("items", [])]
        if not names and "nextPageToken" in listing:
            raise page.doubt(f"The bucket exists, but the listing did not say if project {project} has it.")
        return name in names
