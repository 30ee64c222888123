"""Reads a live cluster once, from the same sources as the forwarder.

A kind that cannot be read is named in the Snapshot and does not stop the scan. A scan that could not have
found anything, in the wrong cluster or a mistyped namespace, is an error and never an all-clear.
"""

import re
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from crosscheck.diagnosis.context import list_complete_kinds
from crosscheck.diagnosis.graph import Graph
from crosscheck.diagnosis.links import REVISION_LABEL
from crosscheck.kube.client import ApiError, KubeClient, require_connection
from crosscheck.kube.discovery import ApiResource, discover
from crosscheck.kube.pod_logs import attach_logs
from crosscheck.kube.scope import select_crossplane, select_namespace
from crosscheck.kube.sources import EVENTS, Source, choose_sources, has_crossplane, is_ours, list_custom_kinds
from crosscheck.model.base import CrosscheckError
from crosscheck.model.resource import Resource
from crosscheck.model.roles import Role
from crosscheck.model.snapshot import Snapshot

Progress = Callable[[int, int, str], None]

MAX_PARALLEL_LISTS = 8
TRIES = 5
LONGEST_WAIT_SECONDS = 3


def scan(
    *,
    context: str | None = None,
    namespace: str | None = None,
    logs: bool = False,
    on_progress: Progress | None = None,
) -> Snapshot:
    """`on_progress` gets the number of lists done, their total, and the kind that was just read."""
    if namespace and not re.fullmatch(r"[a-z0-9-]{1,63}", namespace):
        raise CrosscheckError(f"{namespace!r} cannot be the name of a namespace.")
    api = KubeClient(context)
    scanner = _Scanner(api, _discover_sources(api), namespace, on_progress)
    scanner.read_all()
    graph = scanner.graph
    subjects, resources = (
        select_namespace(graph, namespace) if namespace else (None, select_crossplane(graph))
    )
    for pod in (resource for resource in resources if logs and resource.role is Role.POD):
        if REVISION_LABEL in pod.labels and (error := attach_logs(api, pod)) and error.status != 400:
            scanner.unreadable["pods/log"] = str(error)  # 400 is a container that has not started
    return Snapshot.of_trimmed(
        context=api.context,
        observed_at=api.now(),
        objects=[resource.body for resource in resources],
        subjects=subjects,
        complete=list_complete_kinds(graph) if namespace else sorted(graph.complete),
        unreadable=scanner.unreadable,
    )


def list_served_kinds(context: str | None = None) -> list[ApiResource]:
    """The kinds that a scan reads, with the names that kubectl knows them by."""
    return list(dict.fromkeys(source.kind for source in _discover_sources(KubeClient(context))))


def _discover_sources(api: KubeClient) -> list[Source]:
    with require_connection(api):
        sources = choose_sources(discover(api).kinds)
    if not has_crossplane(sources):
        where = f"context {api.context}" if api.context else "this cluster"
        raise CrosscheckError(f"Crossplane is not installed in {where}. Choose another with --context.")
    return sources


@dataclass
class _Scanner:
    api: KubeClient
    sources: list[Source]
    namespace: str | None
    on_progress: Progress | None
    graph: Graph = field(default_factory=Graph)
    unreadable: dict[str, str] = field(default_factory=dict)
    done: int = 0

    def __post_init__(self) -> None:
        self._custom_kinds = list_custom_kinds(self.sources)
        self._keys: set[str] = set()

    def read_all(self) -> None:
        behind_claims = [source for source in self.sources if self._is_behind_claims(source)]
        self._read([source for source in self.sources if not self._is_behind_claims(source)])
        self._require_access()
        if self.graph.list_keys(Role.CLAIM):
            self._read(behind_claims)
        else:
            self.done += len(behind_claims)
        self._read(EVENTS)
        self.graph.complete.difference_update(self.unreadable)

    def _is_behind_claims(self, source: Source) -> bool:
        """Only a claim ties a namespace to a tree outside it."""
        is_in_a_tree = source.role in (Role.COMPOSITE, Role.MANAGED)
        return bool(self.namespace) and is_in_a_tree and not source.kind.namespaced

    def _require_access(self) -> None:
        knows_namespaces = "Namespace" in self.graph.complete
        if self.namespace and knows_namespaces and not self.graph.get(f"Namespace//{self.namespace}"):
            raise CrosscheckError(f"The cluster has no namespace {self.namespace}.")
        tried = [source for source in self.sources if not self._is_behind_claims(source)]
        if not has_crossplane(source for source in tried if source.kind.group_kind not in self.unreadable):
            reason = next(iter(self.unreadable.values()), "none of them is namespaced")
            advice = "Check the namespace and your rights" if self.namespace else "Try --namespace"
            raise CrosscheckError(f"None of Crossplane's kinds can be read ({reason}). {advice}.")

    def _read(self, sources: Iterable[Source]) -> None:
        sources = list(sources)
        with ThreadPoolExecutor(MAX_PARALLEL_LISTS) as pool:
            for source, found in zip(sources, pool.map(self._list, sources), strict=True):
                self._keep(source, found)
                self.done += 1
                if self.on_progress:
                    self.on_progress(self.done, len(self.sources) + len(EVENTS), source.kind.group_kind)

    def _keep(self, source: Source, found: list[Resource] | ApiError) -> None:
        if isinstance(found, ApiError):
            self.unreadable[source.kind.group_kind] = str(found)
            return
        for resource in found:
            self.graph.put(resource)
            self._keys.add(resource.key)
        if source.is_complete and not self._choose_namespace(source):
            self.graph.complete.add(source.kind.group_kind)

    def _choose_namespace(self, source: Source) -> str | None:
        """Providers' pods and the Events of cluster-scoped objects live in namespaces of their own."""
        return self.namespace if source.kind.group and source.kind.namespaced else None

    def _list(self, source: Source) -> list[Resource] | ApiError:
        found = self._list_in(source, self._choose_namespace(source))
        if isinstance(found, ApiError) and found.status == 403 and source in EVENTS and self.namespace:
            return self._list_in(source, self.namespace)
        return found

    def _list_in(
        self, source: Source, namespace: str | None, tries: int = TRIES
    ) -> list[Resource] | ApiError:
        try:
            pages = self.api.list_pages(source.kind.make_path(namespace), source.query)
            items = (obj for page in pages for obj in page.get("items") or ())
            ours = (
                obj for obj in items if source not in EVENTS or is_ours(obj, self._custom_kinds, self._keys)
            )
            return [resource for obj in ours if (resource := source.make_resource(obj))]
        except ApiError as error:
            if tries == 1 or error.status not in (410, 429):  # a kind's first list is often a 429
                return error
            time.sleep(min(error.retry_after, LONGEST_WAIT_SECONDS))
            return self._list_in(source, namespace, tries - 1)
