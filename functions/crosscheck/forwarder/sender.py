"""Brings what the stack has been told into line with the index.

A send that times out may still have arrived. So an object counts as told from the moment that its
report is made, and as delivered only once SQS has taken it. Whatever lies between is sent again,
be it a failure, a recovery or a deletion.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from itertools import chain
from typing import NamedTuple

from crosscheck.aws.queue import MAX_BATCH, MAX_BYTES
from crosscheck.forwarder.batches import Batch, Update
from crosscheck.forwarder.cache import Cache
from crosscheck.forwarder.evaluator import Evaluator
from crosscheck.forwarder.heartbeats import make_heartbeats
from crosscheck.model.roles import Role

Send = Callable[[Sequence[str]], dict[int, str]]  # as `IngestQueue.send_batch`
Clock = Callable[[], datetime]


class _Letter(NamedTuple):
    body: bytes
    news: Sequence[Update] = ()


class Sender:
    """One thread sends. It holds the index's lock to fill a message, and never while it waits for SQS."""

    def __init__(
        self, cluster: str, index: Cache, send: Send, clock: Clock, untied: frozenset[Role] = frozenset()
    ) -> None:
        self._cluster = cluster
        self._index = index
        self._send = send
        self._clock = clock
        self._judge = Evaluator(index, untied)
        self._delivered: dict[str, str] = {}  # the digest of each suspect, by uid
        self._owed: set[str] = set()  # the uids to send even if their digest is the one delivered
        self._stamp = 0
        self._is_initial = True

    def flush(self, unreadable: Mapping[str, str]) -> bool:
        """Sends what has changed up to now, and says whether SQS took it all."""
        with self._index.lock:
            keys = sorted(self._judge.docket(self._clock(), unreadable), reverse=True)
            gone = list(self._index.departed)
        succeeded = self._post(chain(self._letters(gone, self._obituary), self._letters(keys, self._news)))
        self._is_initial &= not succeeded
        return succeeded

    def beat(
        self,
        unreadable: Mapping[str, str],
        interval: int,
        *,
        with_present: bool,
        left_out: Sequence[str] = (),
    ) -> bool:
        """Vouches for what was delivered, so it must follow a whole `flush` with the same `unreadable`."""
        with self._index.lock:
            present = self._index.managed_uids() if with_present else None
        beats = make_heartbeats(
            self._cluster,
            self._next_stamp,
            self._clock(),
            interval,
            self._delivered,
            unreadable,
            present,
            left_out,
        )
        return self._post(_Letter(beat.model_dump_json().encode()) for beat in beats)

    def resend_all(self) -> None:
        """Heals a message that was lost after SQS took it."""
        with self._index.lock:
            self._owed.update(self._index.told)
            self._index.changed.update(self._index.told.values())

    def _news(self, key: str) -> Update | None:
        if resource := self._index.graph.get(key):
            if (suspicion := self._judge.suspicion_of(resource, self._clock())) is None:
                return None
            if resource.uid in self._owed or suspicion.digest != self._delivered.get(resource.uid):
                return self._judge.news_of(resource, suspicion.digest)
        self._index.changed.discard(key)
        return None

    def _obituary(self, uid: str) -> Update | None:
        packed = self._index.departed.get(uid)
        return self._judge.obituary_of(packed) if packed else None

    def _letters(self, pending: list[str], news_of: Callable[[str], Update | None]) -> Iterator[_Letter]:
        while pending:
            parcel = Batch()
            with self._index.lock:  # so that a digest and the state that it stands for leave together
                while pending and ((news := news_of(pending[-1])) is None or parcel.add(news)):
                    pending.pop()
                for news in parcel.news:
                    self._owed.add(news.uid)
                    self._index.told[news.uid] = news.key
                    if not news.is_gone:
                        self._index.changed.discard(news.key)
            if parcel.news:
                body = parcel.sealed(
                    self._cluster, self._next_stamp(), self._clock(), initial=self._is_initial
                )
                yield _Letter(body, parcel.news)

    def _post(self, letters: Iterable[_Letter]) -> bool:
        failures = 0
        batch: list[_Letter] = []
        for letter in letters:
            if len(batch) == MAX_BATCH or sum(len(each.body) for each in (*batch, letter)) > MAX_BYTES:
                failures += (failed := self._post_batch(batch))
                if failed == len(batch):  # SQS is down, and the rest would fare no better
                    self._settle(letter, is_taken=False)
                    return False
                batch = []
            batch.append(letter)
        return failures + self._post_batch(batch) == 0

    def _post_batch(self, batch: list[_Letter]) -> int:
        failures = self._send([letter.body.decode() for letter in batch]) if batch else {}
        for position, letter in enumerate(batch):
            self._settle(letter, is_taken=position not in failures)
        return len(failures)

    def _settle(self, letter: _Letter, *, is_taken: bool) -> None:
        index = self._index
        with index.lock:
            for news in letter.news:
                if not is_taken:
                    index.changed.add(news.key)
                    continue
                self._owed.discard(news.uid)
                if news.digest:
                    self._delivered[news.uid], index.told[news.uid] = news.digest, news.key
                else:
                    self._delivered.pop(news.uid, None)
                    index.told.pop(news.uid, None)
                if news.is_gone:
                    index.departed.pop(news.uid, None)

    def _next_stamp(self) -> int:
        """The time carries it over a restart, and the count over a clock that stands or steps back."""
        self._stamp = max(self._stamp + 1, int(self._clock().timestamp() * 1_000_000))
        return self._stamp
