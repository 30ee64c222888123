"""Keeps what a cluster sends within the 400 KB of a table item.

Nothing is cut short that somebody might act on: half a command, or half a spec to compare with the
cloud, would be believed. Such parts go whole or not at all.
"""

from collections.abc import Iterator

from crosscheck.model.base import Json, Model
from crosscheck.model.finding import Finding
from crosscheck.model.history import TimelineEntry
from crosscheck.model.resource import Ref

MAX_FINDING = 120_000  # a record holds two: as diagnosed, and as advised
MAX_LOG = 60
_MAX_NAME = 253  # Kubernetes' own limit
_MAX_LINE = 500


def measure_size(model: Model) -> int:
    return len(model.model_dump_json().encode())


def shrink_finding(finding: Finding, limit: int = MAX_FINDING) -> Finding:
    """The finding, less as much as must go, the least useful first."""
    for cut in _cuts(finding):
        if measure_size(finding) <= limit:
            break
        finding = finding.model_copy(update=cut)
    return finding


def shorten_ref(ref: Ref) -> Ref:
    return Ref.model_validate({name: text and text[:_MAX_NAME] for name, text in ref})


def append_log(log: list[TimelineEntry], moment: TimelineEntry, limit: int = MAX_LOG) -> list[TimelineEntry]:
    """A timeline with one more line, unless that only repeats the last. A long one loses its middle."""
    moment = moment.model_copy(update={"text": moment.text[:_MAX_LINE]})
    if log and log[-1].model_copy(update={"at": moment.at}) == moment:
        return log
    longer = [*log, moment]
    return longer if len(longer) <= limit else longer[: limit // 4] + longer[limit // 4 + 1 :]


def _cuts(finding: Finding) -> Iterator[Json]:
    yield {"affected": [shorten_ref(ref) for ref in finding.affected[:20]]}
    yield {"message": finding.message[:_MAX_LINE], "details": {}}
    yield {"lookup_request": None}
    yield {"steps": [], "verification": None, "verdict": None, "affected": [], "origin": None, "team": None}
    yield {
        "resource": shorten_ref(finding.resource),
        "uid": finding.uid[:_MAX_NAME],
        "cause": finding.cause[:_MAX_NAME],
    }
