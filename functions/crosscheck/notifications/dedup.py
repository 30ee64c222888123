"""What people have already been notified of, and whether a finding adds to it.

Only this module adds to the `notified` fields. An incident keeps what its members share. A finding keeps
its own advice, because one item could not hold that of a whole storm. Each question is about one
finding, so that the 800th member of a storm costs what the first did.
"""

from collections.abc import Iterable
from typing import NamedTuple

from crosscheck.incidents.lifecycle import close_incident, get_attempt_time
from crosscheck.incidents.sizes import append_log
from crosscheck.model.base import make_id
from crosscheck.model.finding import Category, Finding, Severity, Verdict
from crosscheck.model.history import EntryType
from crosscheck.model.notice import News, Notice
from crosscheck.model.stored import CANARY_CLUSTER, FindingState, IncidentState
from crosscheck.model.verification import State as ExternalState
from crosscheck.notifications.context import NotifyContext

_MAX_PER_FINDING = 8
_MAX_PER_INCIDENT = 100
_FIXED_ONE_BY_ONE = (Category.CREATE_UNCONFIRMED, Category.ORPHANED, Category.PIPELINE)


class Advice(NamedTuple):
    """A fingerprint of what people would act on. It is stored, so a new form would mail everything again.

    Attributes:
        result: Empty where no lookup was made, or none succeeded.
    """

    problem: str
    result: str

    def __str__(self) -> str:
        return f"{self.problem}={self.result}"

    def is_new_for(self, state: FindingState) -> bool:
        """A lookup that fails today takes back nothing that yesterday's proved."""
        return self.problem not in state.notified or self.result not in ("", state.notified[self.problem])


def derive_advice(state: FindingState) -> Advice:
    finding = state.current
    problem, seen = f"{finding.incident}/{finding.rule}", finding.verification
    if state.finding and finding.category is Category.CREATE_UNCONFIRMED:
        # Each attempt needs a command that is guarded for it. But once somebody has run that, the
        # annotation is gone and the error lingers until the provider looks, and that is no new attempt.
        attempts = [known for known in state.notified if known.startswith(problem)]
        if (attempt := get_attempt_time(state.finding)) is None and attempts:
            return Advice(attempts[-1], "")
        problem += f"/{attempt or 'unmarked'}"
    if seen is None or seen.state is ExternalState.UNKNOWN:
        return Advice(problem, "")
    name = make_id(seen.external_name or "") if finding.verdict is Verdict.ADOPT else ""
    return Advice(problem, f"{finding.verdict}/{seen.state}/{seen.ownership}/{name}")


def has_new_problem(state: FindingState) -> bool:
    return derive_advice(state).problem not in state.notified


def has_new_advice(state: FindingState) -> bool:
    return derive_advice(state).is_new_for(state)


def needs_own_fix(state: FindingState) -> bool:
    """Fixing its cause will not fix it: somebody must act on this very object."""
    finding = state.current
    return finding.category in _FIXED_ONE_BY_ONE or finding.verdict not in (None, Verdict.PERSON)


def find_news(member: FindingState, incident: IncidentState, context: NotifyContext) -> News | None:
    """Why a firing, unsilenced member needs a notification. One more member like the others needs none."""
    if member.cluster == CANARY_CLUSTER:
        return None if incident.notified_at else News.CANARY
    if context.has_outlasted_silence(member):
        return News.STILL_BROKEN
    if incident.notified_at is None:
        return News.FIRST_SYNC if member.initial else News.REOPENED if incident.mails else News.OPENED
    if member.current.severity.rank > incident.notified_severity.rank:
        return News.WORSE
    if not has_new_advice(member):
        return None
    was_member = any(problem.startswith(incident.id) for problem in member.notified)
    has_changed = was_member and str(derive_advice(member)) not in incident.notified_advice
    return News.CHANGED if needs_own_fix(member) or has_changed else None


def record_advice(state: FindingState, advice: Advice) -> FindingState:
    if not advice.is_new_for(state):
        return state
    return state.replace(notified=dict([*state.notified.items(), advice][-_MAX_PER_FINDING:]))


def record_content(
    incident: IncidentState, lead: Finding, severity: Severity, members: Iterable[FindingState]
) -> IncidentState:
    """The incident with what its next notice says. It stays pending until `record_delivery`."""
    shared = (str(derive_advice(member)) for member in members if not needs_own_fix(member))
    return incident.replace(
        notified_lead=lead,
        notified_severity=max(incident.notified_severity, severity, key=lambda severity: severity.rank),
        notified_advice=list(dict.fromkeys([*incident.notified_advice, *shared]))[-_MAX_PER_INCIDENT:],
    )


def record_delivery(incident: IncidentState, notice: Notice, context: NotifyContext) -> IncidentState:
    """The incident once a notice that covers it has been published. Repeating this changes nothing."""
    if incident.pending is None or any(entry.notice == notice.id for entry in incident.log):
        return incident
    form = "an overflow digest" if notice.overflow else "a digest" if notice.is_digest else "a mail"
    text = f"The topic's subscribers were sent {form}: {incident.pending}."
    incident = append_log(incident, EntryType.NOTIFIED, text, context.now, notice.id)
    incident = incident.replace(mails=incident.mails + 1)
    if incident.pending is News.RESOLVED:
        return close_incident(incident)
    due = context.now + context.timings.reminder
    return incident.replace(pending=None, overflowed=False, notified_at=context.now, due=due)
