"""Reads what bears on a cluster's mail. The sweep asks it whom to wake, and `notify` what to do."""

from collections.abc import Sequence

from crosscheck.config.timings import Timings
from crosscheck.model.silence import Silence
from crosscheck.model.stored import ClusterState, Lease
from crosscheck.notifications.dedup import NotifyContext
from crosscheck.pipeline.ingest import compare
from crosscheck.store import schema
from crosscheck.store.table import Table


def load_context(table: Table, name: str, timings: Timings) -> NotifyContext:
    silences = [silence for silence in table.list_silences() if silence.cluster in (None, name)]
    ended = _newly_ended(table, name, silences)
    return NotifyContext(table.now(), timings, table.get_cluster(name), tuple(silences), ended)


def has_work(table: Table, name: str, situation: NotifyContext) -> bool:
    return (
        bool(situation.ended)
        or next(table.list_due(name, situation.now, page_size=1), None) is not None
        or first_sync_is_in(table, situation)
    )


def first_sync_is_in(table: Table, situation: NotifyContext) -> bool:
    """A new cluster has reported all that its heartbeats list, or has been waited for long enough."""
    cluster = situation.cluster
    if cluster is None or cluster.synced:
        return False
    return situation.now >= cluster.first_heard + situation.timings.first_sync or _is_all_in(table, cluster)


def _is_all_in(table: Table, cluster: ClusterState) -> bool:
    heartbeats = table.list_heartbeats(cluster.name) if cluster.last_heartbeat else []
    if not heartbeats:
        return False
    shards = max(heartbeats, key=lambda heartbeat: heartbeat.stamp).shards
    current = [heartbeat for heartbeat in heartbeats if heartbeat.shards == shards]
    return len(current) == shards and not any(compare(table, heartbeat)[1] for heartbeat in current)


def _newly_ended(table: Table, name: str, silences: Sequence[Silence]) -> tuple[Silence, ...]:
    ended = [silence for silence in silences if not silence.is_active(table.now())]
    desk = table.get(Lease, schema.make_lease_key(name)) if ended else None
    return tuple(silence for silence in ended if not desk or silence.id not in desk.ended_silences)
