"""Argo CD set up so that it fights Crossplane, or cannot read its health."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime

from crosscheck.diagnosis.detection import Detection, join_names
from crosscheck.diagnosis.graph import Graph, GraphIndex
from crosscheck.diagnosis.links import list_parent_keys
from crosscheck.diagnosis.states import STALL_TIME, TREE, is_crossplane_group, is_healthy
from crosscheck.model.base import Json, get_mapping, list_mappings
from crosscheck.model.finding import Severity
from crosscheck.model.resource import NEVER, Ref, Resource, make_key, parse_time
from crosscheck.model.roles import Role

MAX_LISTED = 10

_INSTANCE_LABEL = "app.kubernetes.io/instance"
_TRACKING_METHOD = "application.resourceTrackingMethod"
_USUAL_SETTINGS = Ref(api_version="v1", kind="ConfigMap", name="argocd-cm", namespace="argocd")
_ARGO_MANAGERS = ("argocd-controller", "argocd-application-controller")
_CHECKED_ROLES = (*TREE, Role.PROVIDER_CONFIG, Role.PACKAGE, Role.XRD, Role.COMPOSITION)
# Argo CD 3 does not say which resource is Progressing, and it could be any of these.
_ROLL_OUT = frozenset(
    {"Deployment", "StatefulSet", "DaemonSet", "Rollout", "Job", "Pod", "Ingress", "Application"}
)


def may_be_tracked_by_argo(resource: Resource) -> bool:
    """Only for an object with an owner: Argo CD is meant to write the others."""
    metadata = resource.metadata
    if "ownerReferences" not in metadata:
        return False
    if "managedFields" not in metadata:  # kubectl leaves them out
        return _INSTANCE_LABEL in resource.labels
    return any(manager in _ARGO_MANAGERS for manager in resource.managers)


def detect_label_tracking(resource: Resource, graph: Graph) -> Iterator[Detection]:
    """Helm sets the same label, so with no record of who writes the object this is a note at most."""
    if not may_be_tracked_by_argo(resource):
        return
    if "managedFields" in resource.metadata:
        yield from _check_label_tracking(resource, graph)
    elif (settings := _find_settings(graph)) and _TRACKING_METHOD in settings.body["data"]:
        yield from (replace(found, at_most=Severity.INFO) for found in _check_label_tracking(resource, graph))


def detect_tracked_composed_resources(application: Resource, graph: Graph) -> Iterator[Detection]:
    """What Crossplane composed is not in Git, so only its label can have led Argo CD to it."""
    strays = [_make_entry_key(entry) for entry in _list_entries(application) if _is_out_of_sync(entry)]
    if stray := graph.select_first(
        strays, lambda resource: resource.role in TREE and list_parent_keys(resource)
    ):
        yield from _check_label_tracking(stray, graph)


def detect_stuck_progressing(application: Resource, graph: Graph) -> Iterator[Detection]:
    if application.get_text("status.health.status") != "Progressing":
        return
    entries = _list_entries(application)
    keys = [
        _make_entry_key(entry) for entry in [e for e in entries if _get_health(e) == "Progressing"] or entries
    ]
    if graph.select_first(
        keys, lambda resource: resource.role in _CHECKED_ROLES and not is_healthy(resource)
    ):
        return
    settled = graph.select(
        keys, MAX_LISTED, lambda r: r.role in _CHECKED_ROLES, lambda r: NEVER - _get_ready_time(r)
    )
    if not settled or any(map(_may_be_rolling_out, entries)):
        return
    since = max(
        parse_time(application.get("status.health.lastTransitionTime")), *map(_get_ready_time, settled)
    )
    figures = {"kinds": join_names(sorted({resource.group_kind for resource in settled})[:3])}
    yield Detection("argo-cannot-read-health", since, due=since + STALL_TIME, figures=figures)


def is_deploying_crossplane(application: Resource, graph: Graph) -> bool:
    if any(is_crossplane_group(str(entry.get("group"))) for entry in _list_entries(application)):
        return True
    return (
        graph.select_first(map(_make_entry_key, _list_entries(application)), lambda r: r.role in TREE)
        is not None
    )


def _check_label_tracking(resource: Resource, graph: Graph) -> Iterator[Detection]:
    """Unset means label in Argo CD 2 and annotation in 3, so then the label on the object decides."""
    settings = _find_settings(graph)
    data = settings.body["data"] if settings else {}
    label = data.get("application.instanceLabelKey", _INSTANCE_LABEL)
    parent, ref = graph.find_parent(resource), settings.ref if settings else _USUAL_SETTINGS
    is_composed = parent.role in TREE if parent else _is_written_by_a_composite(resource)
    if is_composed and label in resource.labels and data.get(_TRACKING_METHOD, "label") == "label":
        yield Detection("argo-tracks-by-label", facts={"label": label}, related={"settings": ref}, cause=ref)


def _find_settings(graph: Graph) -> Resource | None:
    return graph.select_first(graph.find(_SETTINGS, _USUAL_SETTINGS.name))


def _is_written_by_a_composite(resource: Resource) -> bool:
    return any(manager.startswith("apiextensions.crossplane.io/composed") for manager in resource.managers)


def _is_out_of_sync(entry: Json) -> bool:
    return bool(entry.get("requiresPruning")) or entry.get("status") == "OutOfSync"


def _may_be_rolling_out(entry: Json) -> bool:
    is_workload = str(entry.get("kind")) in _ROLL_OUT
    return (
        is_workload and not is_crossplane_group(str(entry.get("group"))) and _get_health(entry) != "Healthy"
    )


def _get_ready_time(resource: Resource) -> datetime:
    return resource.get_true_since("Ready") or resource.created


def _list_entries(application: Resource) -> list[Json]:
    return list_mappings(application.get("status.resources"))


def _get_health(entry: Json) -> object:
    return get_mapping(entry.get("health")).get("status")


def _make_entry_key(entry: Json) -> str:
    group, kind, namespace, name = (str(entry.get(k) or "") for k in ("group", "kind", "namespace", "name"))
    return make_key(f"{group}/v1", kind, namespace, name)


_SETTINGS = GraphIndex((Role.OTHER,), lambda resource: [resource.name] if "data" in resource.body else [])
