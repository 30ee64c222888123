"""The page that the formats for people draw, from one run's findings or from the stored history."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from crosscheck.diagnosis.graph import Graph
from crosscheck.incidents.grouping import fold
from crosscheck.model.finding import Finding, Incident, Severity
from crosscheck.model.history import TrackedFinding
from crosscheck.model.resource import Ref, Resource
from crosscheck.model.roles import Role
from crosscheck.model.snapshot import Snapshot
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
from crosscheck.render.tree import Node, TreeBuilder

ALL_CLEAR = "No incidents"


@dataclass(frozen=True)
class PageEntry:
    """An incident on a page. Its trees are drawn only if a format asks for them."""

    incident: Incident
    caption: str
    draw: Callable[[], list[Node]] = list
    timeline: Sequence[Fact] = ()
    is_closed: bool = False

    @property
    def label(self) -> str:
        return "closed" if self.is_closed else self.incident.severity

    @cached_property
    def trees(self) -> list[Node]:
        return self.draw()


@dataclass(frozen=True)
class Page:
    """What a person reads.

    Attributes:
        scope: What was looked at, and when.
        gaps: What could not be read, and why.
        tree: The one tree that the page is about, if it is a trace.
    """

    headline: str
    scope: str
    entries: Sequence[PageEntry]
    gaps: Sequence[Fact] = ()
    tree: Node | None = None


@dataclass(frozen=True)
class Analysis:
    """`focus` is the object that was traced, and the findings are then those that bear on it."""

    snapshot: Snapshot
    findings: list[Finding]
    now: datetime
    verified: bool = False
    focus: Resource | None = None

    @cached_property
    def incidents(self) -> list[Incident]:
        return fold(self.findings)

    @property
    def is_complete(self) -> bool:
        return not self.snapshot.unreadable

    @cached_property
    def tree(self) -> Node | None:
        return TreeBuilder(self._graph, self.incidents).build_tree(self.focus) if self.focus else None

    @cached_property
    def page(self) -> Page:
        entries = [self._build_entry(incident) for incident in self.incidents]
        return Page(self._format_headline(), self._format_scope(), entries, self._list_gaps(), self.tree)

    @cached_property
    def _graph(self) -> Graph:
        return Graph.load(self.snapshot)

    def _build_entry(self, incident: Incident) -> PageEntry:
        lead, size = incident.lead, len(incident.findings)
        names = dict.fromkeys((lead.category, lead.rule))
        caption = join_with_dots(
            *names, format_age(incident.since, self.now), format_count(size, "finding") if size > 1 else None
        )
        draw = list if self.focus else lambda: TreeBuilder(self._graph, [incident]).build_trees()
        return PageEntry(incident, collapse_whitespace(caption), draw)

    def _format_headline(self) -> str:
        if not self.is_complete:
            return f"Incomplete: {_format_severities(self.incidents) or 'no incidents'} in what could be read"
        if self.incidents:
            return _format_severities(self.incidents)
        if all(obj["role"] in (Role.OTHER, Role.EVENT) for obj in self.snapshot.objects):
            return "No Crossplane objects to judge"
        return ALL_CLEAR

    def _format_scope(self) -> str:
        subject = format_count(len(self.snapshot.objects), "object")
        if self.focus:
            above = self._graph.list_ancestors(self.focus)
            subject = f"{self.focus.ref}, part of {above[-1].ref}" if above else str(self.focus.ref)
        elif self.snapshot.subjects is not None:
            namespaces = sorted({key.split("/")[1] for key in self.snapshot.subjects if "/" in key} - {""})
            names = format_list(namespaces)
            subject += f", for namespace {names} only" if names else ", not the whole cluster"
        place = self.snapshot.cluster or self.snapshot.context
        return collapse_whitespace(
            join_with_dots(place, subject, format_time(self.now), "with --verify" if self.verified else None)
        )

    def _list_gaps(self) -> list[Fact]:
        """Kinds with one reason share a line: a missing role hides hundreds at once."""
        kinds = defaultdict(list)
        for kind, reason in sorted(self.snapshot.unreadable.items()):
            kinds[collapse_whitespace(reason)].append(collapse_whitespace(kind))
        return [Fact(format_list(names, most=20), reason) for reason, names in kinds.items()]


def build_history_page(history: Sequence[TrackedFinding], now: datetime) -> Page:
    """What is open, then what is closed, each with its timeline."""
    current = _build_history_entries([tracked for tracked in history if not tracked.state.is_closed], now)
    closed = _build_history_entries([tracked for tracked in history if tracked.state.is_closed], now)
    ended = format_count(len(closed), "closed incident") if closed else ""
    ongoing = _format_severities([entry.incident for entry in current])
    headline = ", and ".join(filter(None, (ongoing, ended))) or "No findings match"
    clusters = format_list(sorted({tracked.finding.cluster for tracked in history}))
    scope = join_with_dots("History", clusters, format_count(len(history), "finding"), format_time(now))
    return Page(headline, collapse_whitespace(scope), [*current, *closed])


def _build_history_entries(history: Sequence[TrackedFinding], now: datetime) -> list[PageEntry]:
    members = defaultdict(list)
    for tracked in history:
        members[tracked.finding.incident].append(tracked)
    incidents = fold(map(_drop_closed_advice, history))
    return [_build_history_entry(incident, members[incident.id], now) for incident in incidents]


def _drop_closed_advice(tracked: TrackedFinding) -> Finding:
    """Advice for a problem that is over would only do harm."""
    finding = tracked.finding
    return finding.model_copy(update={"steps": [], "verdict": None}) if tracked.state.is_closed else finding


def _build_history_entry(incident: Incident, members: Sequence[TrackedFinding], now: datetime) -> PageEntry:
    lead, is_closed = incident.lead, members[0].state.is_closed
    states = [tracked.state.value for tracked in members]
    lasted = format_age(incident.since, max(tracked.closed_at or now for tracked in members))
    state = states[0] if len(set(states)) == 1 else format_tally(states)
    caption = collapse_whitespace(join_with_dots(state, lead.cluster, lead.category, lasted, incident.id))
    return PageEntry(incident, caption, timeline=_build_timeline(members), is_closed=is_closed)


def _build_timeline(members: Sequence[TrackedFinding]) -> list[Fact]:
    """What happened to many findings in one minute is one line."""
    entries = [(entry, tracked.finding.resource) for tracked in members for entry in tracked.timeline]
    lines: defaultdict[Fact, list[Ref]] = defaultdict(list)
    for entry, resource in sorted(entries, key=lambda pair: pair[0].at):
        lines[Fact(format_time(entry.at), f"{entry.what.capitalize()}: {entry.text}")].append(resource)
    return [
        Fact(time, collapse_whitespace(f"{text} ({format_list(refs, most=2)})" if len(members) > 1 else text))
        for (time, text), refs in lines.items()
    ]


def _format_severities(incidents: Sequence[Incident]) -> str:
    """`3 incidents: 2 critical, 1 warning`, and empty for none."""
    counts = Counter(incident.severity for incident in incidents)
    if len(counts) == 1:
        return format_count(len(incidents), f"{next(iter(counts))} incident")
    parts = ", ".join(f"{counts[severity]:,} {severity}" for severity in Severity if counts[severity])
    return f"{format_count(len(incidents), 'incident')} ({parts})" if incidents else ""
