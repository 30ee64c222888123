"""What `notify` makes of records that have come due: which cases are owed a mail, and when to look again."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta

from crosscheck.incidents.lifecycle import force_resolve, get_episode
from crosscheck.incidents.sizes import append_log, shrink_finding
from crosscheck.incidents.timeline import resolution_of
from crosscheck.model.finding import Category, Finding, Severity
from crosscheck.model.history import EntryType, Status, TimelineEntry
from crosscheck.model.notice import News
from crosscheck.model.stored import CANARY_CLUSTER, FindingState, IncidentState, ObservationSource
from crosscheck.model.verification import State as External
from crosscheck.notifications.dedup import Advice, NotifyContext, news_in, stands_alone

MAX_CASE_LOG = 200
_MAX_NAMED = 20
_LAPSE = timedelta(days=1)
# Where an incident is owed a mail for two reasons, the first of these is given.
_URGENCY = (
    News.CANARY,
    News.FIRST_SYNC,
    News.STILL_BROKEN,
    News.OPENED,
    News.REOPENED,
    News.WORSE,
    News.CHANGED,
    News.REMINDER,
    News.RESOLVED,
)


def wants_lookup(record: FindingState, situation: NotifyContext) -> bool:
    """It has a question for an external system, and no answer from the last moments."""
    finding = record.finding
    if not (finding and finding.lookup_request and record.is_failing) or finding.severity is Severity.INFO:
        return False
    seen = record.current.verification
    return seen is None or situation.now - seen.checked_at > situation.timings.group_wait


def verified(record: FindingState, advised: Finding, situation: NotifyContext) -> FindingState:
    """The record with its new advice. A leak that proves to be none ends here."""
    record = record.replace(verified=shrink_finding(advised.model_copy(update={"lookup_request": None})))
    if (seen := advised.verification) is None:
        return record
    text = " ".join(
        [f"{seen.state.capitalize()} in {seen.system}; verdict: {advised.verdict}.", *seen.evidence]
    )
    record = record.replace(
        log=append_log(record.log, TimelineEntry(at=situation.now, what=EntryType.VERIFIED, text=text))
    )
    if not record.is_in_cluster and seen.state is External.ABSENT and advised.severity is Severity.INFO:
        return force_resolve(record, ObservationSource.LOOKUP, advised.summary, situation.now)
    return record


def closed_if_over(record: FindingState, situation: NotifyContext) -> FindingState:
    if (lapse := _lapses_at(record)) and situation.now >= lapse:
        record = force_resolve(record, ObservationSource.DISMISSAL, "It needs no action.", situation.now)
    if not record.is_open or not (state := situation.state_of(record)).is_closed:
        return record
    log = append_log(record.log, resolution_of(record)) if state is Status.RESOLVED else record.log
    return record.replace(closed_at=situation.now, log=log)


def reviewed(case: IncidentState, records: Iterable[FindingState], situation: NotifyContext) -> IncidentState:
    """The case in the light of those of its members, and former members, that have come due."""
    for record in records:
        if is_member(record, case):
            if situation.is_audible(record) and (news := news_in(record, case, situation)):
                case = owing(case, news, situation.now).replace(triggers=_latest(case.triggers, record.id))
        elif case.opened_at:
            case = _without(case, record, situation)
    return case


def is_member(record: FindingState, case: IncidentState) -> bool:
    return record.is_open and record.finding is not None and record.finding.incident == case.id


def owing(case: IncidentState, news: News, now: datetime) -> IncidentState:
    if case.pending:  # it may be held back, and then keeps its time
        return case.replace(pending=min(case.pending, news, key=_URGENCY.index))
    return case.replace(pending=news, opened_at=case.opened_at or now, due=now)


def reminded(case: IncidentState, situation: NotifyContext) -> IncidentState:
    """For a case that still has open members."""
    if case.pending or not case.due or case.due > situation.now:
        return case
    remind_at = (case.notified_at or situation.now) + situation.timings.reminder
    return (
        owing(case, News.REMINDER, situation.now)
        if remind_at <= situation.now
        else case.replace(due=remind_at)
    )


def emptied(case: IncidentState, former: Sequence[FindingState], situation: NotifyContext) -> IncidentState:
    """For a case that has no open member. A failure that has only changed its cause is no all-clear."""
    now, timings = situation.now, situation.timings
    if case.pending is News.RESOLVED:
        return case
    recovered = [record for record in former if situation.state_of(record) is Status.RESOLVED]
    moved = [record for record in former if record.is_open]
    unsettled = [record for record in moved if not situation.is_ripe(record)]
    if now < case.moved_at + timings.hold_down or (unsettled and not recovered):
        return case.replace(
            pending=None, due=now + _backoff(now - case.moved_at, timings.hold_down, timings.recheck)
        )
    if recovered and (case.notified_at or case.overflowed):
        return case.replace(pending=News.RESOLVED, due=now)
    causes = ", ".join(sorted({record.current.incident for record in moved}))
    text = f"What still fails is now in incident {causes}." if moved else "Closed without a mail."
    return closed(noted(case, EntryType.RESOLVED, text, now))


def closed(case: IncidentState) -> IncidentState:
    """Only its count of mails and its timeline outlive it."""
    return IncidentState(
        id=case.id, cluster=case.cluster, revision=case.revision, mails=case.mails, log=case.log
    )


def noted(
    case: IncidentState, what: EntryType, text: str, now: datetime, notice: str | None = None
) -> IncidentState:
    return case.replace(
        log=append_log(case.log, TimelineEntry(at=now, what=what, text=text, notice=notice), MAX_CASE_LOG)
    )


def settled(record: FindingState, case: IncidentState, situation: NotifyContext) -> FindingState:
    """A due record, once its cases have been stored with what it had to say."""
    if held := _why_held(record, case, situation):
        record = record.replace(
            log=append_log(record.log, TimelineEntry(at=situation.now, what=EntryType.HELD, text=held))
        )
    if not record.is_open:
        return record.replace(due=None, left=[], notified={}, initial=False)
    if situation.is_audible(record) and not stands_alone(record):
        record = record.replace(notified=Advice.of(record).added_to(record.notified))
    due = min(filter(None, _reasons_to_look(record, situation)), default=None)
    return record.replace(due=due, left=[], initial=situation.awaits_first_sync(record))


def _without(case: IncidentState, record: FindingState, situation: NotifyContext) -> IncidentState:
    """The case is due, because this may have been its last member."""
    if record.is_open:
        case = case.replace(moved=_latest(case.moved, record.id), moved_at=situation.now)
    elif situation.state_of(record) is Status.RESOLVED:
        case = case.replace(recovered=_latest(case.recovered, record.id))
    return case.replace(due=situation.now)


def _latest(ids: list[str], one: str) -> list[str]:
    return [*(other for other in ids if other != one), one][-_MAX_NAMED:]


def _why_held(record: FindingState, case: IncidentState, situation: NotifyContext) -> str | None:
    if not record.is_open:
        unheard = (
            case.opened_at is None
            and not record.notified
            and record.latest.source is not ObservationSource.DISMISSAL
        )
        return "It was over before a mail was due." if unheard else None
    if record.current.severity is Severity.INFO:
        return "Severity info is recorded, and not mailed on its own."
    if not situation.is_ripe(record):
        return None
    if silence := situation.silence_of(record):
        until = f"{silence.until:%Y-%m-%d %H:%M} UTC"
        return f"Silence {silence.id} by {silence.author}, until {until}: {silence.reason}"
    if not case.pending and not record.notified:
        return "People had been told of its incident, and it changes no advice."
    return None


def _reasons_to_look(record: FindingState, situation: NotifyContext) -> Iterable[datetime | None]:
    now, timings = situation.now, situation.timings
    if record.resolves_at:  # past it, only blindness keeps the record open
        overdue = now - record.resolves_at
        yield (
            record.resolves_at
            if now < record.resolves_at
            else now + _backoff(overdue, timings.silent_after, timings.recheck)
        )
        return
    yield _lapses_at(record)
    yield record.fires_at if now < record.fires_at else None
    yield now + timings.first_sync if situation.awaits_first_sync(record) else None
    if silence := situation.silence_of(record):
        yield silence.until
    elif record.finding and record.finding.lookup_request and record.finding.severity is not Severity.INFO:
        began = next(iter(get_episode(record, timings)), record.latest).at
        yield now + _backoff(now - began, timings.create_age, timings.recheck)


def _backoff(age: timedelta, least: timedelta, most: timedelta) -> timedelta:
    """As long again as it has lasted: soon while a problem is young, seldom once it is old."""
    return min(max(age, least, timedelta(seconds=1)), most)


def _lapses_at(record: FindingState) -> datetime | None:
    """Nothing will ever say that a canary, or an object left behind on purpose, has recovered."""
    if not record.is_failing or record.is_in_cluster or record.finding is None:
        return None
    on_purpose = (record.finding.category, record.finding.severity) == (Category.ORPHANED, Severity.INFO)
    return record.latest.at + _LAPSE if on_purpose or record.cluster == CANARY_CLUSTER else None
