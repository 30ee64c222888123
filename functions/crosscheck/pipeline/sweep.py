"""Each minute: reports what cannot be seen, and wakes `notify` for whatever is overdue."""

from dataclasses import dataclass
from datetime import timedelta
from functools import partial

from crosscheck.aws.wakeups import Wakeups
from crosscheck.config import Config
from crosscheck.incidents.coverage_gaps import report_coverage_gaps
from crosscheck.incidents.lifecycle import (
    Sighting,
    add_observation,
    find_next_due,
    make_next_stamp,
    reschedule,
)
from crosscheck.model.finding import Finding
from crosscheck.model.invocation import DEFAULT_STACK
from crosscheck.model.stored import CANARY_CLUSTER, ClusterState, FindingState
from crosscheck.pipeline.load import has_work, load_context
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
        clusters: dict[str, ClusterState | None] = {one.name: one for one in self.table.list_clusters()}
        for name, cluster in (clusters | {CANARY_CLUSTER: None}).items():
            try:
                if cluster:
                    self._report_blind_spots(cluster)
                if has_work(self.table, name, load_context(self.table, name, self.config.timings)):
                    self.wakeups.send(name, timedelta())
            except Exception as error:
                error.add_note(f"while sweeping {name}")
                failures.append(error)
        if failures:
            raise ExceptionGroup("The sweep could not finish every cluster", failures)

    def _report_blind_spots(self, cluster: ClusterState) -> None:
        """Writes only what has changed, so a quiet minute costs a few small reads."""
        now, timings = self.table.now(), self.config.timings
        spots = {
            finding.id: finding for finding in report_coverage_gaps(cluster, now, self.config, self.stack)
        }
        known = self.table.list_coverage_gaps(cluster.name)
        begun = [
            FindingState(cluster=cluster.name, uid=spots[key].uid, kind="") for key in spots.keys() - known
        ]
        records = [
            self.table.update(record, partial(self._seen, finding=spots.get(record.id)))
            for record in [*begun, *self.table.get_findings(known - spots.keys())]
        ]
        self.wakeups.send(cluster.name, *(find_next_due(record, now, timings) - now for record in records))

    def _seen(self, record: FindingState, finding: Finding | None) -> FindingState:
        if record.is_failing == bool(finding):
            return record
        now = self.table.now()
        sighting = Sighting(make_next_stamp(record, now), now, finding, text="It can be seen again.")
        return reschedule(record, add_observation(record, sighting), now, self.config.timings)
