"""What `notify` reads from the table, and the sweep to know which clusters to wake. Nothing here writes."""

from collections.abc import Iterable, Iterator
from itertools import chain

from crosscheck.config.timings import Timings
from crosscheck.incidents.lifecycle import is_member
from crosscheck.model.notice import News
from crosscheck.model.stored import ClusterState, IncidentState, Lease
from crosscheck.notifications.context import NotifyContext
from crosscheck.notifications.drafts import Draft, make_draft
from crosscheck.notifications.notices import MAX_LISTED
from crosscheck.pipeline.ingest import compare_heartbeat
from crosscheck.store import schema
from crosscheck.store.table import Table

_MAX_MEMBERS = 5_000  # in memory, past which an incident gets only as many as a notice lists


def load_context(table: Table, cluster: str, timings: Timings) -> NotifyContext:
    silences = [silence for silence in table.list_silences() if silence.cluster in (None, cluster)]
    now, state = table.now(), table.get_cluster(cluster)
    ended = [silence for silence in silences if not silence.is_active(now)]
    if ended and (lease := table.get(Lease, schema.make_lease_key(cluster))):
        ended = [silence for silence in ended if silence.id not in lease.ended_silences]
    ends_first_sync = (
        state is not None
        and not state.synced
        and (now >= state.first_heard + timings.first_sync or _has_reported_all(table, state))
    )
    return NotifyContext(cluster, now, timings, state, silences, ended, ends_first_sync)


def has_work(table: Table, cluster: str, timings: Timings) -> bool:
    context = load_context(table, cluster, timings)
    return context.needs_full_review or any(table.list_due(cluster, context.now, page_size=1))


def list_due(table: Table, context: NotifyContext) -> tuple[list[str], set[str]]:
    """The ids of the findings, and of the incidents, that may need a review."""
    due = list(table.list_due(context.cluster, context.now))
    findings = [key.id for key in due if key.is_finding]
    if context.needs_full_review:
        findings += [finding for finding, _ in table.list_history(context.cluster)]
    return list(dict.fromkeys(findings)), {key.id for key in due if key.is_incident}


def has_members(table: Table, incident: IncidentState) -> bool:
    """Stops at the first, so that 800 recoveries do not each read the other 799."""
    states = map(table.get_finding, chain(table.list_members(incident.id, page_size=10), incident.triggers))
    return any(state and is_member(state, incident) for state in states)


def load_drafts(table: Table, incidents: Iterable[IncidentState], context: NotifyContext) -> Iterator[Draft]:
    room = _MAX_MEMBERS
    for incident in incidents:
        if incident.pending is News.RESOLVED:
            since_opened = table.list_members(incident.id, closed_since=incident.opened_at)
            ids = [*since_opened, *incident.recovered, *incident.moved]
        else:
            ids = [*table.list_members(incident.id), *incident.triggers]
        draft = make_draft(incident, table.get_findings(ids), max(room, MAX_LISTED), context)
        room -= len(draft.states)
        yield draft


def _has_reported_all(table: Table, cluster: ClusterState) -> bool:
    """Every shard has sent a heartbeat, and the table has all that they list."""
    heartbeats = table.list_heartbeats(cluster.name) if cluster.last_heartbeat else []
    if not heartbeats:
        return False
    shards = max(heartbeats, key=lambda heartbeat: heartbeat.stamp).shards
    current = [heartbeat for heartbeat in heartbeats if heartbeat.shards == shards]
    return len(current) == shards and not any(compare_heartbeat(table, one)[1] for one in current)
