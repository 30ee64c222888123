"""The life of one finding, as a function of what has been observed.

A record keeps its observations in the order of their stamps, and all else follows from that list. So
a message that comes late, or twice, leaves the record as it would have been. Grace counts in the
cluster's time, because a problem is as old as it is. The group wait and the hold-down count from
arrival, because they wait for messages.
"""

from datetime import datetime, timedelta
from itertools import pairwise
from typing import NamedTuple

from crosscheck.config.timings import LONGEST_WAIT, Timings
from crosscheck.incidents.sizes import shrink_finding
from crosscheck.model.creation import is_stuck_create
from crosscheck.model.finding import MAX_SUMMARY, Category, Finding, Severity
from crosscheck.model.history import Status
from crosscheck.model.messages import Heartbeat
from crosscheck.model.resource import NEVER, Resource
from crosscheck.model.stored import (
    CANARY_CLUSTER,
    ClusterState,
    FindingState,
    Observation,
    ObservationSource,
    make_stamp,
)

MAX_OBSERVATIONS = 30
_MAX_LEFT = 20
# An object may show its trouble in these alone, so to a forwarder that starts without them it looks well.
_WITNESSES = ("Event", "Pod", "ProviderRevision.pkg.crossplane.io", "FunctionRevision.pkg.crossplane.io")
# These change with every write to an object, and change no advice.
_INCIDENTAL: dict[str, object] = {
    "since": True,
    "message": True,
    "details": True,
    "lookup_request": {
        "resource": {"metadata": {"resourceVersion"}},
        "provider_config": {"metadata", "status"},
    },
}


class Sighting(NamedTuple):
    """What one message says of one subject. Without a finding it is not failing."""

    stamp: int
    at: datetime
    finding: Finding | None = None
    digest: str | None = None
    source: ObservationSource = ObservationSource.REPORT
    text: str = ""


def add_observation(record: FindingState, sighting: Sighting) -> FindingState:
    """The record with one more observation. `reschedule` must follow before it is stored."""
    stamp, finding = sighting.stamp, sighting.finding
    if any(seen.stamp == stamp for seen in record.observations):
        return record
    known = record.observations
    if sighting.source is ObservationSource.REPORT and all(
        seen.stamp < stamp for seen in known if _is_firm(seen)
    ):
        # What later heartbeats implied, they implied of an older state. The caller applies them again.
        known = [seen for seen in known if seen.stamp < stamp]
    observation = Observation(stamp=stamp, at=sighting.at, source=sighting.source, text=sighting.text)
    if finding:
        text = f"{finding.rule} ({finding.severity}): {finding.summary}"
        cause = {"incident": finding.incident, "since": min(finding.since, sighting.at), "text": text}
        observation = observation.model_copy(update=cause)
        record = record.replace(first_seen=min(record.first_seen or sighting.at, sighting.at))
        if all(seen.stamp < stamp for seen in known if seen.incident):
            record = record.replace(finding=shrink_finding(finding))
    if all(seen.stamp < stamp for seen in known):
        record = record.replace(digest=sighting.digest)
    return record.replace(observations=_compacted(sorted([*known, observation], key=lambda seen: seen.stamp)))


def reschedule(before: FindingState, after: FindingState, now: datetime, timings: Timings) -> FindingState:
    """Draws the consequences of new observations, and marks the record as due if `notify` should look."""
    if after.finding is None or after == before:
        return after
    changed = before.finding is None or not _is_same_problem(before.finding, after.finding)
    after = _aged(
        before, after.replace(verified=None, left=_left(before, after)) if changed else after, timings
    )
    if after.is_failing:
        advised = None if before.closed_at else after.verified  # what held last time proves nothing now
        after = after.replace(resolves_at=None, closed_at=None, verified=advised)
    elif before.is_failing or before.finding is None:
        after = after.replace(resolves_at=now + timings.hold_down)
    # Late reports may show that it flaps, and leave it as healthy as it was.
    now_flaps = is_flapping(after, timings) and not is_flapping(before, timings)
    if after.closed_at or not (changed or now_flaps or after.is_failing != before.is_failing):
        return after
    due = (
        now + timings.first_sync if after.initial and after.is_failing else find_next_due(after, now, timings)
    )
    if after.left or now_flaps:
        due = min(due, now + timings.group_wait)
    # Never later than it was: an object that changes faster than the group wait must get its turn.
    return after.replace(due=min(due, before.due or due))


def find_next_due(record: FindingState, now: datetime, timings: Timings) -> datetime:
    """When a change that arrives now could first lead to a mail."""
    return record.resolves_at or max(record.fires_at, now + timings.group_wait)


def force_resolve(record: FindingState, source: ObservationSource, text: str, now: datetime) -> FindingState:
    """Ends a finding at once, on other grounds than the cluster's word."""
    if not record.is_open or record.latest.source is source:
        return record
    sighting = Sighting(make_next_stamp(record, now), now, source=source, text=text[:MAX_SUMMARY])
    return add_observation(record, sighting).replace(resolves_at=now, due=now)


def make_next_stamp(record: FindingState, now: datetime) -> int:
    return max([make_stamp(now), *(seen.stamp + 1 for seen in record.observations)])


def is_cleared_by(record: FindingState, heartbeat: Heartbeat) -> bool:
    """A heartbeat clears only older state, and only if it can see all that the finding may rest on.

    A stuck create that is no longer listed was mended or deleted, and the second may be a leak. Only a
    heartbeat that names all that is present can say which.
    """
    return (
        record.is_watched
        and record.latest.stamp < heartbeat.stamp
        and heartbeat.covers(record.uid)
        and all(map(heartbeat.can_see, _kinds_behind(record)))
        and record.uid not in heartbeat.unhealthy
        and (heartbeat.present is not None or not is_stuck_create(record))
    )


def get_attempt_time(finding: Finding) -> datetime | None:
    pending = Resource(finding.lookup_request.resource).create_pending if finding.lookup_request else NEVER
    return pending if pending > NEVER else None


def is_flapping(record: FindingState, timings: Timings) -> bool:
    """It keeps coming back, and has done so past its grace, however healthy it looks just now."""
    spell = get_episode(record, timings)
    relapses = [after for before, after in pairwise(spell) if after.incident and not before.incident]
    return bool(relapses) and relapses[-1].at >= record.fires_at


def get_episode(record: FindingState, timings: Timings) -> list[Observation]:
    """The observations since it last began to fail. A recovery shorter than the hold-down ends nothing."""
    start, recovered = None, NEVER
    for place, seen in enumerate(record.observations):
        was_failing = place > 0 and record.observations[place - 1].incident
        if was_failing and not seen.incident:
            recovered = seen.at
        elif (
            seen.incident and not was_failing and (start is None or seen.at - recovered >= timings.hold_down)
        ):
            start = place
    return [] if start is None else record.observations[start:]


def find_gap_start(record: FindingState, cluster: ClusterState | None, now: datetime) -> datetime | None:
    """Since when its cluster or kind cannot be seen. What is no longer in the cluster needs no seeing."""
    if cluster is None or not record.is_in_cluster:
        return None
    names = (record.kind, f"*.{record.kind.partition('.')[2]}")
    times = [cluster.unreadable[name].since for name in names if name in cluster.unreadable]
    return min([*times, cluster.last_heard] if now >= cluster.silent_at else times, default=None)


def derive_status(record: FindingState, cluster: ClusterState | None, now: datetime) -> Status:
    if record.latest.source is ObservationSource.DISMISSAL:
        return Status.DISMISSED
    if record.closed_at:
        return Status.RESOLVED
    blind = find_gap_start(record, cluster, now)
    if blind and (record.resolves_at is None or blind < record.resolves_at):
        return Status.STALE
    if record.resolves_at:
        return Status.RECOVERING if now < record.resolves_at else Status.RESOLVED
    return Status.WAITING if now < record.fires_at else Status.OPEN


def _aged(before: FindingState, record: FindingState, timings: Timings) -> FindingState:
    """Sets its age and the end of its grace. Each new cause gets a grace of its own."""
    failures = [seen for seen in get_episode(record, timings) if seen.since]
    if not failures:  # so long ago that the observations are gone
        return record
    since = min(seen.since for seen in failures if seen.since)
    if before.is_open and not any(
        seen.incident and seen.stamp < failures[0].stamp for seen in record.observations
    ):
        since = min(since, before.since)  # the spell may be older than the oldest observation that is kept
    record = record.replace(since=since)
    finding = record.current
    began = next((seen.at for seen in failures if seen.incident == finding.incident), since)
    if finding.category is Category.CREATE_UNCONFIRMED and record.finding:
        attempt = min(get_attempt_time(record.finding) or since, failures[-1].at)
        return record.replace(fires_at=min(attempt + timings.create_age, began + LONGEST_WAIT))
    start = since if failures[0].incident == finding.incident else began
    return record.replace(fires_at=start + _grace(record, timings))


def _grace(record: FindingState, timings: Timings) -> timedelta:
    if record.initial or record.cluster == CANARY_CLUSTER:
        return timedelta()
    critical = record.finding and record.finding.severity is Severity.CRITICAL
    return min(timings.grace, timings.critical_grace) if critical else timings.grace


def _left(before: FindingState, after: FindingState) -> list[str]:
    old, new = (record.finding.incident if record.finding else "" for record in (before, after))
    left = dict.fromkeys([*before.left, old] if before.is_open else [])
    return [incident for incident in left if incident != new][:_MAX_LEFT]


def _is_same_problem(one: Finding, other: Finding) -> bool:
    first, second = (finding.model_dump(exclude=_INCIDENTAL) for finding in (one, other))  # type: ignore[arg-type]
    return first == second


def _kinds_behind(record: FindingState) -> list[str]:
    origin = record.finding and record.finding.origin
    return [record.kind, *_WITNESSES, *([origin.group_kind] if origin else [])]


def _is_firm(seen: Observation) -> bool:
    return seen.source is not ObservationSource.HEARTBEAT


def _compacted(observations: list[Observation]) -> list[Observation]:
    """Past the limit, the oldest mere repeat goes, or else the oldest of all. The newest never does."""
    if len(observations) <= MAX_OBSERVATIONS:
        return observations
    said = [(seen.incident, seen.text) for seen in observations]
    repeats = (
        place for place in range(1, len(said) - 1) if said[place - 1] == said[place] == said[place + 1]
    )
    spare = next(repeats, 0)
    return observations[:spare] + observations[spare + 1 :]
