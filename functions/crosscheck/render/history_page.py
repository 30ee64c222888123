"""The stored history as a page: what is open, then what is closed, each with its timeline."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

from crosscheck.incidents.grouping import fold
from crosscheck.model.finding import Finding, Incident
from crosscheck.model.history import TrackedFinding
from crosscheck.model.resource import Ref
from crosscheck.render.brief import Fact
from crosscheck.render.phrases import (
    collapse_whitespace,
    format_age,
    format_count,
    format_list,
    format_tally,
    format_time,
    join_with_dots,
)
from crosscheck.render.report import Page, PageEntry, format_severities


def build_history_page(history: Sequence[TrackedFinding], now: datetime) -> Page:
    current = _build_entries([tracked for tracked in history if not tracked.state.is_closed], now)
    closed = _build_entries([tracked for tracked in history if tracked.state.is_closed], now)
    ended = format_count(len(closed), "closed incident") if closed else ""
    ongoing = format_severities([entry.incident for entry in current])
    headline = ", and ".join(filter(None, (ongoing, ended))) or "No findings match"
    clusters = format_list(sorted({tracked.finding.cluster for tracked in history}))
    scope = join_with_dots("History", clusters, format_count(len(history), "finding"), format_time(now))
    return Page(headline, collapse_whitespace(scope), [*current, *closed])


def _build_entries(history: Sequence[TrackedFinding], now: datetime) -> list[PageEntry]:
    members = defaultdict(list)
    for tracked in history:
        members[tracked.finding.incident].append(tracked)
    return [
        _build_entry(incident, members[incident.id], now)
        for incident in fold(map(_drop_closed_advice, history))
    ]


def _drop_closed_advice(tracked: TrackedFinding) -> Finding:
    """Advice for a problem that is over would only do harm."""
    finding = tracked.finding
    return finding.model_copy(update={"steps": [], "verdict": None}) if tracked.state.is_closed else finding


def _build_entry(incident: Incident, members: Sequence[TrackedFinding], now: datetime) -> PageEntry:
    lead, is_closed = incident.lead, members[0].state.is_closed
    states = [tracked.state.value for tracked in members]
    lasted = format_age(incident.since, max(tracked.closed_at or now for tracked in members))
    state = states[0] if len(set(states)) == 1 else format_tally(states)
    caption = collapse_whitespace(join_with_dots(state, lead.cluster, lead.category, lasted, incident.id))
    return PageEntry(incident, caption, timeline=_build_timeline(members), is_closed=is_closed)


def _build_timeline(members: Sequence[TrackedFinding]) -> list[Fact]:
    """What happened to many findings in one minute is one line."""
    moments = [(moment, tracked.finding.resource) for tracked in members for moment in tracked.timeline]
    lines: defaultdict[Fact, list[Ref]] = defaultdict(list)
    for moment, resource in sorted(moments, key=lambda pair: pair[0].at):
        lines[Fact(format_time(moment.at), f"{moment.what.capitalize()}: {moment.text}")].append(resource)
    return [
        Fact(time, collapse_whitespace(f"{text} ({format_list(refs, most=2)})" if len(members) > 1 else text))
        for (time, text), refs in lines.items()
    ]
