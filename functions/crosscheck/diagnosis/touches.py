"""Whose verdict may change when an object does.

Only the few objects that need a look can hang on another. Each is indexed by its interests, a change
has topics, and where the two meet it is judged again. Too many is harmless; one too few is a silent miss.
"""

from collections.abc import Iterator

from crosscheck.diagnosis.detectors import needs_a_look
from crosscheck.diagnosis.detectors.gitops import listed_keys
from crosscheck.diagnosis.graph import (
    MAX_DEPTH,
    Graph,
    GraphIndex,
    get_involved_key,
    list_child_keys,
    list_parent_keys,
)
from crosscheck.diagnosis.relations.configs import config_key
from crosscheck.diagnosis.relations.holders import DELETION_ATTEMPT
from crosscheck.diagnosis.relations.packages import FAMILY
from crosscheck.diagnosis.relations.references import handles_of, prerequisite_handles, references_of
from crosscheck.diagnosis.relations.rivals import identities_of
from crosscheck.diagnosis.states import TREE, is_namespace, is_ours
from crosscheck.model.resource import Resource
from crosscheck.model.roles import Role

# Packages and definitions change seldom and may explain anything, so everyone has this interest.
_MACHINERY = "machinery"
_MACHINERY_ROLES = (*FAMILY, Role.XRD, Role.MRD, Role.COMPOSITION, Role.RUNTIME_CONFIG)
_SECRETS = "secrets"
_DELETIONS = "deletions"
_PARTIES = "parties to usages"


def find_dependents(resource: Resource, graph: Graph) -> set[str]:
    """The keys of other objects to judge again when this one has changed or gone. Some may name nothing."""
    touched, fresh = {resource.key}, [resource]
    while fresh:
        changed = fresh.pop()
        if changed.role is Role.EVENT:
            keys = {get_involved_key(changed)}
        elif _is_machinery(changed):
            touched.update(graph.find(_BY_INTEREST, _MACHINERY))
            break
        else:
            keys = {key for topic in _topics_of(changed, graph) for key in graph.find(_BY_INTEREST, topic)}
        if keys := keys - touched:
            touched |= keys
            fresh += graph.select(keys, where=_can_explain)
    return touched - {resource.key}


def _can_explain(resource: Resource) -> bool:
    """Another's finding may join this one's incident, and so hang on its verdict as well as its state."""
    return resource.role not in (Role.CLAIM, Role.COMPOSITE)


def _is_machinery(resource: Resource) -> bool:
    if resource.role is Role.POD:
        return is_ours(resource)
    return resource.role in _MACHINERY_ROLES or "data" in resource.body  # argocd-cm


def _topics_of(resource: Resource, graph: Graph) -> Iterator[str]:
    yield resource.key
    yield from (f"children of {key}" for key in list_parent_keys(resource))
    if resource.role is Role.MANAGED:
        yield from (*handles_of(resource), *identities_of(resource), f"users of {config_key(resource)}")
    elif resource.role in TREE:
        yield from _descendant_keys(resource, graph)
    elif resource.role in (Role.EXTERNAL_SECRET, Role.SECRET_STORE):
        yield _SECRETS
    elif resource.role is Role.USAGE or is_namespace(resource):
        yield _DELETIONS
    if resource.namespace:
        yield f"contents of {resource.namespace}"
    if resource.role in TREE and graph.list_keys(Role.USAGE):
        yield _PARTIES


def _interests_of(resource: Resource) -> Iterator[str]:
    if not (needs_a_look(resource) and is_ours(resource)):
        return
    yield from (_MACHINERY, resource.key)
    if resource.role is Role.MANAGED:
        yield from _interests_of_managed(resource)
    elif resource.role in TREE:
        yield from (f"children of {resource.key}", *list_child_keys(resource))
    elif resource.role is Role.EXTERNAL_SECRET:
        yield _SECRETS
    elif resource.role is Role.APPLICATION:
        yield from listed_keys(resource)
    if resource.deleting_since or DELETION_ATTEMPT in resource.annotations:
        yield from (_DELETIONS, f"users of {resource.key}")
        yield f"contents of {resource.name}" if is_namespace(resource) else _PARTIES


def _interests_of_managed(resource: Resource) -> Iterator[str]:
    yield from (config_key(resource), *identities_of(resource))
    errors = " ".join(fault.message for fault in resource.faults)
    yield from prerequisite_handles(resource, errors)
    if "referenced field" in errors:
        yield from (reference.handle for reference in references_of(resource))
    if "secret" in errors:
        yield _SECRETS


def _descendant_keys(resource: Resource, graph: Graph) -> set[str]:
    """Their findings name it as affected."""
    found: set[str] = set()
    parents = [resource]
    for _ in range(MAX_DEPTH):
        keys = {key for parent in parents for key in graph.find_child_keys(parent)} - found
        found |= keys
        if not (parents := graph.select(key for key in keys if key in graph.list_keys(Role.COMPOSITE))):
            break
    return found


_BY_INTEREST = GraphIndex(
    tuple(role for role in Role if role is not Role.EVENT), _interests_of, reads_conditions=True
)
