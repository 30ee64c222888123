"""Decides which objects the stack must hear about, and gathers what goes along.

The cache keeps the last known state of a kind that has gone out of sight. Nothing new may be
concluded from that state, and above all no recovery.
"""

import logging
from collections.abc import Mapping
from datetime import datetime

from crosscheck.diagnosis.context import collect_context, list_complete_kinds
from crosscheck.diagnosis.unhealthy import Health, check_health, is_tied_to_crossplane
from crosscheck.forwarder.batches import Update
from crosscheck.forwarder.cache import Cache, pack, unpack
from crosscheck.forwarder.crashes import describe_crash
from crosscheck.kube.sources import THIRD_PARTY_ROLES
from crosscheck.model.resource import Resource
from crosscheck.model.roles import Role

log = logging.getLogger(__name__)

UNKNOWN_HEALTH = Health(digest="unjudged")


class Evaluator:
    """Its caller holds the cache's lock. `untied` are the roles that count without a tie to Crossplane."""

    def __init__(self, cache: Cache, untied: frozenset[Role]) -> None:
        self._cache = cache
        self._graph = cache.graph
        self._needs_a_tie = THIRD_PARTY_ROLES - untied
        self._rechecks: dict[str, datetime] = {}
        self._unreadable: Mapping[str, str] = {}
        self._complete: frozenset[str] = frozenset()
        self._stale: frozenset[str] = frozenset()  # were complete, and are out of sight

    def start_pass(self, now: datetime, unreadable: Mapping[str, str]) -> list[str]:
        """The keys to judge in a round, with those whose verdict time alone may have changed."""
        listed = frozenset(list_complete_kinds(self._graph))
        self._unreadable = unreadable
        self._complete = listed.difference(unreadable)
        self._stale = listed - self._complete
        self._cache.is_filling = False
        for key in [key for key, when in self._rechecks.items() if when <= now]:
            if not ("Event" in unreadable and self._has_events(key)):  # unseen Events do not grow old
                del self._rechecks[key]
                self._cache.dirty.add(key)
        return [key for key in self._cache.dirty if key.partition("/")[0] not in unreadable]

    def evaluate(self, resource: Resource, now: datetime) -> Health | None:
        """None while the verdict hangs on the absence of something that cannot be seen."""
        return self._graph.track(resource, lambda: self._evaluate(resource, now))

    def _evaluate(self, resource: Resource, now: datetime) -> Health | None:
        health = self._check_health(resource, now)
        if self._stale:
            self._graph.complete -= self._stale
            without_stale = self._check_health(resource, now)
            self._graph.complete |= self._stale
            if without_stale.digest != health.digest:
                return None
        if health.recheck_at:
            self._rechecks[resource.key] = health.recheck_at
        else:
            self._rechecks.pop(resource.key, None)
        return health

    def make_update(self, resource: Resource, digest: str | None) -> Update:
        packed = self._cache.store.get_packed(resource.key)
        return Update(resource.key, resource.uid, packed, digest, *self._pack_context(resource))

    def make_deletion(self, packed: bytes) -> Update:
        resource = unpack(packed)
        return Update(
            resource.key, resource.uid, packed, None, *self._pack_context(resource), is_deleted=True
        )

    def _check_health(self, resource: Resource, now: datetime) -> Health:
        try:
            if resource.role in self._needs_a_tie and not is_tied_to_crossplane(resource, self._graph):
                return Health()
            return check_health(resource, self._graph, now)
        except Exception as error:  # one odd object must neither pass for healthy nor stop the others
            log.error("Judging %s failed: %s", resource.key, describe_crash(error))
            return UNKNOWN_HEALTH

    def _pack_context(self, resource: Resource) -> tuple[dict[str, bytes], frozenset[str]]:
        try:
            members = [
                member for member in collect_context(resource, self._graph) if member.key != resource.key
            ]
        except Exception as error:
            log.error("Finding the context of %s failed: %s", resource.key, describe_crash(error))
            return {}, frozenset()
        return {member.key: pack(member) for member in members}, self._complete

    def _has_events(self, key: str) -> bool:
        return (resource := self._graph.get(key)) is not None and bool(self._graph.find_event_keys(resource))
