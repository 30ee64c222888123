"""Stores what a forwarder's message says. It calls no cloud and tells nobody: that is for `notify`."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial

from crosscheck.aws.wakeups import Wakeups
from crosscheck.config import Config
from crosscheck.diagnosis.diagnose import diagnose
from crosscheck.incidents import coverage_gaps
from crosscheck.incidents.lifecycle import Sighting, add_observation, find_next_due, is_cleared_by, reschedule
from crosscheck.incidents.sizes import measure_size
from crosscheck.model.base import CrosscheckError
from crosscheck.model.creation import is_stuck_create
from crosscheck.model.finding import Category, Finding
from crosscheck.model.messages import Heartbeat, Message, Report
from crosscheck.model.resource import Resource
from crosscheck.model.roles import Role
from crosscheck.model.snapshot import Snapshot
from crosscheck.model.stored import (
    CANARY_CLUSTER,
    FindingState,
    ObservationSource,
    StoredHeartbeat,
    make_finding_id,
    make_stamp,
)
from crosscheck.store.table import Table

_MAX_AHEAD = timedelta(days=1)
_MAX_DIGEST = 128
_MAX_KEPT = 350_000
_LEFT_OUT = "The forwarder is no longer allowed to read its kind."


@dataclass(frozen=True)
class Ingest:
    table: Table
    wakeups: Wakeups
    config: Config

    def accept(self, message: Message) -> None:
        """Safe to repeat from any point, which is how SQS mends a failure."""
        now = self.table.now()
        if message.stamp > make_stamp(now + _MAX_AHEAD):  # it would outrank all that comes until then
            raise CrosscheckError(f"The stamp is over a day ahead. Set the clock in {message.cluster}.")
        if message.cluster == CANARY_CLUSTER:
            turns = [self._canary(message, now)]
        elif isinstance(message, Report):
            turns = list(self._report(message, now))
        else:
            turns = list(self._heartbeat(message, now))
        stored_at = self.table.now()
        self.wakeups.send(message.cluster, *(turn - stored_at for turn in turns))

    def _report(self, report: Report, now: datetime) -> Iterator[datetime]:
        name, timings = report.cluster, self.config.timings
        cluster = self.table.update(coverage_gaps.register_cluster(name, now, timings), lambda known: known)
        initial = report.initial and (cluster.retired or not cluster.synced)
        at = min(report.snapshot.observed_at, now)
        findings = self._diagnosed(report.snapshot, name)
        later: list[Heartbeat] = []
        if report.stamp < cluster.stamp:
            later = self.table.list_heartbeats(name)
            if any(finding.category is Category.CREATE_UNCONFIRMED for finding in findings.values()):
                later += self.table.list_heartbeats(name, inventories=True)

        def merge(record: FindingState, sighting: Sighting) -> FindingState:
            if initial and sighting.finding and not record.is_open:
                record = record.replace(initial=True)
            record = add_observation(record, sighting)
            for heartbeat in sorted(later, key=lambda heartbeat: heartbeat.stamp):
                record = self._cleared(record, heartbeat, now)
            return record

        subjects = list(_subjects(report.snapshot))
        known = {
            one.uid: one
            for one in self.table.get_findings(make_finding_id(name, one.uid) for one, _ in subjects)
        }
        for subject, text in subjects:
            finding, digest = findings.get(subject.uid), report.digests.get(subject.uid)
            sighting = Sighting(report.stamp, at, finding, digest and digest[:_MAX_DIGEST], text=text)
            record = known.get(subject.uid) or FindingState(
                cluster=name, uid=subject.uid, kind=subject.group_kind
            )
            yield from self._store(record, partial(merge, sighting=sighting), now)
        if initial and cluster.last_heartbeat:
            yield now + timings.group_wait

    def _heartbeat(self, heartbeat: Heartbeat, now: datetime) -> Iterator[datetime]:
        name, timings = heartbeat.cluster, self.config.timings
        self._keep(heartbeat.model_copy(update={"present": None}))
        if heartbeat.present is not None:
            self._keep(heartbeat)
        unlisted, unreported = compare(self.table, heartbeat)
        cluster = self.table.update(
            coverage_gaps.register_cluster(name, now, timings),
            lambda cluster: coverage_gaps.apply_heartbeat(cluster, heartbeat, unreported, now, timings),
        )
        for record in self.table.get_findings(unlisted):
            if is_cleared_by(record, heartbeat):
                yield from self._store(record, lambda record: self._cleared(record, heartbeat, now), now)
        if not cluster.synced:
            yield now + timings.group_wait

    def _canary(self, message: Message, now: datetime) -> datetime:
        """It leaves no record of a cluster, which would go silent."""
        if not isinstance(message, Report) or len(message.snapshot.objects) != 1:
            raise CrosscheckError(f"The name {CANARY_CLUSTER} is kept for `crosscheck doctor`.")
        finding = coverage_gaps.make_canary(Resource(message.snapshot.objects[0]).name, now)
        blank = FindingState(cluster=CANARY_CLUSTER, uid=finding.uid, kind="", due=now)
        sighting = Sighting(message.stamp, now, finding)
        self.table.update(
            blank, lambda old: reschedule(old, add_observation(old, sighting), now, self.config.timings)
        )
        return now + timedelta(seconds=1)  # by when the index has caught up

    def _store(
        self, read: FindingState, change: Callable[[FindingState], FindingState], now: datetime
    ) -> Iterator[datetime]:
        """Gives the time for a wake-up, also when nothing changed: the last try may have sent none."""
        timings = self.config.timings
        record = self.table.revise(read, lambda before: reschedule(before, change(before), now, timings))
        turn = find_next_due(record, now, timings)
        if record.due and record.due <= turn:
            yield turn

    def _keep(self, heartbeat: Heartbeat) -> None:
        if measure_size(heartbeat) <= _MAX_KEPT:
            self.table.update(
                StoredHeartbeat(heartbeat=heartbeat),
                lambda kept: (
                    kept.replace(heartbeat=heartbeat) if kept.heartbeat.stamp < heartbeat.stamp else kept
                ),
            )

    def _cleared(self, record: FindingState, heartbeat: Heartbeat, now: datetime) -> FindingState:
        if not is_cleared_by(record, heartbeat):
            return record
        sighting = Sighting(
            heartbeat.stamp, min(heartbeat.observed_at, now), source=ObservationSource.HEARTBEAT
        )
        if record.kind in heartbeat.left_out:  # nothing will ever say whether it has recovered
            return add_observation(
                record, sighting._replace(source=ObservationSource.DISMISSAL, text=_LEFT_OUT)
            )
        vanished = is_stuck_create(record) and record.uid not in (heartbeat.present or ())
        return add_observation(
            record, sighting._replace(finding=self._leak(record, heartbeat) if vanished else None)
        )

    def _leak(self, record: FindingState, heartbeat: Heartbeat) -> Finding | None:
        """What the forwarder would have reported, had it seen the deletion."""
        if record.finding is None or (inquiry := record.finding.lookup_request) is None:
            summary = "It was deleted with its create unconfirmed, and may have left an external object."
            return record.current.model_copy(update={"category": Category.ORPHANED, "summary": summary})
        context = [inquiry.provider_config] if inquiry.provider_config else []
        snapshot = Snapshot(
            observed_at=heartbeat.observed_at, objects=context, subjects=[], deleted=[inquiry.resource]
        )
        leak = self._diagnosed(snapshot, record.cluster).get(record.uid)
        if leak is None or leak.lookup_request is None:
            return leak
        # The old inquiry has what the rest of the cluster said of the account.
        known = inquiry.model_copy(update={"question": leak.lookup_request.question})
        return leak.model_copy(update={"lookup_request": known, "team": record.finding.team})

    def _diagnosed(self, snapshot: Snapshot, cluster: str) -> dict[str, Finding]:
        """The cluster and the context are the ones that the sender was checked for, not the Snapshot's."""
        snapshot = snapshot.model_copy(
            update={"cluster": cluster, "context": self.config.get_context(cluster)}
        )
        return {finding.uid: finding for finding in diagnose(snapshot, snapshot.observed_at, self.config)}


def compare(table: Table, heartbeat: Heartbeat) -> tuple[list[str], list[str]]:
    """The ids of suspects that a heartbeat leaves out, and the uids that it lists and the table lacks."""
    suspects = list(table.list_unhealthy(heartbeat))
    unlisted = [
        one.id for one in suspects if one.uid not in heartbeat.unhealthy and heartbeat.can_see(one.kind)
    ]
    known = {one.uid: one.digest for one in suspects}
    differing = [uid for uid, digest in heartbeat.unhealthy.items() if known.get(uid) != digest[:_MAX_DIGEST]]
    records = table.get_findings(make_finding_id(heartbeat.cluster, uid) for uid in differing)
    newer = {record.uid for record in records if record.latest.stamp >= heartbeat.stamp}
    return unlisted, [uid for uid in differing if uid not in newer]


def _subjects(snapshot: Snapshot) -> Iterator[tuple[Resource, str]]:
    """Each object that the report speaks for, with what its timeline says if it has no finding."""
    judged = None if snapshot.subjects is None else set(snapshot.subjects)
    for resource in map(Resource, snapshot.objects):
        if resource.role is not Role.EVENT and (judged is None or resource.key in judged):
            yield resource, ""
    for resource in map(Resource, snapshot.deleted):
        yield resource, "It was deleted."
