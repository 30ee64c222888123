"""Keeps the cache current for one source: list once, then watch from where the list ended.

It is a thread, because a blocking read costs less memory and CPU than an asynchronous one does here.
It retries for ever. On a failure it keeps the cached objects, and its kind is reported as unreadable.
"""

import logging
import math
import random
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from crosscheck.forwarder import metrics
from crosscheck.forwarder.cache import Cache
from crosscheck.forwarder.crashes import describe_crash
from crosscheck.forwarder.intervals import Intervals, Watchdog
from crosscheck.kube.client import ApiError, KubeClient
from crosscheck.kube.sources import Source
from crosscheck.model.base import Json
from crosscheck.model.resource import Resource

log = logging.getLogger(__name__)

MAX_PARALLEL_LISTS = 4
LISTING = ApiError(0, "its list has not ended yet")


@dataclass(frozen=True)
class WatchContext:
    """What all watchers share. `admit` trims an object, or gives None for one that is not kept."""

    api: KubeClient
    cache: Cache
    intervals: Intervals
    admit: Callable[[Source, Json], Resource | None]
    list_slots: threading.Semaphore = field(default_factory=lambda: threading.Semaphore(MAX_PARALLEL_LISTS))


class Watcher(threading.Thread):
    """`problem` is why the cache may be behind for this source, and None while it is current."""

    def __init__(self, source: Source, shared: WatchContext, after: "Watcher | None" = None) -> None:
        super().__init__(name=source.name, daemon=True)
        self.source = source
        self.watchdog = Watchdog(shared.intervals)
        self.problem: ApiError | None = LISTING
        self._shared = shared
        self._after = after
        self._version = ""
        self._failures = 0
        self._failing_since = math.inf
        self._was_ever_listed = False
        self._has_tried = threading.Event()
        self._is_stopping = threading.Event()

    @property
    def is_left_out(self) -> bool:
        """RBAC has always denied this optional kind, which is the installer's choice."""
        return self.source.optional and not self._was_ever_listed and self.is_refused(403)

    @property
    def is_syncing(self) -> bool:
        """A list is under way, or the failure is recent: a new kind answers 403 and 429 at first."""
        is_recent = time.monotonic() - self._failing_since < self._shared.intervals.grace
        return self.problem is not None and is_recent and not self.is_left_out

    def is_refused(self, *statuses: int) -> bool:
        return (problem := self.problem) is not None and problem.status in statuses

    def stop(self) -> None:
        """The thread stops writing to the cache, and ends when its read returns."""
        self._is_stopping.set()
        self._has_tried.set()

    def run(self) -> None:
        while not self._is_stopping.is_set():
            try:
                if not self._version:
                    self._list()
                self._watch()
            except ApiError as error:
                self._back_off(error)
            except Exception as error:  # one odd object must not end the watch of its kind in silence
                log.error("Reading %s failed: %s", self.name, describe_crash(error))
                self._version = ""
                self._back_off(ApiError(0, f"Crosscheck failed on it with {type(error).__name__}"))

    def _list(self) -> None:
        self.watchdog.reset(math.inf)  # the watcher that it waits for has a watchdog of its own
        if self._after:
            self._after._has_tried.wait()
        seen = set()
        with self._shared.list_slots:
            self.watchdog.reset()
            metrics.LISTS.inc()
            for page in self._shared.api.list_pages(self.source.kind.make_path(), self.source.query):
                for obj in page.get("items") or ():
                    self.watchdog.reset()
                    if self._is_stopping.is_set():
                        return
                    if resource := self._put(obj):
                        seen.add(resource.key)
        if not self._is_stopping.is_set():
            self._shared.cache.keep_only(self.name, seen)
            if self.source.is_complete:
                self._shared.cache.mark_listed(self.source.kind.group_kind)
        self._version = page["metadata"]["resourceVersion"]
        self._was_ever_listed = True
        self._has_tried.set()

    def _watch(self) -> None:
        longest = self._shared.intervals.watch
        seconds = random.randint(longest * 3 // 4, longest)  # so that watches do not all end together
        began = time.monotonic()
        self.watchdog.reset(seconds)
        path, query = self.source.kind.make_path(), self.source.query
        with self._shared.api.watch(path, query, self._version, seconds) as changes:
            self.problem = None
            for change in changes:
                if self._is_stopping.is_set():
                    return
                self._apply(change["type"], change["object"])
                self._failures, self._failing_since = 0, math.inf
                self.watchdog.reset(seconds)
        if time.monotonic() - began < 1:
            raise ApiError(0, "the API server ends its watch at once")
        self._failures, self._failing_since = 0, math.inf

    def _apply(self, change: str, obj: Json) -> None:
        if change == "ERROR":  # inside an HTTP 200. Above all 410: the version to resume from is too old
            if obj.get("code") != 429:
                self._version = ""
            raise ApiError(obj.get("code", 0), obj.get("message", ""))
        if change != "BOOKMARK":
            metrics.CHANGES.inc()
            if (resource := self._put(obj)) and change == "DELETED":
                self._shared.cache.drop(self.name, resource.key)
        self._version = obj["metadata"]["resourceVersion"]

    def _put(self, obj: Json) -> Resource | None:
        if resource := self._shared.admit(self.source, obj):
            self._shared.cache.put(self.name, resource)
        return resource

    def _back_off(self, error: ApiError) -> None:
        intervals = self._shared.intervals
        if error.status in (404, 410):
            self._version = ""
        self._failures += 1
        self._failing_since = min(self._failing_since, time.monotonic())
        self.problem = error.with_traceback(None)
        self._has_tried.set()
        pause = intervals.compute_backoff(self._failures) * random.uniform(0.5, 1)
        pause = intervals.watch if self.is_left_out else max(pause, min(error.retry_after, intervals.watch))
        self.watchdog.reset(pause)
        self._is_stopping.wait(pause)
