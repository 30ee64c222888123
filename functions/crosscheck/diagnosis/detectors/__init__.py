"""Which detectors look at which objects. An object's first trouble that matters becomes its finding."""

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
from crosscheck.diagnosis.states import has_an_unseen_edit, is_calm, is_namespace, is_ours
from crosscheck.model.resource import Resource
from crosscheck.model.roles import Role

Detector = Callable[[Resource, Graph], Iterable[Detection]]

_ANY: tuple[Detector, ...] = (progress.paused, errors.reported, deletion.stuck, progress.stalled)
_IN_A_TREE = (*_ANY, progress.edit_unseen, deletion.usage_in_the_way)
DETECTORS: dict[Role, tuple[Detector, ...]] = {
    Role.MANAGED: (
        creation.unconfirmed,
        *_IN_A_TREE,
        progress.operation_hangs,
        deletion.kept_by_policy,
        creation.repeated,
        creation.name_lost,
        gitops.tracked_by_label,
        jfrog.known_issues,
        drift.update_loop,
    ),
    Role.COMPOSITE: (*_IN_A_TREE, gitops.tracked_by_label),
    Role.CLAIM: _IN_A_TREE,
    Role.PROVIDER_CONFIG: (deletion.config_in_use, *_ANY),
    Role.USAGE: (deletion.usage_waiting, *_ANY),
    Role.EXTERNAL_SECRET: (*_ANY, deletion.kept_by_policy, gitops.tracked_by_label),
    Role.PACKAGE: (packages.runtime_config_missing, *_ANY),
    Role.REVISION: (errors.reported, packages.no_pods, deletion.stuck, progress.stalled),
    Role.POD: (packages.pod_state,),
    Role.RUNTIME_CONFIG: (packages.runtime_config_ignored,),
    Role.APPLICATION: (gitops.claims_composed_resources, gitops.stuck_progressing),
    Role.COMPOSITION: (errors.of_current_revision,),
    Role.OTHER: (errors.reported,),
}
# There are few of these, and what is wrong with them need not show in their conditions.
_ALWAYS_LOOKED_AT = frozenset({Role.PACKAGE, Role.REVISION, Role.POD, Role.RUNTIME_CONFIG, Role.APPLICATION})


def needs_a_look(resource: Resource) -> bool:
    """False for the great majority: objects in which, but for their Events, no detector finds anything."""
    if resource.role in _ALWAYS_LOOKED_AT or not is_calm(resource) or has_an_unseen_edit(resource):
        return True
    is_marked = DELETION_ATTEMPT in resource.annotations or gitops.may_be_argos(resource)
    return is_marked or (
        resource.role is Role.MANAGED and (creation.has_lost_its_name(resource) or jfrog.is_jfrog(resource))
    )


def detect(resource: Resource, graph: Graph) -> list[Detection]:
    if not (needs_a_look(resource) or graph.find_event_keys(resource)) or not is_ours(resource):
        return []
    detectors = DETECTORS.get(resource.role, _ANY)
    if is_known_only_from_events(resource):
        detectors = (errors.reported, creation.repeated, drift.update_loop)
    if is_namespace(resource):
        detectors = (deletion.namespace_stuck,)
    found: list[Detection] = []
    crashes: list[Detection] = []
    for detector in detectors:
        if detector is progress.stalled and any(trouble.is_standing_error for trouble in found):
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
