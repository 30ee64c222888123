"""The history for a terminal: a table of findings, one finding or incident in full, and silences."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime

from crosscheck.incidents.grouping import fold
from crosscheck.model.finding import Finding, Incident, Risk
from crosscheck.model.history import EntryType, Status, TimelineEntry, TrackedFinding, TrackedIncident
from crosscheck.model.silence import Silence
from crosscheck.render.brief import impact, title, triage
from crosscheck.render.lines import Line, Span, indent, wrap
from crosscheck.render.phrases import (
    collapse_whitespace,
    format_age,
    format_count,
    format_time,
    join_with_dots,
)
from crosscheck.render.terminal import COLOURS, render_finding, row, rows

_STATES = {Status.OPEN: "red", Status.STALE: "yellow", Status.RECOVERING: "green", Status.RESOLVED: "green"}
_HAPPENINGS = {EntryType.NOTIFIED: "cyan", EntryType.HELD: "yellow", EntryType.RESOLVED: "green"}
_MARGIN = 11
_BLANK: Line = []


def render_findings(found: Sequence[TrackedFinding], now: datetime, width: int) -> Iterator[Line]:
    """A row for each finding, under its incident."""
    by_id = {tracked.finding.id: tracked for tracked in found}
    incidents = fold(tracked.finding for tracked in found)
    incidents.sort(key=lambda incident: all(by_id[one.id].state.is_closed for one in incident.findings))
    for incident in incidents:
        yield from _heading(incident, f"incident {incident.id}", width)
        yield from _members([by_id[finding.id] for finding in incident.findings], now)
        yield _BLANK
    total = f"{format_count(len(found), 'finding')} in {format_count(len(incidents), 'incident')}."
    yield from wrap(f"{total} `crosscheck show ID` gives steps and a timeline.", width, "dim")


def render_tracked(story: TrackedFinding | TrackedIncident, now: datetime, width: int) -> Iterator[Line]:
    members = story.findings if isinstance(story, TrackedIncident) else [story]
    live = [tracked.finding for tracked in members if not tracked.state.is_closed]
    incident = Incident(id=members[0].finding.incident, findings=live or [one.finding for one in members])
    whole = isinstance(story, TrackedIncident)
    key = story.id if isinstance(story, TrackedIncident) else story.finding.id
    yield from _heading(incident, f"{'incident' if whole else 'finding'} {key}", width)
    yield _BLANK
    yield from row("State", [[Span(story.state, _STATES.get(story.state, ""))]])
    yield from rows(
        [
            (
                "Since",
                join_with_dots(format_time(incident.since), format_age(incident.since, now) if live else ""),
            )
        ],
        width,
    )
    yield from rows([*impact(incident), *(triage(incident) if live else [])], width)
    yield from () if whole else rows([("Incident", incident.id)], width)
    if checks := [finding.verification.checked_at for finding in live if finding.verification]:
        hint = f"`crosscheck recheck {key}` asks again."
        yield from rows([("Verified", f"{format_age(min(checks), now) or '0 min'} ago. {hint}")], width)
    # What is over needs no command, and one that was safe then proves nothing now.
    lead = incident.lead if live else incident.lead.model_copy(update={"steps": []})
    yield from render_finding(lead, width, whole=True, one_of_many=len(members) > 1)
    for finding in filter(_has_own_command, live[1:]):
        yield _BLANK
        yield from row("Also", wrap(f"{finding.resource}: {finding.summary}", width - _MARGIN, "bold"))
        yield from render_finding(
            finding.model_copy(update={"message": ""}), width, whole=True, one_of_many=False
        )
    if whole:
        yield from (_BLANK, [Span("Findings", "bold")], *_members(members, now))
    yield from (_BLANK, [Span("Timeline (UTC)", "bold")], *_timeline(story.timeline, width))


def render_silences(silences: Iterable[Silence], now: datetime, width: int) -> Iterator[Line]:
    for silence in silences:
        ending = f"{'until' if silence.is_active(now) else 'ended'} {format_time(silence.until)}"
        lines = wrap(join_with_dots(describe_scope(silence), ending), width - 14)
        lines += wrap(f"{silence.author}: {silence.reason}", width - 14, "dim")
        yield from indent([Span(f"{silence.id}  ", "bold")], lines)


def describe_scope(silence: Silence) -> str:
    return ", ".join(f"{field} {value}" for field, value in silence.scope.items())


def _has_own_command(finding: Finding) -> bool:
    return finding.verdict is not None and any(
        step.risk is not Risk.READ and step.command for step in finding.steps
    )


def _heading(incident: Incident, name: str, width: int) -> Iterator[Line]:
    lead, severity = incident.lead, incident.severity
    label = [Span(f"● {severity.upper()}".ljust(_MARGIN), f"bold {COLOURS[severity]}")]
    caption = wrap(join_with_dots(lead.cluster, lead.rule, name), width - _MARGIN, "dim")
    return indent(label, [*wrap(title(incident), width - _MARGIN, "bold"), *caption])


def _members(members: Iterable[TrackedFinding], now: datetime) -> Iterator[Line]:
    """One unwrapped line each, for grep. A closed finding's age is how long it lasted."""
    for tracked in members:
        finding = tracked.finding
        age = format_age(finding.since, tracked.closed_at or now)
        yield [
            Span(f"  {finding.id}  "),
            Span(tracked.state.ljust(10), _STATES.get(tracked.state, "")),
            Span(f" {age:>8}  {collapse_whitespace(finding.resource)}"),
            Span(f"  [{finding.verdict}]" if finding.verdict and not tracked.state.is_closed else "", "cyan"),
        ]


def _timeline(moments: Iterable[TimelineEntry], width: int) -> Iterator[Line]:
    day = None
    for moment in moments:
        at = moment.at.astimezone(UTC)
        if at.date() != day:
            day = at.date()
            yield [Span(f"  {day}", "dim")]
        margin = [Span(f"  {at:%H:%M:%S}  "), Span(moment.what.ljust(10), _HAPPENINGS.get(moment.what, ""))]
        text = f"{moment.text} Notice {moment.notice}." if moment.notice else moment.text
        yield from indent(margin, wrap(text, width - 22))
