"""Packs subjects and their context into messages, without parsing what the cache holds as bytes.

SQS bills each started 64 KB, so a batch takes subjects for as long as they start no new 64 KB.
Siblings share nearly all of their context, and so a wide tree still travels once.
"""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

import orjson

from crosscheck.aws.queue import BILLED_BYTES, MAX_BYTES
from crosscheck.model.messages import Report
from crosscheck.model.redaction import REDACTED
from crosscheck.model.snapshot import Snapshot

MAX_SUBJECTS = 50  # each is a write or two, within one invocation of the function
ENVELOPE_BYTES = 512
LISTING_BYTES = 100  # a subject's uid and digest, and the punctuation around them and its key


class Update(NamedTuple):
    """One object's state. `digest` is None once it has recovered or gone.

    Attributes:
        context: Objects by key, most needed first.
        complete: The kinds of which `context` has every object that matters to this one.
    """

    key: str
    uid: str
    packed: bytes
    digest: str | None
    context: dict[str, bytes]
    complete: frozenset[str]
    is_deleted: bool = False

    @property
    def own_size(self) -> int:
        return len(self.key.encode()) + LISTING_BYTES + (len(self.packed) if self.is_deleted else 0)

    @property
    def objects(self) -> dict[str, bytes]:
        return self.context if self.is_deleted else {self.key: self.packed} | self.context


@dataclass
class Batch:
    updates: list[Update] = field(default_factory=list)
    _objects: dict[str, bytes] = field(default_factory=dict)
    _complete: set[str] = field(default_factory=set)
    _size: int = ENVELOPE_BYTES
    _is_cut: bool = False

    def add(self, update: Update) -> bool:
        """Whether there was room. The first always gets in, cut down if it must be."""
        size = self._size + self._measure_growth(update)
        if self.updates:
            if (
                self._is_cut
                or len(self.updates) == MAX_SUBJECTS
                or _count_billed_chunks(size) > _count_billed_chunks(self._size)
            ):
                return False
        elif size > MAX_BYTES:
            update, self._is_cut = _cut_to_fit(update), True
        self.updates.append(update)
        self._objects |= update.objects
        self._complete |= update.complete
        self._size = size
        return True

    def serialize(self, cluster: str, stamp: int, now: datetime, *, initial: bool) -> bytes:
        snapshot = Snapshot.of_trimmed(
            cluster=cluster,
            observed_at=now,
            subjects=[update.key for update in self.updates if not update.is_deleted],
            complete=sorted(self._complete),
        )
        digests = {update.uid: update.digest for update in self.updates if update.digest is not None}
        report = Report(cluster=cluster, stamp=stamp, snapshot=snapshot, digests=digests, initial=initial)
        message = report.model_dump(mode="json")
        message["snapshot"]["objects"] = [orjson.Fragment(packed) for packed in self._objects.values()]
        message["snapshot"]["deleted"] = [
            orjson.Fragment(update.packed) for update in self.updates if update.is_deleted
        ]
        return orjson.dumps(message)

    def _measure_growth(self, update: Update) -> int:
        objects = sum(len(packed) + 1 for key, packed in update.objects.items() if key not in self._objects)
        return update.own_size + objects + sum(len(kind) + 3 for kind in update.complete - self._complete)


def _count_billed_chunks(size: int) -> int:
    return -(-size // BILLED_BYTES)


def _cut_to_fit(update: Update) -> Update:
    """Without the tail of its context. What is not there may now exist, so nothing is complete."""
    packed = _shrink(update.packed, MAX_BYTES // 2)
    room = MAX_BYTES - ENVELOPE_BYTES - len(update.key.encode()) - LISTING_BYTES - len(packed)
    context = {}
    for key, member in update.context.items():
        context[key] = _shrink(member, MAX_BYTES // 2)
        if (room := room - len(context[key]) - 1) < 0:
            del context[key]
            break
    return update._replace(packed=packed, context=context, complete=frozenset())


def _shrink(packed: bytes, limit: int) -> bytes:
    """An object with its largest fields redacted. Dropping them would make them look unset."""
    while len(packed) > limit:
        body = orjson.loads(packed)
        holder, name = body, _find_largest_field(body)
        while (
            isinstance(inner := holder[name], dict)
            and _measure(inner[_find_largest_field(inner)]) > limit // 16
        ):
            holder, name = inner, _find_largest_field(inner)
        holder[name] = REDACTED
        packed = orjson.dumps(body)
    return packed


def _find_largest_field(fields: dict[str, Any]) -> str:
    return max(fields, key=lambda name: _measure(fields[name]))


def _measure(value: Any) -> int:
    return len(orjson.dumps(value))
