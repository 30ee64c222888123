"""The keys of the objects that one object names: its owners, its children, the subject of an Event."""

from typing import Any

from crosscheck.model.base import Json, list_mappings
from crosscheck.model.resource import Resource, make_key, parse_time
from crosscheck.model.roles import Role

REVISION_LABEL = "pkg.crossplane.io/revision"
PACKAGE_LABEL = "pkg.crossplane.io/package"


def get_machinery(resource: Resource, field: str) -> Any:
    """A field that Crossplane keeps under `spec.crossplane` since v2, and under `spec` before."""
    return resource.get(f"spec.crossplane.{field}") or resource.get(f"spec.{field}")


def list_one_or_many(value: object) -> list[Json]:
    """Providers write the same block as a mapping in one API version, and as a list in another."""
    return list_mappings(value if isinstance(value, list) else [value])


def resolve_ref(ref: object, namespace: str | None) -> list[str]:
    """Where a reference may lead. Without a namespace it means the referrer's own, or none."""
    if not isinstance(ref, dict):
        return []
    api_version, kind, name = str(ref.get("apiVersion")), str(ref.get("kind")), str(ref.get("name"))
    key = make_key(api_version, kind, ref.get("namespace") or namespace, name)
    return [key, make_key(api_version, kind, None, name)] if namespace and not ref.get("namespace") else [key]


def get_involved_key(event: Resource) -> str:
    return resolve_ref(event.body["involvedObject"], None)[0]


def is_about(event: Resource, resource: Resource) -> bool:
    """An Event outlives its object, and says nothing of a new one with the same name."""
    about, own = event.body["involvedObject"].get("uid"), resource.metadata.get("uid")
    return not about or not own or about == own


def rank_newest_first(event: Resource) -> float:
    return -parse_time(event.body["lastTimestamp"]).timestamp()


def list_parent_keys(resource: Resource) -> list[str]:
    if resource.role is Role.POD and (revision := resource.labels.get(REVISION_LABEL)):
        return [f"{kind}Revision.pkg.crossplane.io//{revision}" for kind in ("Provider", "Function")]
    if resource.role is Role.REVISION and (package := resource.labels.get(PACKAGE_LABEL)):
        return [f"{resource.kind.removesuffix('Revision')}.pkg.crossplane.io//{package}"]
    named = resource.controllers
    if resource.role is Role.COMPOSITE:
        named.append(resource.body["spec"].get("claimRef"))
    return [key for ref in named for key in resolve_ref(ref, resource.namespace)]


def list_child_keys(resource: Resource) -> list[str]:
    if resource.role is Role.PACKAGE:
        return [f"{resource.kind}Revision.pkg.crossplane.io//{resource.get_text('status.currentRevision')}"]
    if resource.role is Role.CLAIM:
        return resolve_ref(resource.get("spec.resourceRef"), None)
    refs = list_mappings(get_machinery(resource, "resourceRefs"))
    return [resolve_ref(ref, resource.namespace)[0] for ref in refs]
