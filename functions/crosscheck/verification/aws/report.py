"""Turns what a search found into a Verification: whose it is, how old, and how it departs from the spec."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, TypeVar

from crosscheck.model.resource import Resource
from crosscheck.model.verification import Ownership, State, Verification
from crosscheck.verification.aws.access import GLOBAL, Reader
from crosscheck.verification.aws.compare import compare
from crosscheck.verification.aws.finder import Found
from crosscheck.verification.aws.identity import keys_in_id
from crosscheck.verification.aws.ownership import Judgement, age_of, judge, tags_agree
from crosscheck.verification.aws.table import AwsKind
from crosscheck.verification.aws.trail import Creation, creations
from crosscheck.verification.system import CannotTellError

T = TypeVar("T")


@dataclass
class VerificationBuilder:
    """The evidence about one resource, gathered as the search goes.

    Attributes:
        creating: A create may have made an object that the resource does not record.
    """

    resource: Resource
    kind: AwsKind
    reader: Reader
    creating: bool
    evidence: list[str] = field(default_factory=list)

    def note(self, sentence: str) -> None:
        self.evidence.append(sentence)

    def if_possible(self, otherwise: str, look: Callable[[], list[T]]) -> list[T]:
        """For a read that can add to an answer, and that no proof of absence rests on."""
        try:
            return look()
        except CannotTellError as doubt:
            self.note(" ".join([otherwise, *doubt.evidence]))
            return []

    def answer(self, state: State, *sentences: str, **fields: Any) -> Verification:
        return Verification(
            system="aws",
            state=state,
            checked_at=self.reader.run.now,
            account=self.reader.account,
            region=self.reader.region if self.kind.region else GLOBAL,
            evidence=list(dict.fromkeys([*self.evidence, *sentences])),
            **fields,
        )

    def present(self, found: list[Found], recorded: list[Found]) -> Verification:
        """One object is settled on only when no other has as good a claim."""
        distinct = {one.name: one for one in (*recorded, *found)}
        claimed = {one.name for one in recorded} | {one.name for one in found if self._may_be_ours(one)}
        fitting = [distinct[name] for name in sorted(claimed or distinct)]
        alive = [one for one in fitting if not one.value(self.kind.deleting)] or fitting
        names = [one.name for one in alive]
        if others := sorted(distinct.keys() - names):
            self.note(f"Passed over, as being deleted or without this resource's tags: {', '.join(others)}.")
        if len(alive) == 1:
            return self._describe(alive[0])
        sentence = f"More than one {self.kind.noun} fits this resource: {', '.join(names)}."
        return self.answer(State.EXISTS, sentence, candidates=names)

    def judge(self, found: Found) -> Judgement:
        if found.failures:
            return Judgement(Ownership.UNKNOWN, "It could not be read in full, so nothing shows whose it is.")
        if self.kind.tags is None:
            return Judgement(Ownership.UNKNOWN, "This kind has no tags, so nothing shows whose it is.")
        if not found.knows(self.kind.tags):
            return Judgement(Ownership.UNKNOWN, "Its tags are read only with `sensitiveReads`.")
        return judge(self.resource, found.tags, self._created(found), creating=self.creating)

    def creations(self) -> list[Creation]:
        return creations(self.reader, self.kind, self.resource.create_pending)

    def _may_be_ours(self, found: Found) -> bool:
        """One whose tags could not be read may be a duplicate, and must not lose to one whose tags could."""
        return bool(found.failures) or tags_agree(self.resource, found.tags)

    def _describe(self, found: Found) -> Verification:
        state = State.DELETING if found.value(self.kind.deleting) else State.EXISTS
        ownership, reason = self.judge(found)
        created = self._created(found)
        age = f" and was created {age_of(created, self.resource.create_pending)}" if created else ""
        comparison = compare(self.resource.parameters, found)
        faults = ["its creation failed half-way"] if found.value(self.kind.broken) else []
        can_be_adopted = self.kind.id is None or keys_in_id(found.name, self.kind) is not None
        return self.answer(
            state,
            f"The {self.kind.noun} {'is being deleted' if state is State.DELETING else 'exists'}{age}.",
            *(f"{fault.capitalize()}." for fault in faults),
            *found.failures,
            reason,
            *comparison.evidence,
            ownership=ownership,
            external_name=found.name if can_be_adopted else None,
            created_at=created,
            differences=comparison.differences + faults,
            not_compared=comparison.not_compared,
            leftovers=[f"{found.name} ({fault})" for fault in faults],
        )

    def _created(self, found: Found) -> datetime | None:
        if isinstance(created := found.value(self.kind.created), datetime):
            return created.astimezone(UTC)
        if not (self.creating and tags_agree(self.resource, found.tags)):
            return None  # the time would change no advice, and CloudTrail's calls are scarce
        made = self.if_possible("CloudTrail was not searched.", self.creations)
        return next((one.time.astimezone(UTC) for one in made if one.name == found.name), None)
