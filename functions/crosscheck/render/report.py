"""One run's findings with what was looked at, and the page that the formats for people draw from it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, partial

from crosscheck.diagnosis.graph import Graph
from crosscheck.incidents.grouping import fold
from crosscheck.model.finding import Finding, Incident, Severity
from crosscheck.model.resource import Resource
from crosscheck.model.roles import Role
from crosscheck.model.snapshot import Snapshot
from crosscheck.render.brief import Fact
from crosscheck.render.phrases import (
    collapse_whitespace,
    format_age,
    format_count,
    format_list,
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
        return PageEntry(
            incident,
            collapse_whitespace(caption),
            list if self.focus else partial(self._build_trees, incident),
        )

    def _build_trees(self, incident: Incident) -> list[Node]:
        return TreeBuilder(self._graph, [incident]).build_trees()

    def _format_headline(self) -> str:
        if not self.is_complete:
            return f"Incomplete: {format_severities(self.incidents) or 'no incidents'} in what could be read"
        if self.incidents:
            return format_severities(self.incidents)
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
            subject += (
                f", for namespace {format_list(namespaces)} only" if namespaces else ", not the whole cluster"
            )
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


def format_severities(incidents: Sequence[Incident]) -> str:
    """`3 incidents: 2 critical, 1 warning`, and empty for none."""
    counts = Counter(incident.severity for incident in incidents)
    if len(counts) == 1:
        return format_count(len(incidents), f"{next(iter(counts))} incident")
    parts = ", ".join(f"{counts[severity]:,} {severity}" for severity in Severity if counts[severity])
    return f"{format_count(len(incidents), 'incident')} ({parts})" if incidents else ""
