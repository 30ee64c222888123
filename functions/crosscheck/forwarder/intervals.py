"""The forwarder's intervals, of which three can be set, and the watchdog that times its threads."""

import time
from dataclasses import dataclass


@dataclass(frozen=True)
class Intervals:
    """All in seconds."""

    heartbeat: int = 60
    watch: int = 300
    resend: int = 21_600

    @property
    def grace(self) -> float:
        """A failure this short is not reported. It is also the longest pause between two tries."""
        return self.heartbeat / 2

    @property
    def discovery(self) -> float:
        return self.heartbeat / 4

    @property
    def timeout(self) -> float:
        """How long the API server may take to answer."""
        return self.watch / 4

    def compute_backoff(self, failures: int) -> float:
        return min(2.0 ** min(failures - 2, 16), self.grace)


class Watchdog:
    """A deadline that a thread keeps moving on. If it expires, the thread is hung or dead."""

    def __init__(self, intervals: Intervals) -> None:
        self._slack = 2 * intervals.timeout
        self.reset()

    def reset(self, seconds: float = 0) -> None:
        self._due = time.monotonic() + seconds + self._slack

    @property
    def has_expired(self) -> bool:
        return time.monotonic() > self._due
