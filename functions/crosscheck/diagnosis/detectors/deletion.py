"""Deletions that do not finish, and those that finish with the external object still there."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta

from crosscheck.diagnosis.detection import Detection, Evidence, listing
from crosscheck.diagnosis.detectors import jfrog
from crosscheck.diagnosis.detectors.progress import with_provider_first
from crosscheck.diagnosis.events import occurrences_of, warnings_of
from crosscheck.diagnosis.graph import Graph
from crosscheck.diagnosis.relations.configs import users_of
from crosscheck.diagnosis.relations.holders import (
    DELETION_ATTEMPT,
    awaited_by,
    has_an_unseen_usage,
    left_in,
    party_to,
    protected_child,
    usage_of,
)
from crosscheck.diagnosis.states import PATIENCE, TREE, is_ready, may, patience_with
from crosscheck.model.creation import is_create_result_unknown
from crosscheck.model.resource import MANAGED_FINALIZER, NEVER, Resource
from crosscheck.model.roles import Role

_KUBERNETES_FINALIZERS = ("foregroundDeletion", "orphan")
_IN_USE_FINALIZER = "in-use.crossplane.io"
_OF_CROSSPLANE = re.compile(r"\.(crossplane|upbound)\.io\b")
# A provider that finds its object gone lets the resource go at once, and says nothing.
_PROMPTLY = timedelta(minutes=5)


def stuck(resource: Resource, graph: Graph) -> Iterator[Detection]:
    if not (since := resource.deleting_since) or awaited_by(resource, graph) or _is_in_use(resource, graph):
        return
    facts = {"finalizers": listing(resource.finalizers)}
    trouble = Detection(
        "deletion-stuck", since, Evidence.SILENCE, since + patience_with(resource), facts=facts
    )
    if resource.role is not Role.MANAGED:
        yield replace(trouble, rule="xrd-has-instances") if resource.role is Role.XRD else trouble
    elif others := [f for f in resource.finalizers if f not in (MANAGED_FINALIZER, *_KUBERNETES_FINALIZERS)]:
        yield replace(trouble, rule="foreign-finalizer", facts={"finalizers": listing(others)})
    else:
        trouble = replace(trouble, rule=jfrog.rule_for_stuck_deletion(resource) or "external-deletion-stuck")
        yield from with_provider_first(
            trouble, "deletion-provider-down", "provider-uninstalled", resource, graph
        )


def usage_in_the_way(resource: Resource, graph: Graph) -> Iterator[Detection]:
    """The webhook refuses the DELETE, so the only signs are a waiting parent and a mark of the attempt."""
    was_refused = DELETION_ATTEMPT in resource.annotations and not _has_waiting_parent(resource, graph)
    if not (resource.deleting_since or was_refused):
        return
    if protected := _protected(resource, graph):
        rule = "usage-in-the-way" if resource.deleting_since else "usage-refused-deletion"
        usage = usage_of(protected, graph)
        related = {"protected": protected.ref} | ({"usage": usage.ref} if usage else {})
        facts = _terms_of(usage) if usage else {}
        yield Detection(rule, resource.deleting_since or NEVER, related=related, facts=facts)


def usage_waiting(usage: Resource, graph: Graph) -> Iterator[Detection]:
    """In an orderly teardown its user is going too, and is the one to watch."""
    if not usage.deleting_since or awaited_by(usage, graph):
        return
    waits = occurrences_of("WaitingUsingDeleted", usage, graph)
    if party_to(usage, "by", graph) or waits:
        message = waits[0].message if waits else ""
        named = re.search(r"which is a \W*(\w+)\W* named \W*([\w.-]+)", message)
        facts = ({"user": f"{named[1]} {named[2]}"} if named else {}) | _terms_of(usage)
        yield Detection(
            "usage-waits-for-user", usage.deleting_since, message=message, facts=facts, final=True
        )


def config_in_use(config: Resource, graph: Graph) -> Iterator[Detection]:
    if not config.deleting_since:
        return
    users, refusals = users_of(config, graph, deleting=False), warnings_of(config, graph)
    refusals = [warning for warning in refusals if "usages still exist" in warning.message]
    is_held = users or refusals or config.get_true_since("Terminating") or config.get("status.users")
    trouble = Detection(
        "provider-config-in-use",
        config.deleting_since,
        message=refusals[0].message if refusals else "",
        figures={"users": listing(user.ref for user in users[:3])},
        final=True,
    )
    if awaited_by(config, graph):
        yield replace(trouble, expires=NEVER)  # its users are going, and any that gets stuck names it
    elif is_held:
        yield trouble
    elif _IN_USE_FINALIZER in config.finalizers:
        yield replace(trouble, due=config.deleting_since + PATIENCE)


def namespace_stuck(namespace: Resource, graph: Graph) -> Iterator[Detection]:
    """Only when something of Crossplane's holds it, and is not itself being deleted and so to be blamed."""
    since = namespace.deleting_since
    if since and not awaited_by(namespace, graph):
        said = [
            c.message for c in namespace.conditions if c.status == "True" and _OF_CROSSPLANE.search(c.message)
        ]
        if said or left_in(namespace, graph):
            yield Detection("namespace-stuck", since, due=since + PATIENCE, message="\n".join(said))


def kept_by_policy(resource: Resource, _: Graph) -> Iterator[Detection]:
    if resource.deleting_since:
        yield from _kept(resource)


def remains_of(resource: Resource) -> list[Detection]:
    """What a resource that is gone may have left behind, judged by its last state."""
    if resource.role is Role.MANAGED and is_create_result_unknown(resource):
        return [Detection("deleted-while-unconfirmed", resource.create_pending)]
    if (kept := list(_kept(resource))) or resource.role is not Role.MANAGED:
        return kept
    if not (resource.deleting_since and may(resource, "Delete") and _was_created(resource)):
        return []
    error = next((fault for fault in resource.faults if fault.type != "Ready"), None)
    since, ready = resource.deleting_since, resource.get_condition("Ready")
    if error:
        return [Detection("deleted-by-force", since, message=error.message)]
    return (
        []
        if ready and ready.reason == "Deleting"
        else [Detection("deleted-by-force", since, due=since + _PROMPTLY)]
    )


def _kept(resource: Resource) -> Iterator[Detection]:
    since = resource.deleting_since or NEVER
    if jfrog.ignores_deletion(resource):
        yield Detection("jfrog-lifecycle-stays", since)
    elif policy := _keeping_policy(resource):
        yield Detection(
            "left-by-policy", since, facts={"policy": policy, "external_name": resource.external_name}
        )


def _keeping_policy(resource: Resource) -> str | None:
    if resource.kind == "PushSecret":
        return "deletionPolicy: None" if resource.get_text("spec.deletionPolicy") != "Delete" else None
    if resource.role is not Role.MANAGED or not (may(resource, "Create") or may(resource, "Update")):
        return None  # what was only observed was never Crossplane's to delete
    if resource.conditions and not _was_created(resource):
        return None
    if not may(resource, "Delete"):
        is_orphan = resource.get_text("spec.deletionPolicy") == "Orphan"
        return "deletionPolicy: Orphan" if is_orphan else "managementPolicies without Delete"
    return "deleteOnDestroy: false" if resource.parameters.get("deleteOnDestroy") is False else None


def _was_created(resource: Resource) -> bool:
    """The external name proves nothing: it may default to the resource's own before anything exists."""
    ready, operation = resource.get_condition("Ready"), resource.get_condition("LastAsyncOperation")
    if is_ready(resource) or resource.get("status.atProvider.id") or (ready and ready.reason == "Deleting"):
        return True
    has_failed = bool(operation and operation.reason in ("AsyncCreateFailure", "ApplyFailure"))
    return resource.create_succeeded > resource.create_failed and not has_failed


def _protected(resource: Resource, graph: Graph) -> Resource | None:
    """The object or child of it that a Usage protects from a user that is staying."""
    child = protected_child(resource, graph)
    for candidate in (resource, child) if child and not child.deleting_since else (resource,):
        if usage := usage_of(candidate, graph):
            user = party_to(usage, "by", graph)
            if not (user and user.deleting_since):
                return candidate
        elif has_an_unseen_usage(candidate, graph) and not awaited_by(resource, graph):  # may be the user
            return candidate
    return None


def _is_in_use(resource: Resource, graph: Graph) -> bool:
    return resource.role in TREE and _protected(resource, graph) is not None


def _has_waiting_parent(resource: Resource, graph: Graph) -> bool:
    parent = graph.find_parent(resource)
    return bool(parent and parent.deleting_since)


def _terms_of(usage: Resource) -> dict[str, str]:
    user = usage.get_text("spec.by.resourceRef.name")
    terms = {
        "user": user and f"{usage.get_text('spec.by.kind')} {user}",
        "usage_reason": usage.get_text("spec.reason"),
    }
    return {name: value for name, value in terms.items() if value}
