"""What the table holds. What a record means, and when a case is owed a mail, is for `incidents` to say."""

from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any, Literal, Self

from pydantic import AwareDatetime

from crosscheck.model.base import Model, make_id
from crosscheck.model.finding import Category, Finding, Severity
from crosscheck.model.history import TimelineEntry
from crosscheck.model.messages import Heartbeat
from crosscheck.model.notice import News, Notice
from crosscheck.model.resource import NEVER

CANARY_CLUSTER = "crosscheck-canary"


class Stored(Model):
    """`revision` counts an item's writes, and each write is conditional on it. A new item has 0."""

    version: Literal[1] = 1
    revision: int = 0

    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)


class ObservationSource(StrEnum):
    REPORT = "report"
    HEARTBEAT = "heartbeat"  # inferred from what a heartbeat left out
    LOOKUP = "lookup"  # an object that was feared left behind is not there
    DISMISSAL = "dismissal"


class Observation(Model):
    """A subject's state at one stamp. Without an `incident` it was not failing."""

    stamp: int
    at: AwareDatetime
    source: ObservationSource = ObservationSource.REPORT
    incident: str | None = None
    since: AwareDatetime | None = None
    text: str = ""


class FindingState(Stored):
    """One subject in one cluster. Without a finding it is a tombstone, which outranks older reports.

    Attributes:
        kind: Its `Kind.group`, which says whether a heartbeat can see it.
        digest: What heartbeats list for it while the forwarder suspects it.
        initial: It belongs in its cluster's first-sync digest.
        finding: The newest, as `diagnose` made it. It stays after a recovery.
        advised: The same after its latest verification.
        observations: By stamp. The state and the timeline follow from them.
        since: The earliest evidence of the present spell of failure.
        ripe_at: When its grace ends.
        resolves_at: When its hold-down ends.
        closed_at: When `notify` found it resolved or dismissed.
        left: Incidents that it has left, and that have yet to learn of it.
        told: For each problem it has had, the answer of verification that people last got.
        log: What verification said, and why it was not mailed.
        due: When `notify` must look at it. This is the outbox.
    """

    cluster: str
    uid: str
    kind: str
    digest: str | None = None
    initial: bool = False
    finding: Finding | None = None
    advised: Finding | None = None
    observations: list[Observation] = []
    first_seen: AwareDatetime | None = None
    since: AwareDatetime = NEVER
    ripe_at: AwareDatetime = NEVER
    resolves_at: AwareDatetime | None = None
    closed_at: AwareDatetime | None = None
    left: list[str] = []
    told: dict[str, str] = {}
    log: list[TimelineEntry] = []
    due: AwareDatetime | None = None

    @property
    def id(self) -> str:
        return make_finding_id(self.cluster, self.uid)

    @property
    def latest(self) -> Observation:
        return self.observations[-1]

    @property
    def is_failing(self) -> bool:
        return bool(self.observations and self.latest.incident)

    @property
    def is_open(self) -> bool:
        return self.finding is not None and self.closed_at is None

    @property
    def is_watched(self) -> bool:
        """The table takes it to be unhealthy, and heartbeats can say otherwise."""
        return self.digest is not None or (self.is_failing and self.is_in_cluster)

    @property
    def is_in_cluster(self) -> bool:
        """It is not a leak, whose object is gone, nor a finding about Crosscheck itself."""
        category = self.finding and self.finding.category
        return self.digest is not None or category not in (Category.ORPHANED, Category.PIPELINE)

    @property
    def current(self) -> Finding:
        """The finding with its best advice and its true age."""
        if self.finding is None:
            raise LookupError(f"{self.id} has never failed")
        newest = {"since": self.since, "message": self.finding.message, "details": self.finding.details}
        return (self.advised or self.finding).model_copy(update=newest)


class IncidentState(Stored):
    """What people know of an incident, and what they are still owed. Only `notify` writes it.

    Attributes:
        opened_at: When it was first owed a mail. None while it is closed.
        overflowed: The hourly cap has held back what is owed.
        lead: Its cause, as people were last told.
        advice: All that they have been told about it since it opened.
        mails: How many notices it has been in, ever. It makes each notice's id.
        heralds: The last members to have called for a mail. The index of members may not list them yet.
        recovered: The last members to have resolved.
        moved: The last members to have left for another incident, the very last at `moved_at`.
    """

    id: str
    cluster: str
    opened_at: AwareDatetime | None = None
    owed: News | None = None
    overflowed: bool = False
    told_at: AwareDatetime | None = None
    severity: Severity = Severity.INFO
    lead: Finding | None = None
    advice: list[str] = []
    mails: int = 0
    heralds: list[str] = []
    recovered: list[str] = []
    moved: list[str] = []
    moved_at: AwareDatetime = NEVER
    log: list[TimelineEntry] = []
    due: AwareDatetime | None = None


class Outgoing(Stored):
    """A cluster's one notice on its way out.

    Attributes:
        incidents: All that it stands for, those that did not fit included.
        told: By finding, the problem and the answer for which it gives a command of its own.
    """

    notice: Notice
    incidents: list[str]
    told: dict[str, tuple[str, str]] = {}
    overflow: bool = False
    published: bool = False


class Lease(Stored):
    """The lease on a cluster's mail. `followed_up` has the silences whose end has been dealt with."""

    cluster: str
    holder: str | None = None
    until: AwareDatetime = NEVER
    followed_up: list[str] = []


class Sent(Model):
    at: AwareDatetime
    notice: str
    cluster: str
    overflow: bool = False


class RateLimitLog(Stored):
    """The stack's mail in the last hour."""

    sent: list[Sent] = []


class CoverageGap(Model):
    since: AwareDatetime
    reason: str


class ClusterState(Stored):
    """What is known of a forwarder. Times are those of arrival, so that its clock does not matter.

    Attributes:
        stamp: Its newest heartbeat's.
        synced: Its first sync is over, whether or not there was anything to tell.
        unreported: Suspects that heartbeats list and whose reports have not come, each since when.
    """

    name: str
    first_heard: AwareDatetime
    last_heartbeat: AwareDatetime | None = None
    silent_at: AwareDatetime
    stamp: int = -1
    synced: bool = False
    retired: bool = False
    unreadable: dict[str, CoverageGap] = {}
    unreported: dict[str, AwareDatetime] = {}

    @property
    def last_heard(self) -> datetime:
        return self.last_heartbeat or self.first_heard


class StoredHeartbeat(Stored):
    """A shard's newest heartbeat, or its newest with `present`, for the reports that it has overtaken."""

    heartbeat: Heartbeat


def make_stamp(time: datetime) -> int:
    return (time - NEVER) // timedelta(microseconds=1)


def make_finding_id(cluster: str, uid: str) -> str:
    return make_id(cluster, uid)
