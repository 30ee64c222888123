"""Where each item lives in the table, and which indexes it appears in.

An item's content is one compressed attribute, because a flapping object is rewritten every minute and
writes are billed by size. Its other attributes serve the indexes, which are sparse and project next to
nothing: an index says which items to read, and only a consistent read says what they hold.
"""

import zlib
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

from crosscheck.model.base import Json
from crosscheck.model.finding import Category, Finding
from crosscheck.model.silence import Silence
from crosscheck.model.stored import (
    ClusterState,
    FindingState,
    IncidentState,
    Lease,
    Outgoing,
    RateLimitLog,
    Stored,
    StoredHeartbeat,
)

ID_PREFIX = 4  # the fewest letters of an id that find it
OPEN = "open"  # sorts after every time, so that one range holds the open and the lately closed
UNHEALTHY_SLOT = "uid#"
PIPELINE_SLOT = "pipeline"
_SLOT_BITS = 10
_LONGEST_IN_A_QUEUE = timedelta(days=14)


class Key(NamedTuple):
    pk: str
    sk: str

    @property
    def id(self) -> str:
        return self.sk.partition("#")[0]

    @property
    def is_finding(self) -> bool:
        return self.sk.endswith("#finding")

    @property
    def is_incident(self) -> bool:
        return self.sk.endswith("#incident")


class TableIndex(NamedTuple):
    name: str | None
    hash: str
    range: str
    projected: tuple[str, ...] = ()


PRIMARY = TableIndex(None, "pk", "sk")
DUE = TableIndex("due", "dueIn", "dueAt")
MEMBERS = TableIndex("members", "memberOf", "closedAt")
HISTORY = TableIndex("history", "foundIn", "closedAt", ("facets",))
WATCHED = TableIndex("watched", "watchedIn", "slot", ("uid", "kind", "digest"))
INDEXES = (DUE, MEMBERS, HISTORY, WATCHED)

CLUSTERS = "clusters"
SILENCES = "silences"
RATE_LIMIT_LOG = Key("ledger", "ledger")


def make_id_partition(prefix: str) -> str:
    """Findings and incidents share partitions, so that one query finds either from the start of its id."""
    return f"id#{prefix[:ID_PREFIX]}"


def make_finding_key(finding: str) -> Key:
    return Key(make_id_partition(finding), f"{finding}#finding")


def make_incident_key(incident: str) -> Key:
    return Key(make_id_partition(incident), f"{incident}#incident")


def make_cluster_key(cluster: str) -> Key:
    return Key(CLUSTERS, cluster)


def make_lease_key(cluster: str) -> Key:
    return Key(f"cluster#{cluster}", "desk")


def make_outgoing_key(cluster: str) -> Key:
    return Key(f"cluster#{cluster}", "outgoing")


def make_heartbeat_key(cluster: str, shard: int | str, *, inventory: bool) -> Key:
    return Key(f"cluster#{cluster}", f"{'roll-call' if inventory else 'heartbeat'}#{shard}")


def compute_slot(number: int, bits: int = _SLOT_BITS) -> str:
    """The low bits first. Among a power of two of shards, each then owns one range of the index."""
    return UNHEALTHY_SLOT + "".join(str(number >> bit & 1) for bit in range(min(bits, _SLOT_BITS)))


def format_sortable(time: datetime) -> str:
    return time.astimezone(UTC).isoformat(timespec="microseconds")


def locate_item(item: Stored, retention: timedelta) -> tuple[Key, Json]:
    """An item's key, and the attributes that index it and let it expire."""
    match item:
        case FindingState():
            return make_finding_key(item.id), _record_attributes(item, retention)
        case IncidentState():
            expiry = None if item.opened_at or not item.log else item.log[-1].at + retention
            return make_incident_key(item.id), _due(item.cluster, item.due) | _expiry(expiry)
        case Outgoing(notice=notice):
            return make_outgoing_key(notice.cluster), _due(notice.cluster, notice.created_at)
        case StoredHeartbeat(heartbeat=beat):
            key = make_heartbeat_key(beat.cluster, beat.shard, inventory=beat.present is not None)
            return key, _expiry(beat.observed_at + _LONGEST_IN_A_QUEUE)
        case Silence():
            return Key(SILENCES, item.id), _expiry(item.until + _LONGEST_IN_A_QUEUE)
        case ClusterState():
            return make_cluster_key(item.name), {}
        case Lease():
            return make_lease_key(item.cluster), {}
        case RateLimitLog():
            return RATE_LIMIT_LOG, {}
    raise TypeError(f"The table has no place for a {type(item).__name__}")


def _record_attributes(record: FindingState, retention: timedelta) -> Json:
    attributes = _due(record.cluster, record.due)
    if record.finding:
        closed = format_sortable(record.closed_at) if record.closed_at else OPEN
        attributes |= {"memberOf": record.finding.incident, "foundIn": record.cluster, "closedAt": closed}
        attributes["facets"] = _facets(record.current)
    if record.is_watched:
        attributes |= {"watchedIn": record.cluster, "slot": compute_slot(zlib.crc32(record.uid.encode()))}
        attributes |= {"uid": record.uid, "kind": record.kind, "digest": record.digest or ""}
    elif record.is_failing and record.current.category is Category.PIPELINE:
        attributes |= {"watchedIn": record.cluster, "slot": PIPELINE_SLOT}
    elif record.observations and not record.is_open:
        attributes |= _expiry((record.closed_at or record.latest.at) + retention)
    return attributes


def _facets(finding: Finding) -> str:
    """Enough for a search to pass over most findings without reading them."""
    return "\n".join([finding.severity, finding.category, finding.rule, finding.resource.name])


def _due(cluster: str, due: datetime | None) -> Json:
    return {"dueIn": cluster, "dueAt": due.timestamp()} if due else {}


def _expiry(time: datetime | None) -> Json:
    return {"expiresAt": int(time.timestamp())} if time else {}


def _key_schema(index: TableIndex) -> list[Json]:
    return [
        {"AttributeName": index.hash, "KeyType": "HASH"},
        {"AttributeName": index.range, "KeyType": "RANGE"},
    ]


# In the form that CreateTable takes. A test holds `template.yaml` to it.
DEFINITION: dict[str, Any] = {
    "BillingMode": "PAY_PER_REQUEST",
    "KeySchema": _key_schema(PRIMARY),
    "AttributeDefinitions": [
        {"AttributeName": name, "AttributeType": "N" if name == DUE.range else "S"}
        for name in dict.fromkeys(name for index in (PRIMARY, *INDEXES) for name in (index.hash, index.range))
    ],
    "GlobalSecondaryIndexes": [
        {
            "IndexName": index.name,
            "KeySchema": _key_schema(index),
            "Projection": {"ProjectionType": "INCLUDE", "NonKeyAttributes": list(index.projected)}
            if index.projected
            else {"ProjectionType": "KEYS_ONLY"},
        }
        for index in INDEXES
    ],
}
