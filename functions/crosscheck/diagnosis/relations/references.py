"""From a waiting reference to its target.

`vpcIdRef` and `vpcIdSelector` carry no kind, so the kind is read from the field's name, and a target
is named only when one kind fits best.
"""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from crosscheck.diagnosis.graph import Graph, GraphIndex, list_mappings
from crosscheck.diagnosis.relations.configs import family_of
from crosscheck.diagnosis.states import is_calm
from crosscheck.model.base import Json
from crosscheck.model.resource import Resource
from crosscheck.model.roles import Role

MAX_REFERENCES = 8
MAX_CANDIDATES = 8

_REFERENCE_FIELD = re.compile(r"(\w+?)s?(?<!Secret)(Refs?|Selector)")
_FAILING_FIELD = re.compile(r"(?:For|Init)Provider\.(?:[\w\[\]]+\.)*(\w+)", re.IGNORECASE)
_WORDS = re.compile(r"\w(?:[\w.-]{0,252}\w)?")
_LAST_WORD = re.compile(r"[A-Z][a-z]+$")


class Reference(NamedTuple):
    """`handle` is one of the target's `handles_of`: its name, its owner or one of its labels."""

    stem: str
    handle: str
    namespace: str | None
    labels: Json


def references_of(resource: Resource) -> list[Reference]:
    return list(_references_in(resource.parameters, resource))


def handles_of(resource: Resource) -> list[str]:
    return [handle for index in _INDEXES.values() for handle in index.terms(resource)]


def target_of(resource: Resource, message: str, graph: Graph) -> Resource | None:
    """What the reference in the message points at. Of several in a list, one that is in trouble."""
    references = references_of(resource)
    if failing := _FAILING_FIELD.search(message):
        stem = failing[1].lower().removesuffix("s")
        references = [r for r in references if stem.startswith(r.stem)] or references
    targets = [t for reference in references[:MAX_REFERENCES] if (t := _resolved(reference, resource, graph))]
    return min(targets, key=is_calm, default=None)


def prerequisite_of(resource: Resource, message: str, graph: Graph) -> Resource | None:
    """The managed resource for what the spec names by its id, and the error says is missing."""
    keys = {
        key
        for handle in prerequisite_handles(resource, message)
        for key in graph.find(_INDEXES["id"], handle)
    }
    candidates = graph.select(keys - {resource.key}, 2, lambda other: other.namespace == resource.namespace)
    return candidates[0] if len(candidates) == 1 else None


def prerequisite_handles(resource: Resource, message: str) -> list[str]:
    words = set(_WORDS.findall(message)) - {resource.name, resource.external_name}
    return [_id_handle(resource, text) for text in _texts_in(resource.parameters) if text in words]


def _texts_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _texts_in(inner)


def _resolved(reference: Reference, source: Resource, graph: Graph) -> Resource | None:
    def fit(candidate: Resource) -> int:
        """Higher is better. `subnetId` fits a Subnet better than a DefaultSubnet, or than its neighbours."""
        kind, last_word = candidate.kind.lower(), _LAST_WORD.search(candidate.kind)
        if kind in reference.stem:
            return 2 * (2 + len(kind)) + (candidate.group == source.group)
        return 2 * bool(last_word and last_word[0].lower() in reference.stem) + (
            candidate.group == source.group
        )

    def is_candidate(other: Resource) -> bool:
        return (
            other.key != source.key
            and other.namespace == reference.namespace
            and family_of(other.group) == family_of(source.group)
            and all(other.labels.get(label) == value for label, value in reference.labels.items())
            and fit(other) > 0
        )

    keys = graph.find(_INDEXES[reference.handle.partition(" ")[0]], reference.handle)
    candidates = graph.select(keys, MAX_CANDIDATES, is_candidate, lambda c: (-fit(c), is_calm(c)))
    best = {candidate.group_kind for candidate in candidates if fit(candidate) == fit(candidates[0])}
    return candidates[0] if len(best) == 1 else None


def _references_in(value: object, source: Resource) -> Iterator[Reference]:
    for fields in list_mappings(value if isinstance(value, list) else [value]):
        for name, inner in fields.items():
            if not isinstance(inner, dict | list):
                continue
            if found := _REFERENCE_FIELD.fullmatch(name):
                for ref in list_mappings(inner if isinstance(inner, list) else [inner]):
                    yield from _reference(found[1].lower(), ref, source)
            else:
                yield from _references_in(inner, source)


def _reference(stem: str, ref: Json, source: Resource) -> Iterator[Reference]:
    labels = wanted if isinstance(wanted := ref.get("matchLabels"), dict) else {}
    namespace = str(ref["namespace"]) if ref.get("namespace") else source.namespace
    if ref.get("name"):
        handles = [_name_handle(namespace, str(ref["name"]))]
    else:
        handles = _owner_handles(source) if ref.get("matchControllerRef") else _label_handles(labels)
    yield from (Reference(stem, handle, namespace, labels) for handle in handles[:1])


def _name_handle(namespace: str | None, name: str) -> str:
    return f"name {namespace or ''}/{name}"


def _id_handle(resource: Resource, external_name: str) -> str:
    return f"id {family_of(resource.group)} {external_name}"


def _owner_handles(resource: Resource) -> list[str]:
    owners = [owner for owner in resource.metadata.get("ownerReferences", ()) if owner["controller"]]
    return [f"owner {resource.namespace or ''}/{owner.get('kind')}/{owner.get('name')}" for owner in owners]


def _label_handles(labels: Json) -> list[str]:
    return [f"label {label}={value}" for label, value in labels.items()]


_HANDLES: dict[str, Callable[[Resource], list[str]]] = {
    "name": lambda resource: [_name_handle(resource.namespace, resource.name)],
    "id": lambda resource: [_id_handle(resource, resource.external_name or resource.name)],
    "owner": _owner_handles,
    "label": lambda resource: _label_handles(resource.labels),
}
_INDEXES = {sort: GraphIndex((Role.MANAGED,), handles) for sort, handles in _HANDLES.items()}
