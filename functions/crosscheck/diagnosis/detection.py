"""What a detector finds, before any rule has put it into words.

Detectors never see the clock. A detection says from when and until when it counts, so the forwarder
knows when to look again, and what a detector reads is the same at any time.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from enum import Enum, auto

from crosscheck.model.finding import Severity
from crosscheck.model.resource import NEVER, Ref, Resource

FOREVER = datetime(9000, 1, 1, tzinfo=UTC)
# An error that should heal by itself is worth a mail once it has lasted this long.
HEALING_TIME = timedelta(hours=2)
# How many times one detection may be explained by another.
MAX_CHAIN = 8


class Evidence(Enum):
    ERROR = auto()  # a text, for the catalog to classify
    HINT = auto()  # a text that counts only if a rule knows it
    STATE = auto()  # a state of objects, which a named rule describes
    NO_PROGRESS = auto()  # a lack of progress, which counts only while there is no error


@dataclass(frozen=True, slots=True)
class Detection:
    """One reason to think that an object has a problem.

    Attributes:
        since: The earliest evidence. NEVER where there is none but the present state.
        source: The type of the condition that gave the message, or `Event`.
        facts: Values for the rule's sentences. A change in one makes the forwarder send the object again.
        figures: Values that change by themselves, such as counts. A change in one sends nothing.
        cause: The object that the cause lies in, where that has no finding of its own.
        explained_by: An object whose own finding, if it has one, explains this detection.
        at_most: A ceiling on the rule's severity.
        final: Later detectors are skipped, because what they would find is stale or irrelevant.
    """

    rule: str = ""
    since: datetime = NEVER
    evidence: Evidence = Evidence.STATE
    due: datetime = NEVER
    expires: datetime = FOREVER
    message: str = ""
    reason: str = ""
    source: str = ""
    facts: Mapping[str, str] = field(default_factory=dict)
    figures: Mapping[str, str] = field(default_factory=dict)
    related: Mapping[str, Ref] = field(default_factory=dict)
    affected: Sequence[Ref] = ()
    cause: Ref | None = None
    explained_by: Resource | None = None
    at_most: Severity = Severity.CRITICAL
    final: bool = False

    @property
    def is_standing_error(self) -> bool:
        return self.evidence is Evidence.ERROR and (self.due, self.expires) == (NEVER, FOREVER)

    @property
    def heals_by(self) -> datetime:
        return self.since + HEALING_TIME if self.since > NEVER else FOREVER


def filter_current(detections: Iterable[Detection], now: datetime) -> list[Detection]:
    """The detections that count at this time."""
    due = [detection for detection in detections if detection.due <= now < detection.expires]
    if any(detection.evidence is Evidence.ERROR for detection in due):
        return [detection for detection in due if detection.evidence is not Evidence.NO_PROGRESS]
    return due


def join_names(items: Iterable[object]) -> str:
    return ", ".join(map(str, items))
