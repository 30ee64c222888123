"""What every decision about a cluster's notifications depends on, besides its findings and incidents."""

from dataclasses import dataclass
from datetime import datetime

from crosscheck.config.timings import Timings
from crosscheck.incidents.lifecycle import derive_status, is_flapping
from crosscheck.model.finding import Severity
from crosscheck.model.history import Status
from crosscheck.model.silence import Silence
from crosscheck.model.stored import CANARY_CLUSTER, ClusterState, FindingState


@dataclass(frozen=True)
class NotifyContext:
    """It is read once for each run, so that all of the run's decisions agree.

    Attributes:
        cluster_state: None for the canary, which has no forwarder.
        ended_silences: Those that have ended since the last run.
        ends_first_sync: The cluster's first sync is over, and this run must send its digest.
    """

    cluster: str
    now: datetime
    timings: Timings
    cluster_state: ClusterState | None
    silences: list[Silence]
    ended_silences: list[Silence]
    ends_first_sync: bool

    @property
    def needs_full_review(self) -> bool:
        """Something that held findings back is over, so those that are not due need a review too."""
        return self.ends_first_sync or bool(self.ended_silences)

    def get_status(self, state: FindingState) -> Status:
        return derive_status(state, self.cluster_state, self.now)

    def is_awaiting_first_sync(self, state: FindingState) -> bool:
        if not state.initial or self.cluster_state is None:
            return False
        return self.cluster_state.retired or not (self.cluster_state.synced or self.ends_first_sync)

    def needs_review(self, state: FindingState) -> bool:
        """It is due, or what held it back is over. An index may still list one that is neither."""
        if state.due and state.due <= self.now:
            return True
        return state.is_open and (state.initial or self.has_outlasted_silence(state))

    def is_firing(self, state: FindingState) -> bool:
        """It is worth a notification, and has waited long enough."""
        return (
            state.is_open
            and state.current.severity is not Severity.INFO
            and self.now >= state.fires_at
            and not self.is_awaiting_first_sync(state)
            and (state.is_failing or self._is_between_flaps(state))
        )

    def is_firing_unsilenced(self, state: FindingState) -> bool:
        return self.is_firing(state) and not self.find_silence(state)

    def find_silence(self, state: FindingState) -> Silence | None:
        """The one that will last longest. None covers a canary, which would then prove nothing."""
        if state.cluster == CANARY_CLUSTER or state.finding is None:
            return None
        covering = (one for one in self.silences if one.is_active(self.now) and one.covers(state.finding))
        return max(covering, key=lambda silence: silence.until, default=None)

    def has_outlasted_silence(self, state: FindingState) -> bool:
        return any(one.covers(state.current) and state.since <= one.until for one in self.ended_silences)

    def _is_between_flaps(self, state: FindingState) -> bool:
        return self.get_status(state) is Status.RECOVERING and is_flapping(state, self.timings)
