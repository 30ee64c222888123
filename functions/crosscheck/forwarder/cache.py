"""What the cluster holds, and which of it has changed since it was last judged.

A parsed object takes several times the memory of its JSON, so objects are kept as bytes. Changes are
a set of keys and not a queue of messages: however long SQS is down, the set is no larger than the
cluster, and what goes out in the end is the newest state.
"""

import logging
import threading
from collections.abc import Iterator, MutableMapping
from contextlib import suppress

import orjson

from crosscheck.diagnosis.context import collect_context, list_complete_kinds
from crosscheck.diagnosis.graph import Graph
from crosscheck.diagnosis.states import TREE
from crosscheck.diagnosis.unhealthy import may_leave_external_object
from crosscheck.forwarder import metrics
from crosscheck.model.resource import Resource
from crosscheck.model.roles import Role

log = logging.getLogger(__name__)

PARSED_OBJECTS = 256
MAX_DELETIONS = 5_000  # or as many as the cluster has held, which may all go at once

# What nearly every object says, held as one byte that JSON never has. zlib would cost far more CPU.
_ABBREVIATIONS = (
    (b'"finalizers":["finalizer.managedresource.crossplane.io"]', b"\1"),
    (b'"type":"Synced","status":"True","reason":"ReconcileSuccess","lastTransitionTime"', b"\2"),
    (b'"type":"Ready","status":"True","reason":"Available","lastTransitionTime"', b"\3"),
    (b'"crossplane.io/', b"\4"),
)


def pack(resource: Resource) -> bytes:
    return bytes(memoryview(orjson.dumps(resource.body)))  # the copy sheds orjson's spare capacity


def unpack(packed: bytes) -> Resource:
    return Resource(orjson.loads(packed))


class PackedStore(MutableMapping[str, Resource]):
    """Objects as bytes. The last few stay parsed, because a tree's members are read together."""

    def __init__(self) -> None:
        self._abridged: dict[str, bytes] = {}
        self._parsed: dict[str, Resource] = {}

    def get_packed(self, key: str) -> bytes:
        held = self._abridged[key]
        for phrase, byte in _ABBREVIATIONS:
            held = held.replace(byte, phrase)
        return held

    def __getitem__(self, key: str) -> Resource:
        return self._parsed.get(key) or self._keep_parsed(key, unpack(self.get_packed(key)))

    def __setitem__(self, key: str, resource: Resource) -> None:
        held = pack(resource)
        for phrase, byte in _ABBREVIATIONS:
            held = held.replace(phrase, byte)
        self._abridged[key] = held
        self._keep_parsed(key, resource)

    def __delitem__(self, key: str) -> None:
        del self._abridged[key]
        self._parsed.pop(key, None)

    def __contains__(self, key: object) -> bool:
        return key in self._abridged

    def __iter__(self) -> Iterator[str]:
        return iter(self._abridged)

    def __len__(self) -> int:
        return len(self._abridged)

    def _keep_parsed(self, key: str, resource: Resource) -> Resource:
        if len(self._parsed) >= PARSED_OBJECTS:
            self._parsed.clear()
        self._parsed[key] = resource
        return resource


class Cache:
    """Watchers write to it and the sender reads it, each under `lock`.

    Attributes:
        changed: The keys of the objects to judge again.
        deleted: By uid, the last state of each object whose deletion is still to be sent.
        is_filling: Nothing has been judged yet, so every object is in `changed` as it is.
        told: By uid, the key of each object that the stack may believe to be suspect.
    """

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self.store = PackedStore()
        self.graph = Graph(self.store)
        self.dirty: set[str] = set()
        self.deleted: dict[str, bytes] = {}
        self.is_filling = True
        self.reported: dict[str, str] = {}
        self._max_deletions = MAX_DELETIONS
        self._uids: dict[str, dict[str, str]] = {}  # by source, then by key
        self._fingerprints: dict[str, int | None] = {}

    def with_fingerprint(self, key: str, fingerprint: int) -> Resource | None:
        with self.lock:
            return self.store[key] if self._fingerprints.get(key) == fingerprint else None

    def put(self, source: str, resource: Resource, fingerprint: int | None = None) -> None:
        resource.metadata.pop("resourceVersion", None)  # all that most writes change, once trimmed
        with self.lock:
            if resource.key in self.store and self.store.get_packed(resource.key) == orjson.dumps(
                resource.body
            ):
                self._fingerprints[resource.key] = fingerprint
                return
            uids = self._uids.setdefault(source, {})
            if uids.get(resource.key, resource.uid) != resource.uid:
                self.drop(source, resource.key)  # made again under the same name, between two lists
            uids[resource.key] = resource.uid
            self.deleted.pop(resource.uid, None)  # it had only left a selector
            self._mark_dirty(self.graph.put(resource))
            self._fingerprints[resource.key] = fingerprint
            if resource.role in TREE and len(self.graph.list_keys(resource.role)) == 1:
                self._start_indexes(resource)
            if resource.role is not Role.EVENT:
                self.dirty.add(resource.key)

    def drop(self, source: str, key: str) -> None:
        with self.lock:
            if self._uids.get(source, {}).pop(key, None) is None:
                return
            resource = self.store[key]
            if resource.uid in self.reported or may_leave_external_object(resource):
                self._keep_deletion(resource)
            self._mark_dirty(self.graph.drop(key))
            del self._fingerprints[key]
            self.dirty.discard(key)

    def keep_only(self, source: str, keys: set[str]) -> None:
        """After a whole list: what it did not have was deleted while nobody watched."""
        with self.lock:
            for key in self._uids.get(source, {}).keys() - keys:
                self.drop(source, key)

    def mark_listed(self, kind: str) -> None:
        """From now on an object of this kind that is not here does not exist, which some rules ask."""
        with self.lock:
            before = list_complete_kinds(self.graph)
            self.graph.complete.add(kind)
            if list_complete_kinds(self.graph) != before:
                self.dirty.update(self.store.keys() - self.graph.list_keys(Role.EVENT))

    def list_managed_uids(self) -> list[str]:
        managed = self.graph.list_keys(Role.MANAGED)
        return [uid for uids in self._uids.values() for key, uid in uids.items() if key in managed]

    def _keep_deletion(self, resource: Resource) -> None:
        """Objects can come and go without end while SQS is down. A told one would pass for recovered."""
        self._max_deletions = max(self._max_deletions, len(self.store))
        if resource.uid in self.reported or len(self.deleted) < self._max_deletions:
            self.deleted[resource.uid] = self.store.get_packed(resource.key)
        else:
            metrics.DROPPED.inc()
            log.error("No room to report that %s was deleted. It may have left something.", resource.key)

    def _start_indexes(self, first: Resource) -> None:
        """Asking makes the graph index objects as they come. Later it would have to unpack them all."""
        with suppress(Exception):  # the judge will meet the same error, and report it
            collect_context(first, self.graph)

    def _mark_dirty(self, keys: set[str]) -> None:
        self.dirty.update(key for key in keys if key in self.store)
