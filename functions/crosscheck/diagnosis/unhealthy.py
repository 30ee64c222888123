"""What a forwarder should send, and when.

An object is suspect when a detector finds a trouble in it, so nothing can have a finding and go unsent.
The digest holds what could change the finding or its commands, and nothing that moves by itself.
"""

import re
from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from crosscheck.diagnosis.detection import FOREVER, MAX_CHAIN, Detection, current
from crosscheck.diagnosis.detectors import detect
from crosscheck.diagnosis.detectors.deletion import remains_of
from crosscheck.diagnosis.detectors.gitops import deploys_crossplane
from crosscheck.diagnosis.graph import Graph
from crosscheck.diagnosis.relations.configs import config_of, serves_crossplane
from crosscheck.diagnosis.relations.holders import waiting_for
from crosscheck.diagnosis.relations.rivals import rivals_of
from crosscheck.model.base import make_id
from crosscheck.model.creation import is_create_result_unknown
from crosscheck.model.resource import Resource
from crosscheck.model.roles import Role

# Request ids, addresses, times and counters. A status such as 403, and names such as `ec2`, stay.
_PASSING = re.compile(
    r"(?i:(?:request|host|correlation|trace|activity)[ _-]?id)\W{1,4}[^\s,]+"
    r"|[0-9a-f]{8}(?:-[0-9a-z]{4,12}){4}"
    r"|\b\d+(?:[-.:T]\d+)+\w*|\b(?![1-5]\d\d\b|[a-z]{1,8}\d{1,3}\b)[A-Za-z]*\d[A-Za-z\d]*"
)
# The kubelet and a dying process word the same state anew each time.
_SAID_IN_PASSING = ("pod-", "update-loop")


class Health(NamedTuple):
    """`digest` is None for a healthy object. At `recheck_at`, time alone may change it."""

    digest: str | None = None
    recheck_at: datetime | None = None


_HEALTHY = Health()


def check_health(resource: Resource, graph: Graph, now: datetime) -> Health:
    if not (troubles := detect(resource, graph)):
        return _HEALTHY
    turns: list[datetime] = []
    parts = list(_essence(troubles, graph, now, turns, {resource.key}))
    recheck_at = min((turn for turn in turns if now < turn < FOREVER), default=None)
    return Health(make_id(*parts, *_circumstances(resource, graph)) if parts else None, recheck_at)


def may_leave_external_object(resource: Resource) -> bool:
    """Whether its deletion is worth reporting even if it was healthy."""
    return bool(remains_of(resource))


def is_tied_to_crossplane(resource: Resource, graph: Graph) -> bool:
    """For the objects of External Secrets and Argo CD, most of which have nothing to do with Crossplane."""
    if resource.role is Role.APPLICATION:
        return deploys_crossplane(resource, graph)
    return resource.role not in (Role.EXTERNAL_SECRET, Role.SECRET_STORE) or serves_crossplane(
        resource, graph
    )


def _essence(
    troubles: list[Detection], graph: Graph, now: datetime, turns: list[datetime], seen: set[str]
) -> Iterator[str]:
    """What the current troubles amount to, with those that explain them. Fills `turns` with their times."""
    turns += (turn for trouble in troubles for turn in (trouble.due, trouble.expires, trouble.heals_by))
    told = set()
    for trouble in current(troubles, now):
        gist = "" if trouble.rule.startswith(_SAID_IN_PASSING) else _PASSING.sub("#", trouble.message)
        names = [ref.key for name, ref in trouble.related.items() if name != "pod"]
        facts = (
            trouble.rule,
            gist,
            trouble.at_most,
            str(trouble.heals_by <= now),
            *trouble.facts.values(),
            *names,
        )
        if facts not in told:  # one error with many request ids is many Events
            told.add(facts)
            yield from facts
        if (origin := trouble.explained_by) and origin.key not in seen and len(seen) <= MAX_CHAIN:
            seen.add(origin.key)
            yield from _essence(detect(origin, graph), graph, now, turns, seen)


def _circumstances(resource: Resource, graph: Graph) -> Iterator[str]:
    """Whom it blocks, and all that a guarded command tests or a safe step rests on."""
    yield from (resource.uid, str(resource.metadata.get("generation")), str(resource.deleting_since))
    yield from (other.key for other in (*graph.list_ancestors(resource), *waiting_for(resource, graph)))
    if resource.role is Role.MANAGED:
        config = config_of(resource, graph)
        yield from (resource.external_name, str(config and config.body["spec"]))
        yield from (rival.key for rival in rivals_of(resource, graph))
        if resource.deleting_since or is_create_result_unknown(
            resource
        ):  # elsewhere the marks move with each retry
            yield str((resource.create_pending, resource.create_succeeded, resource.create_failed))
            yield from resource.finalizers
