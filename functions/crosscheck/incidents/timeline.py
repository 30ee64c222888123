"""Tells the story of a finding or an incident from what its records and cases hold."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime

from crosscheck.incidents.lifecycle import derive_status, find_gap_start
from crosscheck.model.history import EntryType, Status, TimelineEntry, TrackedFinding
from crosscheck.model.stored import ClusterState, FindingState, IncidentState, Observation, ObservationSource

# An incident is in the first of these states that any of its findings is in.
_PRECEDENCE = (
    Status.OPEN,
    Status.WAITING,
    Status.STALE,
    Status.RECOVERING,
    Status.RESOLVED,
    Status.DISMISSED,
)
_ENDINGS = {
    ObservationSource.REPORT: (EntryType.RECOVERED, "The forwarder reported it healthy."),
    ObservationSource.HEARTBEAT: (EntryType.RECOVERED, "The forwarder's heartbeat no longer lists it."),
    ObservationSource.LOOKUP: (EntryType.RECOVERED, ""),
    ObservationSource.DISMISSAL: (EntryType.DISMISSED, ""),
}
_NAMED = 3


def list_own_entries(
    record: FindingState, cluster: ClusterState | None, now: datetime
) -> list[TimelineEntry]:
    """What happened to the object itself."""
    moments = [*_observed(record), *record.log]
    state = derive_status(record, cluster, now)
    if state is Status.WAITING:
        text = f"In its grace period until {record.fires_at:%H:%M:%S} UTC."
        moments.append(TimelineEntry(at=record.latest.at, what=EntryType.HELD, text=text))
    elif state is Status.STALE and (since := find_gap_start(record, cluster, now)):
        moments.append(
            TimelineEntry(at=since, what=EntryType.STALE, text="Its cluster or its kind cannot be seen.")
        )
    elif state is Status.RESOLVED and record.is_open:
        moments.append(resolution_of(record))
    return moments


def resolution_of(record: FindingState) -> TimelineEntry:
    at = record.resolves_at or record.latest.at
    return TimelineEntry(
        at=at, what=EntryType.RESOLVED, text=f"It has not failed since {record.latest.at:%H:%M:%S} UTC."
    )


def build_timeline(
    record: FindingState, cases: Iterable[IncidentState], cluster: ClusterState | None, now: datetime
) -> list[TimelineEntry]:
    """The same, with what people were told of its incidents since it first failed."""
    told = (moment for case in cases for moment in case.log if moment.at >= (record.first_seen or now))
    return sort_by_time([*list_own_entries(record, cluster, now), *told])


def merge_timelines(members: Sequence[TrackedFinding], case: IncidentState | None) -> list[TimelineEntry]:
    """One line for what happened to many members within a minute, so that a storm stays readable."""
    alike: defaultdict[tuple[datetime, EntryType], list[tuple[str, TimelineEntry]]] = defaultdict(list)
    for member in members:
        for moment in member.timeline:
            alike[moment.at.replace(second=0, microsecond=0), moment.what].append(
                (str(member.finding.resource), moment)
            )
    return sort_by_time(
        [*(line for same in alike.values() for line in _joined(same)), *(case.log if case else [])]
    )


def merge_statuses(members: Iterable[TrackedFinding]) -> Status:
    return min((member.state for member in members), key=_PRECEDENCE.index)


def sort_by_time(moments: Iterable[TimelineEntry]) -> list[TimelineEntry]:
    return sorted(moments, key=lambda moment: moment.at)


def _observed(record: FindingState) -> Iterator[TimelineEntry]:
    resolutions = [moment.at for moment in record.log if moment.what is EntryType.RESOLVED]
    failure: Observation | None = None
    ending: Observation | None = None
    for seen in record.observations:
        if seen.incident and not failure:
            yield TimelineEntry(at=seen.at, what=_beginning(seen, ending, resolutions), text=seen.text)
        elif seen.incident and failure and (seen.incident, seen.text) != (failure.incident, failure.text):
            yield TimelineEntry(at=seen.at, what=EntryType.CHANGED, text=seen.text)
        elif not seen.incident and (failure or seen.source is ObservationSource.DISMISSAL):
            what, usual = _ENDINGS[seen.source]
            yield TimelineEntry(at=seen.at, what=what, text=seen.text or usual)
            ending = seen
        failure = seen if seen.incident else None


def _beginning(seen: Observation, ending: Observation | None, resolutions: Sequence[datetime]) -> EntryType:
    if ending is None:
        return EntryType.OPENED
    was_closed = ending.source is ObservationSource.DISMISSAL or any(
        ending.at <= at <= seen.at for at in resolutions
    )
    return EntryType.REOPENED if was_closed else EntryType.RELAPSED


def _joined(same: Sequence[tuple[str, TimelineEntry]]) -> list[TimelineEntry]:
    names = {name for name, _ in same}
    if len(names) <= _NAMED:
        return [moment.model_copy(update={"text": f"{name}: {moment.text}"}) for name, moment in same]
    name, first = min(same, key=lambda pair: pair[1].at)
    return [first.model_copy(update={"text": f"{len(names)} objects, such as {name}: {first.text}"})]
