"""Whether a finding is news to people, given what they have been told.

Each question here is about one record, so that the 800th member of a storm costs what the first did.
"""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from crosscheck.config.timings import Timings
from crosscheck.incidents.lifecycle import derive_status, get_attempt_time, is_flapping
from crosscheck.model.base import make_id
from crosscheck.model.finding import Category, Severity, Verdict
from crosscheck.model.history import Status
from crosscheck.model.notice import News
from crosscheck.model.silence import Silence
from crosscheck.model.stored import CANARY_CLUSTER, ClusterState, FindingState, IncidentState
from crosscheck.model.verification import State as External

_MAX_TOLD = 8
_ONE_OF_A_KIND = (Category.CREATE_UNCONFIRMED, Category.ORPHANED, Category.PIPELINE)


@dataclass(frozen=True)
class NotifyContext:
    """All that bears on a cluster's mail, besides its records and cases.

    Attributes:
        ended: The silences that have just ended.
    """

    now: datetime
    timings: Timings
    cluster: ClusterState | None = None
    silences: tuple[Silence, ...] = ()
    ended: tuple[Silence, ...] = ()

    def state_of(self, record: FindingState) -> Status:
        return derive_status(record, self.cluster, self.now)

    def awaits_first_sync(self, record: FindingState) -> bool:
        return (
            record.initial and self.cluster is not None and (self.cluster.retired or not self.cluster.synced)
        )

    def calls_for(self, record: FindingState) -> bool:
        """It is due, or what held it back is over. An index may still list one that is neither."""
        if record.due and record.due <= self.now:
            return True
        return record.is_open and (record.initial or self.outlasted_a_silence(record))

    def is_ripe(self, record: FindingState) -> bool:
        """It is worth a mail, and has waited long enough."""
        return (
            record.is_open
            and record.current.severity is not Severity.INFO
            and self.now >= record.fires_at
            and not self.awaits_first_sync(record)
            and (record.is_failing or self._is_between_flaps(record))
        )

    def is_audible(self, record: FindingState) -> bool:
        return self.is_ripe(record) and not self.silence_of(record)

    def silence_of(self, record: FindingState) -> Silence | None:
        """The one that will last longest. None covers a canary, which would then prove nothing."""
        if record.cluster == CANARY_CLUSTER or record.finding is None:
            return None
        covering = (one for one in self.silences if one.is_active(self.now) and one.covers(record.finding))
        return max(covering, key=lambda silence: silence.until, default=None)

    def outlasted_a_silence(self, record: FindingState) -> bool:
        return any(one.covers(record.current) and record.since <= one.until for one in self.ended)

    def _is_between_flaps(self, record: FindingState) -> bool:
        return self.state_of(record) is Status.RECOVERING and is_flapping(record, self.timings)


class Advice(NamedTuple):
    """What people would act on. The answer is empty where no lookup was made, or none succeeded."""

    problem: str
    answer: str

    @classmethod
    def of(cls, record: FindingState) -> "Advice":
        finding, seen = record.current, record.current.verification
        problem = f"{finding.incident}/{finding.rule}"
        if record.finding and finding.category is Category.CREATE_UNCONFIRMED:
            # Each attempt needs a command that is guarded for it. But once somebody has run that, the
            # mark is gone and the error lingers until the provider looks, and that is no new attempt.
            attempts = [told for told in record.notified if told.startswith(problem)]
            if (attempt := get_attempt_time(record.finding)) is None and attempts:
                return cls(attempts[-1], "")
            problem += f"/{attempt or 'unmarked'}"
        if seen is None or seen.state is External.UNKNOWN:
            return cls(problem, "")
        name = make_id(seen.external_name or "") if finding.verdict is Verdict.ADOPT else ""
        return cls(problem, f"{finding.verdict}/{seen.state}/{seen.ownership}/{name}")

    def adds_to(self, told: dict[str, str]) -> bool:
        """A lookup that fails today takes back nothing that yesterday's proved."""
        return self.problem not in told or self.answer not in ("", told[self.problem])

    def added_to(self, told: dict[str, str]) -> dict[str, str]:
        if not self.adds_to(told):
            return told
        return dict([*told.items(), (self.problem, self.answer)][-_MAX_TOLD:])

    def __str__(self) -> str:
        return f"{self.problem}={self.answer}"


def stands_alone(record: FindingState) -> bool:
    """Mending its cause will not mend it: somebody must act on this very object."""
    finding = record.current
    return finding.category in _ONE_OF_A_KIND or finding.verdict not in (None, Verdict.PERSON)


def news_in(record: FindingState, case: IncidentState, situation: NotifyContext) -> News | None:
    """Why an audible member calls for a mail. One more member like the others does not."""
    if record.cluster == CANARY_CLUSTER:
        return None if case.notified_at else News.CANARY
    if situation.outlasted_a_silence(record):
        return News.STILL_BROKEN
    if case.notified_at is None:
        return News.FIRST_SYNC if record.initial else News.REOPENED if case.mails else News.OPENED
    if record.current.severity.rank > case.notified_severity.rank:
        return News.WORSE
    advice = Advice.of(record)
    if not advice.adds_to(record.notified):
        return None
    was_member = any(problem.startswith(case.id) for problem in record.notified)
    return (
        News.CHANGED
        if stands_alone(record) or (was_member and str(advice) not in case.notified_advice)
        else None
    )
