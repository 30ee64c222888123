"""Collects the evidence of one lookup, and words the result in the same way for every system."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, NamedTuple, TypeVar

from crosscheck.model.resource import NEVER, Resource
from crosscheck.model.verification import SYSTEM_NAMES, State, Verification
from crosscheck.verification.comparison import Comparison
from crosscheck.verification.ownership import Judgement
from crosscheck.verification.system import CannotTellError

T = TypeVar("T")

_HALF_MADE = "its creation failed half-way"


class ExternalObject(NamedTuple):
    """The one object that a lookup settled on. `external_name` is None where it cannot be adopted."""

    noun: str
    external_name: str | None
    created: datetime | None
    is_deleting: bool
    judgement: Judgement
    comparison: Comparison


@dataclass
class VerificationBuilder:
    """One lookup's result in the making. `account` is set only once it is proven to be the resource's."""

    system: str
    resource: Resource
    now: datetime
    account: str | None = None
    region: str | None = None
    evidence: list[str] = field(default_factory=list)

    def note(self, *sentences: str) -> None:
        self.evidence += sentences

    def try_read(self, read: Callable[[], list[T]], otherwise: str) -> list[T]:
        """For a read that can add to a result, and that no proof of absence rests on."""
        try:
            return read()
        except CannotTellError as error:
            self.note(" ".join([otherwise, *error.evidence]))
            return []

    def conclude(self, state: State, *sentences: str, **fields: Any) -> Verification:
        return Verification(
            system=self.system,
            state=state,
            checked_at=self.now,
            account=self.account,
            region=self.region,
            evidence=list(dict.fromkeys([*self.evidence, *sentences])),
            **fields,
        )

    def describe(self, found: ExternalObject, *details: str, half_made: str | None = None) -> Verification:
        """`half_made` is the object's name, if its creation failed half-way.

        The comparison is the last sentence of the evidence, so whoever prints that has it all.
        """
        comparison, attempt = found.comparison, self.resource.create_pending
        age = f" and was created {_format_age(found.created, attempt)}" if found.created else ""
        differences = [one.describe(SYSTEM_NAMES[self.system]) for one in comparison.differences]
        summary = _summarise(comparison, differences)
        if self.system != "aws":  # there, the released JSON lists the bare names of the spec's fields
            differences = list(dict.fromkeys(one.path.partition(".")[0] for one in comparison.differences))
        faults = [_HALF_MADE] if half_made else []
        return self.conclude(
            State.DELETING if found.is_deleting else State.EXISTS,
            f"The {found.noun} {'is being deleted' if found.is_deleting else 'exists'}{age}.",
            *(f"{fault.capitalize()}." for fault in faults),
            *details,
            found.judgement.reason,
            *summary,
            ownership=found.judgement.ownership,
            external_name=found.external_name,
            created_at=found.created,
            differences=differences + faults,
            not_compared=comparison.not_compared,
            leftovers=[f"{half_made} ({fault})" for fault in faults],
        )


def _summarise(comparison: Comparison, differences: list[str]) -> list[str]:
    parts = [f"It departs from the spec: {'; '.join(differences)}."] if differences else []
    parts += ["It matches the spec."] if comparison.compared and not differences else []
    parts += [f"Not compared: {', '.join(comparison.not_compared)}."] if comparison.not_compared else []
    return [" ".join(parts)] if parts else []


def _format_age(created: datetime, attempt: datetime) -> str:
    """As in "created 2 s after the attempt began"."""
    if attempt == NEVER:
        return f"at {created.astimezone(UTC):%Y-%m-%d %H:%M} UTC"
    seconds = abs(created - attempt).total_seconds()
    units = ((86400, "days"), (3600, "h"), (60, "min"))
    size, unit = next(((size, unit) for size, unit in units if seconds >= 2 * size), (1, "s"))
    return f"{seconds / size:.0f} {unit} {'before' if created < attempt else 'after'} the attempt began"
