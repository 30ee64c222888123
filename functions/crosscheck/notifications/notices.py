"""Renders drafts as entries, decides which of them share a notice, and cuts each notice to fit."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import islice

from crosscheck.incidents.grouping import fold
from crosscheck.incidents.sizes import measure_size, shorten_ref, shrink_finding
from crosscheck.model.base import make_id
from crosscheck.model.finding import Category, Finding, Incident, Severity
from crosscheck.model.matcher import find_namespace
from crosscheck.model.notice import Entry, News, Notice
from crosscheck.model.stored import FindingState, Outgoing
from crosscheck.notifications.context import NotifyContext
from crosscheck.notifications.dedup import derive_advice, has_new_advice, needs_own_fix, record_content
from crosscheck.notifications.drafts import Draft, is_counted
from crosscheck.remediation.advice import advise

MAX_NOTICE = 200_000
MAX_LISTED = 100
_MAX_LISTED_SIZE = 20_000
_MAX_NAMES = 500  # subscribers filter by namespaces and teams, so one that is left out hears nothing
_MAX_ADVICE = 4_000  # so that the outbox fits in one item
_POSSIBLE_LEAKS = (Category.CREATE_UNCONFIRMED, Category.ORPHANED)
# From how many at once each sort of news goes out as one digest.
_DIGEST_FROM = {News.FIRST_SYNC: 2, News.STILL_BROKEN: 2, News.REMINDER: 2, News.RESOLVED: 4}


def render_draft(draft: Draft, context: NotifyContext) -> Draft:
    """A draft that `decide` has confirmed, with its entry, and with only the findings that it counts."""
    counted = [state for state in draft.states if is_counted(state, draft.incident, context)]
    if draft.incident.pending is News.RESOLVED:
        return draft._replace(states=[], entry=_render_recovery(draft, counted))
    [group] = fold(map(_advise_unverified, counted))
    individual = {state.id: has_new_advice(state) for state in counted if needs_own_fix(state)}
    is_update = draft.incident.pending in (News.CHANGED, News.WORSE) and any(individual.values())
    repeated = {key for key, is_new in individual.items() if is_update and not is_new}
    entry = _render_entry(draft, group, [one for one in group.findings if one.id not in repeated])
    return draft._replace(
        incident=record_content(draft.incident, _shrink(group.lead), group.severity, counted),
        states=counted,
        entry=entry.model_copy(update={"notified_before": len(repeated)}),
    )


def group_drafts(drafts: Iterable[Draft]) -> list[list[Draft]]:
    """Which rendered drafts share a notice, the most urgent notice first."""
    pairs = sorted(((one.entry, one) for one in drafts if one.entry), key=lambda pair: _rank(pair[0]))
    counts = Counter(entry.news for entry, _ in pairs)
    groups: defaultdict[str, list[Draft]] = defaultdict(list)
    for entry, draft in pairs:
        is_digest = entry.news in _DIGEST_FROM and counts[entry.news] >= _DIGEST_FROM[entry.news]
        groups[entry.news if is_digest else entry.incident].append(draft)
    return list(groups.values())


def make_outgoing(drafts: Sequence[Draft], context: NotifyContext, *, overflow: bool = False) -> Outgoing:
    """The id follows from each incident's count of notices, so it is the same until this one has gone."""
    incidents = sorted((draft.incident for draft in drafts), key=lambda incident: incident.id)
    entries = sorted((draft.entry for draft in drafts if draft.entry), key=_rank)
    if len(entries) == 1 and entries[0].news is News.FIRST_SYNC:
        entries = [entries[0].model_copy(update={"news": News.OPENED})]
    stays_open = any(entry.news not in (News.RESOLVED, News.CANARY) for entry in entries)
    notice = Notice(
        id=make_id(*(f"{one.id}/{one.opened_at}/{one.mails}" for one in incidents)),
        cluster=context.cluster,
        created_at=context.now,
        entries=entries,
        overflow=overflow and len(entries) > 1,
        remind_at=context.now + context.timings.reminder if stays_open else None,
    )
    new = (one for draft in drafts for one in draft.states if needs_own_fix(one) and has_new_advice(one))
    return Outgoing(
        notice=_cut_to_fit(notice),
        incidents=[incident.id for incident in incidents],
        notified={state.id: derive_advice(state) for state in islice(new, _MAX_ADVICE)},
        overflow=overflow,
    )


def _rank(entry: Entry) -> tuple[bool, bool, int, datetime]:
    is_leak = entry.category in _POSSIBLE_LEAKS
    return entry.news is News.RESOLVED, not is_leak, -entry.severity.rank, entry.since


def _advise_unverified(state: FindingState) -> Finding:
    """A finding keeps its lookup request until it is verified, and has no steps for it until then."""
    finding = state.current
    return advise(finding, None) if finding.lookup_request else finding


def _render_recovery(draft: Draft, recovered: Sequence[FindingState]) -> Entry:
    incident, lead = draft.incident, draft.incident.notified_lead
    last = {state.id: state.current.model_copy(update={"incident": incident.id}) for state in recovered}
    if lead and lead.id in last:  # people know it by this, whatever it passed through since
        last[lead.id] = lead
    [folded] = fold(last.values())
    group = Incident(id=incident.id, findings=sorted(folded.findings, key=lambda one: one is not lead))
    at_least_warning = max(group.severity, Severity.WARNING, key=lambda severity: severity.rank)
    failing = [state.current for state in draft.states if state.is_failing]
    recovery = {
        "severity": incident.notified_severity if incident.notified_at else at_least_warning,
        "resolved_at": max(state.latest.at for state in recovered),
        "still_failing": [_shrink(_drop_steps(finding)) for finding in failing[:3]],
    }
    return _render_entry(draft, group, map(_drop_steps, group.findings)).model_copy(update=recovery)


def _drop_steps(finding: Finding) -> Finding:
    """A recovery verifies nothing, so a step that was safe is not known to be safe now."""
    return finding.model_copy(update={"steps": []})


def _render_entry(draft: Draft, group: Incident, listed: Iterable[Finding]) -> Entry:
    namespaces = list(filter(None, map(find_namespace, group.findings)))
    return Entry(
        incident=group.id,
        news=draft.incident.pending,
        severity=group.severity,
        category=group.lead.category,
        since=group.since,
        findings=list(map(_shrink, islice(listed, MAX_LISTED))),
        count=len(group.findings) + draft.omitted,
        groups=_count_names(finding.resource.group for finding in group.findings),
        namespaces=_count_names(namespaces),
        namespace_count=len(set(namespaces)),
        teams=list(_count_names(finding.team for finding in group.findings if finding.team)),
        verdicts=Counter(finding.verdict for finding in group.findings if finding.verdict),
        blocked=[shorten_ref(ref) for ref in group.blocked[:20]],
        blocked_count=len(group.blocked),
    )


def _count_names(names: Iterable[str]) -> dict[str, int]:
    return dict(Counter(name[:253] for name in names).most_common(_MAX_NAMES))


def _shrink(finding: Finding) -> Finding:
    return shrink_finding(finding.model_copy(update={"lookup_request": None}), _MAX_LISTED_SIZE)


def _cut_to_fit(notice: Notice) -> Notice:
    """Lists fewer findings for each incident, and then fewer incidents, until the notice fits."""
    entries, total = notice.entries[: 2 * MAX_LISTED], len(notice.entries)
    most = 10 if total > 1 else MAX_LISTED
    while True:
        cut = []
        for entry in entries:
            limit = most if total == 1 or entry.category in _POSSIBLE_LEAKS else min(most, 3)
            cut.append(entry.model_copy(update={"findings": entry.findings[:limit]}))
        notice = notice.model_copy(update={"entries": cut, "omitted": total - len(cut)})
        if measure_size(notice) <= MAX_NOTICE or (most, len(entries)) == (1, 1):
            return notice
        if most > 1:
            most = most * 3 // 4
        else:
            entries = entries[: len(entries) * 3 // 4]
