"""No error and no progress: paused, never reconciled, or unready for too long."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, timedelta

from crosscheck.diagnosis.detection import HEALING_TIME, Detection, Evidence
from crosscheck.diagnosis.detectors import jfrog
from crosscheck.diagnosis.detectors.origins import kind_not_activated, wrong_composition
from crosscheck.diagnosis.graph import PROVIDER_KINDS, REVISION_LABEL, Graph, get_machinery, list_mappings
from crosscheck.diagnosis.relations.definitions import (
    composition_name,
    definition_of,
    is_inactive,
    is_unserved,
)
from crosscheck.diagnosis.relations.packages import (
    FAMILY,
    crossplane_outage,
    find_outage,
    find_package,
    find_pods,
    find_provider,
    outage_by_pod_name,
)
from crosscheck.diagnosis.states import (
    PATIENCE,
    TREE,
    earliest,
    has_an_unseen_edit,
    holds_up_its_parent,
    is_paused,
    is_ready,
    last_edit,
    patience_with,
)
from crosscheck.model.finding import Severity
from crosscheck.model.resource import NEVER, PAUSED, Resource
from crosscheck.model.roles import Role

# Readiness climbs one level a pass, and some children are rendered only after others are Ready.
_NEXT_PASS = timedelta(minutes=5)
_UNREADY = "Unready resources: "
_UNRECONCILED = {
    Role.MANAGED: "resource-not-reconciled",
    Role.COMPOSITE: "composite-not-reconciled",
    Role.CLAIM: "composite-not-reconciled",
}


def paused(resource: Resource, graph: Graph) -> Iterator[Detection]:
    """A pause is deliberate. It is worth a mail only once something waits for its end."""
    synced = resource.get_condition("Synced")
    says_so = synced if synced and synced.reason == "ReconcilePaused" else None
    if not (says_so or is_paused(resource)):
        return
    by_policy = resource.get("spec.managementPolicies") == [] and resource.annotations.get(PAUSED) != "true"
    facts = {"by_policy": "an empty managementPolicies"} if by_policy else {"by_annotation": PAUSED}
    since, message = (says_so.since, says_so.message) if says_so else (NEVER, "")
    pause = Detection("paused", since, message=message, facts=facts, final=True)
    if resource.deleting_since:
        yield replace(pause, rule="paused-while-deleting", since=resource.deleting_since)
    elif not is_ready(resource) and (parent := graph.find_parent(resource)) and not is_ready(parent):
        yield replace(pause, rule="paused-before-ready", due=max(since, _unready_since(resource)) + PATIENCE)
    yield pause


def stalled(resource: Resource, graph: Graph) -> Iterator[Detection]:
    if resource.deleting_since or not _is_unfinished(resource, graph):
        return
    if (since := _unready_since(resource)) == NEVER:
        return
    ready = resource.get_condition("Ready")
    trouble = Detection(
        "stalled",
        since,
        Evidence.SILENCE,
        due=since + patience_with(resource),
        message=ready.message if ready else "",
        facts={"state": ready.reason} if ready else {},
    )
    if not resource.conditions:
        trouble = replace(trouble, rule=_UNRECONCILED.get(resource.role, "stalled"), due=since + PATIENCE)
    if resource.role is Role.XRD:
        yield replace(trouble, rule="xrd-not-established", due=since + _NEXT_PASS)
    elif resource.role is Role.MANAGED:
        trouble = replace(trouble, rule=jfrog.rule_for_stall(resource) or trouble.rule)
        yield from with_provider_first(trouble, "provider-down", "provider-missing", resource, graph)
    elif resource.role in TREE:
        yield from _blamed_on_crossplane(trouble, graph)
        yield from _stalled_parent(trouble, resource, graph)
    else:
        yield replace(trouble, rule="package-stalled") if resource.role in FAMILY else trouble


def edit_unseen(resource: Resource, graph: Graph) -> Iterator[Detection]:
    """The one sign of a controller that is Ready but hangs. An edit with no time may be seconds old."""
    if resource.deleting_since or not has_an_unseen_edit(resource):
        return
    edited = last_edit(resource)
    ceiling = Severity.CRITICAL if edited > NEVER else Severity.INFO
    trouble = Detection("edit-not-reconciled", edited, Evidence.SILENCE, edited + PATIENCE, at_most=ceiling)
    if resource.role is Role.MANAGED:
        yield from with_provider_first(trouble, "provider-down", "provider-missing", resource, graph)
    else:
        yield from (*_blamed_on_crossplane(trouble, graph), trouble)


def operation_hangs(resource: Resource, _: Graph) -> Iterator[Detection]:
    """An update leaves Ready as it was, so only this condition shows one that never ends."""
    operation = resource.get_condition("AsyncOperation")
    if operation and operation.reason == "Ongoing" and (since := operation.since) > NEVER:
        yield Detection("operation-never-ends", since, Evidence.SILENCE, since + HEALING_TIME)


def with_provider_first(
    trouble: Detection, when_down: str, when_missing: str, resource: Resource, graph: Graph
) -> Iterator[Detection]:
    """A lack of progress told as the provider's doing, where it is, and then as it stands."""
    definition = definition_of(resource.group, resource.kind, graph)
    provider = find_provider(resource.group, graph)
    if definition and is_inactive(definition):
        yield kind_not_activated(trouble, definition, resource.kind)
    elif not provider and graph.is_complete(*PROVIDER_KINDS):
        yield replace(trouble, rule=when_missing)
    elif outage := find_outage(provider, graph) if provider else outage_by_pod_name(resource.group, graph):
        yield replace(trouble, rule=when_down, expires=outage.until, explained_by=outage.culprit)
    else:
        trouble = replace(trouble, facts={**trouble.facts, "hint": _seems_absent(provider, resource, graph)})
    yield trouble


def _seems_absent(provider: Resource | None, resource: Resource, graph: Graph) -> str:
    """A dump proves no absence, but one that has others of a kind is worth a word."""
    if provider is None:
        other = graph.select_first(graph.list_keys(Role.PACKAGE), lambda package: package.kind == "Provider")
        return f"No provider in the input serves {resource.group}, so it may be uninstalled" if other else ""
    if graph.is_complete("Pod") or find_pods(provider, graph):
        return ""
    other = graph.select_first(graph.list_keys(Role.POD), lambda pod: REVISION_LABEL in pod.labels)
    return f"The input has pods of other packages, but none of {provider.ref}" if other else ""


def _blamed_on_crossplane(trouble: Detection, graph: Graph) -> Iterator[Detection]:
    if outage := crossplane_outage(graph):
        yield replace(trouble, rule="crossplane-down", expires=outage.until, explained_by=outage.culprit)


def _stalled_parent(trouble: Detection, parent: Resource, graph: Graph) -> Iterator[Detection]:
    children = graph.find_child_keys(parent)
    for latest in graph.select(children, 1, is_ready, lambda child: NEVER - _ready_since(child)):
        trouble = replace(trouble, due=max(trouble.due, _ready_since(latest) + _NEXT_PASS))
    if (xrd := definition_of(parent.group, parent.kind, graph)) and is_unserved(xrd):
        yield replace(trouble, rule="definition-not-served", related={"xrd": xrd.ref}, explained_by=xrd)
    elif inactive := _inactive_child_kind(parent, graph):
        yield kind_not_activated(trouble, *inactive)
    elif parent.role is Role.COMPOSITE and not (children and composition_name(parent)):
        yield wrong_composition(_as_parent(trouble), parent, graph)
    else:
        yield _as_parent(trouble)


def _as_parent(trouble: Detection) -> Detection:
    if trouble.rule != "stalled":
        return trouble
    return replace(
        trouble, rule="composite-stalled", facts={"unready": trouble.message.partition(_UNREADY)[2]}
    )


def _inactive_child_kind(composite: Resource, graph: Graph) -> tuple[Resource, str] | None:
    refs = list_mappings(get_machinery(composite, "resourceRefs"))
    for group, kind in sorted(
        {(str(r.get("apiVersion")).partition("/")[0], str(r.get("kind"))) for r in refs}
    ):
        if (definition := definition_of(group, kind, graph)) and is_inactive(definition):
            return definition, kind
    return None


def _is_unfinished(resource: Resource, graph: Graph) -> bool:
    if resource.role in (*TREE, Role.EXTERNAL_SECRET):
        return not is_ready(resource) and not graph.find_child(resource, holds_up_its_parent)
    if resource.role is Role.XRD:
        return is_unserved(resource)
    if resource.role in FAMILY:
        outage = find_outage(find_package(resource, graph) or resource, graph)
        if outage and FAMILY.index(outage.culprit.role) > FAMILY.index(resource.role):
            return False
    return bool(resource.faults) or (resource.role is Role.PACKAGE and not resource.conditions)


def _unready_since(resource: Resource) -> datetime:
    """A manifest that was never in a cluster has no age, and so is never late."""
    since = earliest(*(fault.since for fault in resource.faults)) if resource.conditions else NEVER
    ready = resource.get_condition("Ready")
    if ready and ready.reason == "Creating":
        since = earliest(since, resource.create_succeeded)
    return since if since > NEVER else resource.created


def _ready_since(resource: Resource) -> datetime:
    return resource.get_true_since("Ready") or NEVER
