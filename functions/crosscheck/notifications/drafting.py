"""Turns cases that are owed a mail into notices. Only here are all of an incident's members looked at."""

import heapq
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import islice
from typing import NamedTuple

from crosscheck.config.timings import LONGEST_WAIT
from crosscheck.incidents.grouping import fold
from crosscheck.incidents.sizes import measure_size, shorten_ref, shrink_finding
from crosscheck.model.base import make_id
from crosscheck.model.creation import is_stuck_create
from crosscheck.model.finding import Category, Finding, Incident, Severity
from crosscheck.model.history import EntryType, Status
from crosscheck.model.matcher import find_namespace
from crosscheck.model.notice import Entry, News, Notice
from crosscheck.model.stored import CANARY_CLUSTER, FindingState, IncidentState, Outgoing
from crosscheck.notifications.dedup import Advice, NotifyContext, stands_alone
from crosscheck.notifications.schedule import closed, is_member, noted

MAX_NOTICE = 200_000
MAX_LISTED = 100
_MAX_LISTED_SIZE = 20_000
_MAX_NAMES = 500  # subscribers filter by namespaces and teams, so one that is left out hears nothing
_MAX_MARKS = 4_000
_POSSIBLE_LEAKS = (Category.CREATE_UNCONFIRMED, Category.ORPHANED)


class Draft(NamedTuple):
    """A case as it is to be stored and, unless it turned out to have nothing to say yet, its entry."""

    case: IncidentState
    entry: Entry | None = None
    told: dict[str, tuple[str, str]] = {}


class Roll(NamedTuple):
    """The members that a mail is written from, and how many more it must count."""

    records: list[FindingState]
    unheld: int = 0


def roll_of(
    case: IncidentState, members: Iterable[FindingState], most: int, situation: NotifyContext
) -> Roll:
    """Holds `most` at a time, so that no storm is too large to be mailed: news first, then causes."""
    total = 0

    def rank(record: FindingState) -> tuple[bool, bool, bool, bool, int, datetime]:
        nonlocal total
        finding, counts = record.current, _counts(record, case, situation)
        total += counts
        is_news = situation.is_audible(record) and Advice.of(record).adds_to(record.notified)
        return (
            not record.is_open,
            not counts,
            not is_news,
            finding.symptom,
            -finding.severity.rank,
            finding.since,
        )

    held = heapq.nsmallest(most, (record for record in members if record.finding), key=rank)
    return Roll(held, total - sum(_counts(record, case, situation) for record in held))


def held_for_attempts(
    case: IncidentState, members: Iterable[FindingState], situation: NotifyContext
) -> IncidentState | None:
    """A provider's restart strands many creates, and each can be judged only when it is old enough."""
    stuck = [record for record in members if is_stuck_create(record) and not situation.silence_of(record)]
    untold = [record.fires_at for record in stuck if Advice.of(record).problem not in record.notified]
    if not untold:
        return None
    until = min(max(untold), min(untold) + LONGEST_WAIT - situation.timings.create_age)
    if until <= situation.now:
        return None
    text = "Waiting until every attempt to create is old enough to be judged."
    return noted(case, EntryType.HELD, text, situation.now).replace(due=until)


def drafted(case: IncidentState, roll: Roll, advised: dict[str, Finding], situation: NotifyContext) -> Draft:
    """What to say of a case now, which may be less than it was owed.

    `advised` has, by id, the advice for each member that no lookup was made for.
    """
    own = [record for record in roll.records if is_member(record, case)]
    if case.pending is News.RESOLVED and not own:
        return _recovery(case, roll, situation)
    news = case.pending
    if news is News.RESOLVED:  # it came back while the recovery was held
        news = None if case.notified_at else News.OPENED
    audible = [record for record in own if situation.is_audible(record)]
    if news is None or not audible or (news is News.REMINDER and _is_past_reminding(audible, situation)):
        return Draft(_excused(case, own, situation))
    counted = [record for record in own if _is_listed(record, situation)]
    alone = {record.id: record for record in counted if stands_alone(record)}
    fresh = {
        key: Advice.of(record) for key, record in alone.items() if Advice.of(record).adds_to(record.notified)
    }
    known = alone.keys() - fresh.keys() if fresh and news in (News.CHANGED, News.WORSE) else set()
    [incident] = fold(advised.get(record.id, record.current) for record in counted)
    listed = [finding for finding in incident.findings if finding.id not in known]
    entry = _entry(incident, news, listed, roll.unheld)
    advice = dict.fromkeys(
        [*case.notified_advice, *(str(Advice.of(one)) for one in counted if one.id not in alone)]
    )
    case = case.replace(
        pending=news,
        notified_lead=_listed(incident.lead),
        notified_severity=max(case.notified_severity, incident.severity, key=lambda severity: severity.rank),
        notified_advice=list(advice)[-MAX_LISTED:],
    )
    return Draft(case, entry.model_copy(update={"notified_before": len(known)}), dict(fresh))


def outgoing(drafts: Sequence[Draft], situation: NotifyContext, *, overflow: bool) -> Outgoing:
    """The id follows from how often each case has been mailed, so it is the same until this one has been."""
    cases = sorted((draft.case for draft in drafts), key=lambda case: case.id)
    entries = sorted((draft.entry for draft in drafts if draft.entry), key=order_of)
    if len(entries) == 1 and entries[0].news is News.FIRST_SYNC:
        entries = [entries[0].model_copy(update={"news": News.OPENED})]
    lasting = any(entry.news not in (News.RESOLVED, News.CANARY) for entry in entries)
    notice = Notice(
        id=make_id(*(f"{case.id}/{case.opened_at}/{case.mails}" for case in cases)),
        cluster=cases[0].cluster,
        created_at=situation.now,
        entries=entries,
        overflow=overflow and len(entries) > 1,
        remind_at=situation.now + situation.timings.reminder if lasting else None,
    )
    marks = (mark for draft in drafts for mark in draft.told.items())
    return Outgoing(
        notice=_fitted(notice),
        incidents=[case.id for case in cases],
        notified=dict(islice(marks, _MAX_MARKS)),
        overflow=overflow,
    )


def told(case: IncidentState, notice: Notice, situation: NotifyContext) -> IncidentState:
    """The case once a notice that stands for it has been published."""
    if case.pending is None or any(moment.notice == notice.id for moment in case.log):
        return case
    form = "an overflow digest" if notice.overflow else "a digest" if notice.is_digest else "a mail"
    text = f"The topic's subscribers were sent {form}: {case.pending}."
    case = noted(case, EntryType.NOTIFIED, text, situation.now, notice.id).replace(mails=case.mails + 1)
    if case.pending is News.RESOLVED:
        return closed(case)
    due = situation.now + situation.timings.reminder
    return case.replace(pending=None, overflowed=False, notified_at=situation.now, due=due)


def order_of(entry: Entry) -> tuple[bool, bool, int, datetime]:
    return (
        entry.news is News.RESOLVED,
        entry.category not in _POSSIBLE_LEAKS,
        -entry.severity.rank,
        entry.since,
    )


def _counts(record: FindingState, case: IncidentState, situation: NotifyContext) -> bool:
    if is_member(record, case):
        return _is_listed(record, situation)
    return case.pending is News.RESOLVED and situation.state_of(record) is Status.RESOLVED


def _is_listed(record: FindingState, situation: NotifyContext) -> bool:
    """One that is still in its grace rides along if it needs no advice of its own."""
    rides_along = record.is_failing and not stands_alone(record)
    return (situation.is_ripe(record) or rides_along) and not situation.silence_of(record)


def _is_past_reminding(audible: Sequence[FindingState], situation: NotifyContext) -> bool:
    """What cannot be seen may long since be mended, and the blindness has a finding of its own."""
    return all(one.cluster == CANARY_CLUSTER or situation.state_of(one) is Status.STALE for one in audible)


def _excused(case: IncidentState, own: Sequence[FindingState], situation: NotifyContext) -> IncidentState:
    """A case whose members have recovered, or been silenced, since it was owed a mail."""
    if not own:  # the next review finds it empty
        return case.replace(pending=None, due=situation.now)
    if case.notified_at or case.overflowed:
        return case.replace(pending=None, due=situation.now + situation.timings.reminder)
    return closed(
        noted(case, EntryType.HELD, "It recovered or was silenced before its mail went.", situation.now)
    )


def _recovery(case: IncidentState, roll: Roll, situation: NotifyContext) -> Draft:
    recovered = [record for record in roll.records if situation.state_of(record) is Status.RESOLVED]
    if not recovered:
        return Draft(case.replace(pending=None, due=situation.now))
    failing = [record.current for record in roll.records if record.is_failing]
    last = {record.id: record.current.model_copy(update={"incident": case.id}) for record in recovered}
    if (
        case.notified_lead and case.notified_lead.id in last
    ):  # people know it by this, whatever it passed through since
        last[case.notified_lead.id] = case.notified_lead
    [incident] = fold(last.values())
    findings = sorted(incident.findings, key=lambda finding: finding is not case.notified_lead)
    untold = max(incident.severity, Severity.WARNING, key=lambda severity: severity.rank)
    facts = {
        "severity": case.notified_severity if case.notified_at else untold,
        "resolved_at": max(record.latest.at for record in recovered),
        "still_failing": [_listed(_without_steps(finding)) for finding in failing[:3]],
    }
    listed = list(map(_without_steps, findings[:MAX_LISTED]))
    entry = _entry(Incident(id=case.id, findings=findings), News.RESOLVED, listed, roll.unheld)
    return Draft(case, entry.model_copy(update=facts))


def _without_steps(finding: Finding) -> Finding:
    """A recovery verifies nothing, so a step that was safe is not known to be safe now."""
    return finding.model_copy(update={"steps": []})


def _entry(incident: Incident, news: News, listed: Sequence[Finding], unheld: int) -> Entry:
    refs = [finding.resource for finding in incident.findings]
    namespaces = list(filter(None, map(find_namespace, incident.findings)))
    return Entry(
        incident=incident.id,
        news=news,
        severity=incident.severity,
        category=incident.lead.category,
        since=incident.since,
        findings=[_listed(finding) for finding in listed[:MAX_LISTED]],
        count=len(refs) + unheld,
        groups=_commonest(ref.group for ref in refs),
        namespaces=_commonest(namespaces),
        namespace_count=len(set(namespaces)),
        teams=list(_commonest(finding.team for finding in incident.findings if finding.team)),
        verdicts=Counter(finding.verdict for finding in incident.findings if finding.verdict),
        blocked=[shorten_ref(ref) for ref in incident.blocked[:20]],
        blocked_count=len(incident.blocked),
    )


def _commonest(names: Iterable[str]) -> dict[str, int]:
    return dict(Counter(name[:253] for name in names).most_common(_MAX_NAMES))


def _listed(finding: Finding) -> Finding:
    return shrink_finding(finding.model_copy(update={"lookup_request": None}), _MAX_LISTED_SIZE)


def _fitted(notice: Notice) -> Notice:
    """Lists fewer findings for each incident, and then fewer incidents, until the notice fits."""
    entries, total = notice.entries[: 2 * MAX_LISTED], len(notice.entries)
    most = 10 if total > 1 else MAX_LISTED
    while True:
        cut = [
            entry.model_copy(
                update={"findings": entry.findings[: most if _lists_all(entry, total) else min(most, 3)]}
            )
            for entry in entries
        ]
        notice = notice.model_copy(update={"entries": cut, "omitted": total - len(cut)})
        if measure_size(notice) <= MAX_NOTICE or (most, len(entries)) == (1, 1):
            return notice
        if most > 1:
            most = most * 3 // 4
        else:
            entries = entries[: len(entries) * 3 // 4]


def _lists_all(entry: Entry, total: int) -> bool:
    return total == 1 or entry.category in _POSSIBLE_LEAKS
