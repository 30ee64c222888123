"""Each minute: reports what cannot be seen, and wakes `notify` for whatever is overdue."""

from dataclasses import dataclass
from datetime import timedelta
from functools import partial

from crosscheck.aws.wakeups import Wakeups
from crosscheck.config import Config
from crosscheck.incidents.coverage_gaps import report_coverage_gaps
from crosscheck.incidents.lifecycle import add_observation, find_next_due, make_next_stamp, reschedule
from crosscheck.model.finding import Finding
from crosscheck.model.invocation import DEFAULT_STACK
from crosscheck.model.stored import CANARY_CLUSTER, ClusterState, FindingState, Observation
from crosscheck.pipeline.load import has_work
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
                    self._report_coverage_gaps(cluster)
                if has_work(self.table, name, self.config.timings):
                    self.wakeups.send(name, timedelta())
            except Exception as error:
                error.add_note(f"while sweeping {name}")
                failures.append(error)
        if failures:
            raise ExceptionGroup("The sweep could not finish every cluster", failures)

    def _report_coverage_gaps(self, cluster: ClusterState) -> None:
        """Writes only what has changed, so a quiet minute costs a few small reads."""
        now, timings = self.table.now(), self.config.timings
        gaps = {one.id: one for one in report_coverage_gaps(cluster, now, self.config, self.stack)}
        known = self.table.list_coverage_gaps(cluster.name)
        begun = [
            FindingState(cluster=cluster.name, uid=gaps[key].uid, kind="") for key in gaps.keys() - known
        ]
        changed = [*begun, *self.table.get_findings(known - gaps.keys())]
        states = [self.table.update(one, partial(self._observe, finding=gaps.get(one.id))) for one in changed]
        self.wakeups.send(cluster.name, *(find_next_due(state, now, timings) - now for state in states))

    def _observe(self, state: FindingState, finding: Finding | None) -> FindingState:
        if state.is_failing == bool(finding):
            return state
        now = self.table.now()
        seen = Observation(stamp=make_next_stamp(state, now), at=now, text="It can be seen again.")
        return reschedule(state, add_observation(state, seen, finding), now, self.config.timings)
