"""The kinds that a cluster serves.

Aggregated discovery has their categories, needs no RBAC grant, and is a fiftieth the size of the
CRD list. Asked again with its ETag, it answers in one line.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from crosscheck.kube.client import ApiError, KubeClient, parse_body
from crosscheck.model.base import Json
from crosscheck.model.resource import format_group_kind

_AGGREGATED = ",".join(
    f"application/json;g=apidiscovery.k8s.io;v={version};as=APIGroupDiscoveryList"
    for version in ("v2", "v2beta1")
)


@dataclass(frozen=True)
class ApiResource:
    api_version: str
    kind: str
    plural: str
    namespaced: bool
    singular: str = ""
    short_names: tuple[str, ...] = ()
    categories: tuple[str, ...] = ()

    @property
    def group(self) -> str:
        return self.api_version.rpartition("/")[0]

    @property
    def group_kind(self) -> str:
        return format_group_kind(self.api_version, self.kind)

    def make_path(self, namespace: str | None = None) -> str:
        within = f"/namespaces/{namespace}" if namespace and self.namespaced else ""
        return f"/{'apis' if self.group else 'api'}/{self.api_version}{within}/{self.plural}"


@dataclass(frozen=True)
class Discovery:
    """Every kind outside the core group, at its preferred version."""

    kinds: tuple[ApiResource, ...] = ()
    etag: str = ""


def discover(api: KubeClient, known: Discovery | None = None) -> Discovery:
    """What the cluster serves now. That is `known` itself if nothing has changed."""
    unless_unchanged = {"If-None-Match": known.etag} if known and known.etag else {}
    response = api.get("/apis", headers={"Accept": _AGGREGATED, **unless_unchanged})
    if known and response.status == 304:
        return known
    document = parse_body(response.data)
    if document.get("kind") != "APIGroupDiscoveryList":
        raise ApiError(406, "aggregated discovery is missing, which Kubernetes has from 1.27")
    kinds: dict[str, ApiResource] = {}
    for kind in _parse_kinds(document):  # best version first, but a group's best may lack some of its kinds
        kinds.setdefault(kind.group_kind, kind)
    return Discovery(tuple(kinds.values()), response.headers.get("ETag", ""))


def _parse_kinds(document: Json) -> Iterator[ApiResource]:
    for group in document.get("items") or ():
        for version in group.get("versions") or ():
            for resource in version.get("resources") or ():
                if "list" in (resource.get("verbs") or ()) and resource.get("responseKind"):
                    yield ApiResource(
                        api_version=f"{group['metadata']['name']}/{version['version']}",
                        kind=resource["responseKind"]["kind"],
                        plural=resource["resource"],
                        namespaced=resource["scope"] == "Namespaced",
                        singular=resource.get("singularResource", ""),
                        short_names=tuple(resource.get("shortNames") or ()),
                        categories=tuple(resource.get("categories") or ()),
                    )
