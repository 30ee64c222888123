"""A test finding that takes the whole path from the ingest queue to the inbox, and is mailed once."""

from datetime import datetime
from typing import Literal

from crosscheck.incidents.coverage_gaps import API_VERSION, canary
from crosscheck.model.messages import Report
from crosscheck.model.resource import Resource
from crosscheck.model.snapshot import Snapshot
from crosscheck.model.stored import CANARY_CLUSTER, stamp_of
from crosscheck.store.table import Table

Progress = Literal["queued", "stored", "held", "published"]


def canary_report(token: str, now: datetime) -> Report:
    subject = {"apiVersion": API_VERSION, "kind": "Canary", "metadata": {"name": token}}
    snapshot = Snapshot(cluster=CANARY_CLUSTER, observed_at=now, objects=[subject])
    return Report(cluster=CANARY_CLUSTER, stamp=stamp_of(now), snapshot=snapshot)


def canary_progress(table: Table, token: str) -> Progress:
    """`held` is by the cap on mail, which holds for a canary too."""
    now = table.now()
    finding = canary(Resource(canary_report(token, now).snapshot.objects[0]).name, now)
    case = next(table.cases([finding.incident]), None)
    if case and (case.mails or case.overflowed):
        return "published" if case.mails else "held"
    return "stored" if table.record(finding.id) else "queued"
