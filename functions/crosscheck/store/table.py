"""The stack's one table. Each method is an access pattern, and none is a Scan."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import NamedTuple

from crosscheck.model.messages import Heartbeat
from crosscheck.model.silence import Silence
from crosscheck.model.stored import Case, ClusterRecord, KeptHeartbeat, Record
from crosscheck.store import schema
from crosscheck.store.items import ConflictError, Items, key_in
from crosscheck.store.schema import Key

__all__ = ["ConflictError", "Facets", "Suspect", "Table"]


class Suspect(NamedTuple):
    id: str
    uid: str
    kind: str
    digest: str


class Facets(NamedTuple):
    severity: str
    category: str
    rule: str
    name: str


class Table(Items):
    """Methods that give ids or keys read an index, which may lag the items by a moment."""

    def record(self, finding: str) -> Record | None:
        return self.get(Record, schema.record_key(finding))

    def records(self, findings: Iterable[str]) -> Iterator[Record]:
        return self.get_many(Record, map(schema.record_key, findings))

    def cases(self, incidents: Iterable[str]) -> Iterator[Case]:
        return self.get_many(Case, map(schema.case_key, incidents))

    def cluster(self, name: str) -> ClusterRecord | None:
        return self.get(ClusterRecord, schema.cluster_key(name))

    def clusters(self) -> list[ClusterRecord]:
        return self.get_all(ClusterRecord, schema.CLUSTERS)

    def silences(self) -> list[Silence]:
        """Those that have lately ended too."""
        return self.get_all(Silence, schema.SILENCES)

    def heartbeats(self, cluster: str, *, roll_calls: bool = False) -> list[Heartbeat]:
        kept = self.get_all(KeptHeartbeat, *schema.heartbeat_key(cluster, "", roll_call=roll_calls))
        return [one.heartbeat for one in kept]

    def starting_with(self, prefix: str) -> list[Key]:
        """The records and cases whose ids start so."""
        return list(map(key_in, self.rows(schema.PRIMARY, schema.id_partition(prefix), starting=prefix)))

    def due(self, cluster: str, by: datetime, *, page_size: int | None = None) -> Iterator[Key]:
        return map(
            key_in, self.rows(schema.DUE, cluster, compared=("<=", by.timestamp()), page_size=page_size)
        )

    def members(
        self, incident: str, *, closed_since: datetime | None = None, page_size: int | None = None
    ) -> Iterator[str]:
        """The ids of its open findings, and of those that closed since a time."""
        rows = self.rows(schema.MEMBERS, incident, compared=_open_or(closed_since), page_size=page_size)
        return (key_in(row).id for row in rows)

    def found_in(self, cluster: str, *, closed_since: datetime | None = None) -> Iterator[tuple[str, Facets]]:
        """The same for a cluster."""
        for row in self.rows(schema.HISTORY, cluster, compared=_open_or(closed_since)):
            yield key_in(row).id, Facets(*row["facets"]["S"].split("\n", len(Facets._fields) - 1))

    def suspects(self, heartbeat: Heartbeat) -> Iterator[Suspect]:
        """What the table takes to be unhealthy, in the shard that a heartbeat speaks for."""
        bits = (heartbeat.shards & -heartbeat.shards).bit_length() - 1
        for row in self.rows(
            schema.WATCHED, heartbeat.cluster, starting=schema.slot_of(heartbeat.shard, bits)
        ):
            if heartbeat.covers(row["uid"]["S"]):
                yield Suspect(key_in(row).id, row["uid"]["S"], row["kind"]["S"], row["digest"]["S"])

    def blind_spots(self, cluster: str) -> set[str]:
        """The ids of the cluster's failing `pipeline` findings."""
        return {key_in(row).id for row in self.rows(schema.WATCHED, cluster, starting=schema.PIPELINE_SLOT)}


def _open_or(closed_since: datetime | None) -> tuple[str, str]:
    return ">=", schema.sortable(closed_since) if closed_since else schema.OPEN
