"""A test finding that takes the whole path from the ingest queue to the inbox, and is mailed once."""

from datetime import datetime
from typing import Literal

from crosscheck.incidents.coverage_gaps import API_VERSION, make_canary
from crosscheck.model.messages import Report
from crosscheck.model.resource import Resource
from crosscheck.model.snapshot import Snapshot
from crosscheck.model.stored import CANARY_CLUSTER, make_stamp
from crosscheck.store.table import Table

Progress = Literal["queued", "stored", "held", "published"]


def make_canary_report(token: str, now: datetime) -> Report:
    subject = {"apiVersion": API_VERSION, "kind": "Canary", "metadata": {"name": token}}
    snapshot = Snapshot(cluster=CANARY_CLUSTER, observed_at=now, objects=[subject])
    return Report(cluster=CANARY_CLUSTER, stamp=make_stamp(now), snapshot=snapshot)


def check_canary(table: Table, token: str) -> Progress:
    """`held` is by the cap on mail, which holds for a canary too."""
    now = table.now()
    finding = make_canary(Resource(make_canary_report(token, now).snapshot.objects[0]).name, now)
    case = next(table.get_incidents([finding.incident]), None)
    if case and (case.mails or case.overflowed):
        return "published" if case.mails else "held"
    return "stored" if table.get_finding(finding.id) else "queued"
