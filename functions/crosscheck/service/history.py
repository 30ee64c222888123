"""Answers questions from the table. It writes nothing, and needs no configuration."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from crosscheck.incidents.grouping import sort_by_incident
from crosscheck.incidents.lifecycle import derive_status
from crosscheck.incidents.timeline import build_timeline, list_own_entries, merge_statuses, merge_timelines
from crosscheck.model.base import CrosscheckError
from crosscheck.model.history import (
    ClusterStatus,
    Filter,
    Status,
    TimelineEntry,
    TrackedFinding,
    TrackedIncident,
)
from crosscheck.model.resource import NEVER, Ref
from crosscheck.model.stored import ClusterState, FindingState
from crosscheck.remediation.advice import advise
from crosscheck.service.ids import choose_id, list_kind_names, parse_id_prefix
from crosscheck.store.table import FindingRow, Table


@dataclass(frozen=True)
class History:
    table: Table

    def list_clusters(self, names: Sequence[str] = ()) -> list[ClusterStatus]:
        now = self.table.now()
        return [
            ClusterStatus(
                name=cluster.name,
                first_heard=cluster.first_heard,
                last_heartbeat=cluster.last_heartbeat,
                silent=now >= cluster.silent_at and not cluster.retired,
                retired=cluster.retired,
                unreadable={kind: gap.reason for kind, gap in cluster.unreadable.items()},
            )
            for cluster in self.find_clusters(names)
        ]

    def find_clusters(self, names: Sequence[str]) -> list[ClusterState]:
        """All of them for no name. A mistyped name is refused, as it would look like an all-clear."""
        known = self.table.list_clusters()
        found = {}
        for name in names:
            alike = [one for one in known if one.name == name]
            alike = alike or [one for one in known if one.name.lower() == name.strip().lower()]
            if len(alike) != 1:
                others = ", ".join(one.name for one in known) or "none yet"
                raise CrosscheckError(
                    f"No cluster named {name!r} has reported to this stack. It knows: {others}."
                )
            found[alike[0].name] = alike[0]
        return list(found.values()) if names else known

    def list_findings(self, wanted: Filter, *, timelines: bool = False) -> list[TrackedFinding]:
        """In the order of their incidents, those that are closed last."""
        closed_since = (wanted.since or NEVER) if wanted.wants_closed else None
        found = []
        for cluster in self.find_clusters(wanted.clusters):
            rows = self.table.list_history(cluster.name, closed_since=closed_since)
            records = self.table.get_findings(key for key, facets in rows if _may_match(facets, wanted))
            matching = [one for one in records if _matches(self._track(one, cluster, []), wanted)]
            if timelines:
                found += self._track_with_timelines(matching, cluster)
            else:
                found += [self._track(record, cluster, []) for record in matching]
        return _sort(found)

    def show(self, typed: str) -> TrackedFinding | TrackedIncident:
        key, records = self.find(typed)
        cluster, now = self.table.get_cluster(records[0].cluster), self.table.now()
        if key == records[0].id:
            return self._track_with_timelines(records, cluster)[0]
        members = _sort([self._track(one, cluster, list_own_entries(one, cluster, now)) for one in records])
        timeline = merge_timelines(members, next(self.table.get_incidents([key]), None))
        return TrackedIncident(id=key, state=merge_statuses(members), findings=members, timeline=timeline)

    def find(self, typed: str) -> tuple[str, list[FindingState]]:
        """The whole id, and the record of that finding or the records of that incident."""
        start = parse_id_prefix(typed)
        # An incident that nobody has been told of has no item, and only its whole id finds it.
        found = {
            key: self._load_records(key)
            for key in {start, *(key.id for key in self.table.find_by_prefix(start))}
        }
        ids = (key for key, records in found.items() if records)
        key = choose_id(ids, typed, what="finding or incident", listed_by="crosscheck findings --state all")
        return key, found[key]

    def _load_records(self, key: str) -> list[FindingState]:
        """An incident whose findings all moved on to other causes is shown with them."""
        former = [
            finding for case in self.table.get_incidents([key]) for finding in (*case.recovered, *case.moved)
        ]
        records = self.table.get_findings([key, *self.table.list_members(key, closed_since=NEVER), *former])
        return [record for record in records if record.finding]

    def _track_with_timelines(
        self, records: Sequence[FindingState], cluster: ClusterState | None
    ) -> list[TrackedFinding]:
        cases = {
            case.id: case
            for case in self.table.get_incidents(key for one in records for key in _list_incidents(one))
        }
        found = []
        for record in records:
            own = [cases[key] for key in _list_incidents(record) if key in cases]
            found.append(self._track(record, cluster, build_timeline(record, own, cluster, self.table.now())))
        return found

    def _track(
        self, record: FindingState, cluster: ClusterState | None, timeline: list[TimelineEntry]
    ) -> TrackedFinding:
        state = derive_status(record, cluster, self.table.now())
        failures = [seen.at for seen in record.observations if seen.incident] or [record.since]
        finding = advise(record.current, None)
        steps = finding.steps if record.is_failing else []  # one that was safe then proves nothing now
        return TrackedFinding(
            finding=finding.model_copy(update={"lookup_request": None, "steps": steps}),
            state=state,
            first_seen=record.first_seen or record.since,
            last_seen=failures[-1],
            closed_at=(record.resolves_at or record.closed_at) if state.is_closed else None,
            timeline=timeline,
        )


def _list_incidents(record: FindingState) -> list[str]:
    seen = (observation.incident for observation in record.observations if observation.incident)
    return list(dict.fromkeys([*seen, record.current.incident]))


def _may_match(facets: FindingRow, wanted: Filter) -> bool:
    name = wanted.resource and wanted.resource.rpartition("/")[2].strip().lower()
    labels = {"severity": facets.severity, "category": facets.category, "rule": facets.rule}
    return name in (None, facets.name.lower()) and wanted.matcher.matches_labels(**labels)


def _matches(tracked: TrackedFinding, wanted: Filter) -> bool:
    finding = tracked.finding
    involved = [finding.resource, *finding.affected]
    states = wanted.states or [state for state in Status if wanted.wants_closed or not state.is_closed]
    return (
        tracked.state in states
        and wanted.overlaps(min(tracked.first_seen, finding.since), tracked.closed_at)
        and wanted.matcher.matches(finding)
        and (wanted.resource is None or _is_named(finding.resource, wanted.resource))
        and (wanted.claim is None or any(_is_named(ref, wanted.claim) for ref in involved))
    )


def _is_named(ref: Ref, typed: str) -> bool:
    """Before the name may stand its kind, with or without the group, its namespace, or both."""
    *qualifiers, name = typed.strip().lower().split("/")
    kinds, group = list_kind_names(ref.kind), f".{ref.group}"
    known = {ref.namespace, *kinds, *(form + group for form in kinds)}
    return name == ref.name.lower() and known.issuperset(qualifiers)


def _sort(found: Iterable[TrackedFinding]) -> list[TrackedFinding]:
    by_id = {tracked.finding.id: tracked for tracked in found}
    ordered = (
        by_id[finding.id] for finding in sort_by_incident(tracked.finding for tracked in by_id.values())
    )
    return sorted(ordered, key=lambda tracked: tracked.state.is_closed)
