"""Each minute: reports what cannot be seen, and wakes `notify` for whatever is overdue."""

from dataclasses import dataclass
from datetime import timedelta
from functools import partial

from crosscheck.aws.wakeups import Wakeups
from crosscheck.config import Config
from crosscheck.incidents.coverage_gaps import blind_spots
from crosscheck.incidents.lifecycle import Sighting, next_stamp, next_turn, rescheduled, sighted
from crosscheck.model.finding import Finding
from crosscheck.model.invocation import DEFAULT_STACK
from crosscheck.model.stored import CANARY_CLUSTER, ClusterRecord, Record
from crosscheck.pipeline.situation import has_work, situation_in
from crosscheck.store.table import Table


@dataclass(frozen=True)
class Sweeper:
    table: Table
    wakeups: Wakeups
    config: Config
    stack: str = DEFAULT_STACK

    def sweep(self) -> None:
        """A cluster that fails holds up no other, and fails the sweep at its end."""
        failures = []
        clusters: dict[str, ClusterRecord | None] = {one.name: one for one in self.table.clusters()}
        for name, cluster in (clusters | {CANARY_CLUSTER: None}).items():
            try:
                if cluster:
                    self._report_blind_spots(cluster)
                if has_work(self.table, name, situation_in(self.table, name, self.config.timings)):
                    self.wakeups.send(name, timedelta())
            except Exception as error:
                error.add_note(f"while sweeping {name}")
                failures.append(error)
        if failures:
            raise ExceptionGroup("The sweep could not finish every cluster", failures)

    def _report_blind_spots(self, cluster: ClusterRecord) -> None:
        """Writes only what has changed, so a quiet minute costs a few small reads."""
        now, timings = self.table.now(), self.config.timings
        spots = {finding.id: finding for finding in blind_spots(cluster, now, self.config, self.stack)}
        known = self.table.blind_spots(cluster.name)
        begun = [Record(cluster=cluster.name, uid=spots[key].uid, kind="") for key in spots.keys() - known]
        records = [
            self.table.update(record, partial(self._seen, finding=spots.get(record.id)))
            for record in [*begun, *self.table.records(known - spots.keys())]
        ]
        self.wakeups.send(cluster.name, *(next_turn(record, now, timings) - now for record in records))

    def _seen(self, record: Record, finding: Finding | None) -> Record:
        if record.is_failing == bool(finding):
            return record
        now = self.table.now()
        sighting = Sighting(next_stamp(record, now), now, finding, text="It can be seen again.")
        return rescheduled(record, sighted(record, sighting), now, self.config.timings)
