"""A recorded cluster through the forwarder's own cache and sending code, with no API server."""

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime

from crosscheck.forwarder.cache import Cache
from crosscheck.forwarder.intervals import Intervals
from crosscheck.forwarder.sender import Sender
from crosscheck.model.base import Json
from crosscheck.model.resource import Resource
from crosscheck.model.trim import trim

_SOURCE = "recording"


class Playback:
    """A recording has no discovery, so each kind that it has ever held counts as listed in full."""

    def __init__(self, cluster: str, send: Callable[[str], object]) -> None:
        self._send = send
        self._cache = Cache()
        self._sender = Sender(cluster, self._cache, self._send_each, lambda: self._now)
        self._now: datetime

    def show(self, objects: Iterable[Json], now: datetime) -> None:
        """The cluster holds exactly these objects now. Sends what changed, then a heartbeat."""
        self._cache.keep_only(_SOURCE, self._put(objects))
        self.report(now)
        self.send_heartbeat(now)

    def report(self, now: datetime, objects: Iterable[Json] = (), deleted: Iterable[Json] = ()) -> None:
        """Sends what follows from changes to some objects. `deleted` are in their last state."""
        self._now = now
        for key in self._put(deleted):
            self._cache.drop(_SOURCE, key)
        self._put(objects)
        self._sender.flush({})

    def send_heartbeat(self, now: datetime, *, with_inventory: bool = True) -> None:
        self._now = now
        self._sender.send_heartbeat({}, Intervals().heartbeat, with_inventory=with_inventory)

    def _put(self, objects: Iterable[Json]) -> set[str]:
        resources = [Resource(kept) for obj in objects if (kept := trim(obj))]
        for resource in resources:
            self._cache.put(_SOURCE, resource)
        for kind in {resource.group_kind for resource in resources}:
            self._cache.mark_listed(kind)
        return {resource.key for resource in resources}

    def _send_each(self, bodies: Sequence[str]) -> dict[int, str]:
        for body in bodies:
            self._send(body)
        return {}


def play(objects: Iterable[Json], cluster: str, send: Callable[[str], object], now: datetime) -> Playback:
    """Starts a forwarder on `objects`. `send` takes each message's body. Call `show` for what follows."""
    playback = Playback(cluster, send)
    playback.show(objects, now)
    return playback
