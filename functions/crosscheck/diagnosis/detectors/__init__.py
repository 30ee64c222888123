"""Which detectors run on which objects, in order. The first detection that matters becomes the finding.

To add a detector, write a `detect_…` function in this package, list it in `DETECTORS`, and add the rule
that words it to `rules/builtin/graph-*.yaml`. If it can fire while every condition is True and there is
no Event, extend `may_be_unhealthy`. What it reads through the Graph needs no declaration.
"""

from collections.abc import Callable, Iterable

from crosscheck.diagnosis.detection import Detection
from crosscheck.diagnosis.detectors import (
    creation,
    deletion,
    drift,
    errors,
    gitops,
    jfrog,
    packages,
    progress,
)
from crosscheck.diagnosis.events import is_known_only_from_events
from crosscheck.diagnosis.graph import Graph
from crosscheck.diagnosis.relations.holders import DELETION_ATTEMPT
from crosscheck.diagnosis.states import has_unobserved_edit, is_healthy, is_in_scope, is_namespace
from crosscheck.model.resource import Resource
from crosscheck.model.roles import Role

Detector = Callable[[Resource, Graph], Iterable[Detection]]

_ANY: tuple[Detector, ...] = (
    progress.detect_paused,
    errors.detect_reported,
    deletion.detect_stuck,
    progress.detect_stalled,
)
_IN_A_TREE = (*_ANY, progress.detect_unobserved_edit, deletion.detect_blocking_usage)
DETECTORS: dict[Role, tuple[Detector, ...]] = {
    Role.MANAGED: (
        creation.detect_unconfirmed,
        *_IN_A_TREE,
        progress.detect_hung_operation,
        deletion.detect_orphaning,
        creation.detect_repeated,
        creation.detect_lost_name,
        gitops.detect_label_tracking,
        jfrog.detect_known_issues,
        drift.detect_update_loop,
    ),
    Role.COMPOSITE: (*_IN_A_TREE, gitops.detect_label_tracking),
    Role.CLAIM: _IN_A_TREE,
    Role.PROVIDER_CONFIG: (deletion.detect_config_in_use, *_ANY),
    Role.USAGE: (deletion.detect_waiting_usage, *_ANY),
    Role.EXTERNAL_SECRET: (*_ANY, deletion.detect_orphaning, gitops.detect_label_tracking),
    Role.PACKAGE: (packages.detect_missing_runtime_config, *_ANY),
    Role.REVISION: (
        errors.detect_reported,
        packages.detect_missing_pods,
        deletion.detect_stuck,
        progress.detect_stalled,
    ),
    Role.POD: (packages.detect_failing_pod,),
    Role.RUNTIME_CONFIG: (packages.detect_ignored_runtime_config,),
    Role.APPLICATION: (gitops.detect_tracked_composed_resources, gitops.detect_stuck_progressing),
    Role.COMPOSITION: (errors.detect_on_current_revision,),
    Role.OTHER: (errors.detect_reported,),
}
FOR_NAMESPACES = (deletion.detect_stuck_namespace,)
FOR_EVENTS_ALONE = (errors.detect_reported, creation.detect_repeated, drift.detect_update_loop)
# There are few of these, and what is wrong with them need not show in their conditions.
_ALWAYS_CHECKED = frozenset({Role.PACKAGE, Role.REVISION, Role.POD, Role.RUNTIME_CONFIG, Role.APPLICATION})


def may_be_unhealthy(resource: Resource) -> bool:
    """False for the great majority: objects in which a detector can find nothing unless they have Events."""
    if resource.role in _ALWAYS_CHECKED or not is_healthy(resource) or has_unobserved_edit(resource):
        return True
    is_marked = DELETION_ATTEMPT in resource.annotations or gitops.may_be_tracked_by_argo(resource)
    return is_marked or (
        resource.role is Role.MANAGED and (creation.has_lost_its_name(resource) or jfrog.is_jfrog(resource))
    )


def choose_detectors(resource: Resource) -> tuple[Detector, ...]:
    if is_namespace(resource):
        return FOR_NAMESPACES
    return FOR_EVENTS_ALONE if is_known_only_from_events(resource) else DETECTORS.get(resource.role, _ANY)


def detect(resource: Resource, graph: Graph) -> list[Detection]:
    if not (may_be_unhealthy(resource) or graph.find_event_keys(resource)) or not is_in_scope(resource):
        return []
    found: list[Detection] = []
    crashes: list[Detection] = []
    for detector in choose_detectors(resource):
        if detector is progress.detect_stalled and any(detection.is_standing_error for detection in found):
            continue
        try:
            found += detector(resource, graph)
        except Exception as error:  # one odd object must hide nothing else
            crashes.append(report_crash(detector.__name__, error))
        if found and found[-1].final:
            break
    return found + crashes


def report_crash(part: str, error: Exception) -> Detection:
    """The exception's text is left out, because it may quote the object."""
    return Detection("diagnosis-failed", facts={"part": part, "exception": type(error).__name__})
