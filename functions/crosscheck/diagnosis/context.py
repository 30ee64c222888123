"""What travels with a subject: exactly the objects that judging it reads.

Nobody keeps a list. The detectors run on a graph that notes each object that it hands out, so a new
rule brings its own context, and the stack, given only that, comes to the same finding.
"""

from collections.abc import Callable, Iterable
from typing import Any

from crosscheck.diagnosis.detection import MAX_CHAIN, Detection
from crosscheck.diagnosis.detectors import detect
from crosscheck.diagnosis.detectors.packages import RUNTIME_CONFIG_KIND
from crosscheck.diagnosis.graph import TALLY, Graph
from crosscheck.diagnosis.relations.packages import PROVIDER_KINDS
from crosscheck.diagnosis.surroundings import add_blocked, inquiry_into, needed_by, surroundings_of
from crosscheck.model.resource import Resource
from crosscheck.model.roles import Role
from crosscheck.model.trim import trim
from crosscheck.model.verification import Question

# The kinds whose absence a detector reads anything into.
_MISSED_WHEN_ABSENT = frozenset({"Pod", RUNTIME_CONFIG_KIND, *PROVIDER_KINDS})


def collect_context(resource: Resource, graph: Graph) -> list[Resource]:
    """The most needed first: what decides the finding, then a safe lookup, then whom else it blocks."""
    reader = _Reader(graph)
    troubles = detect(resource, reader)
    chain = _with_explanations(resource, troubles, reader)
    needed = [needed_by(resource, trouble, reader) for trouble in troubles]
    for wanted in filter(None, (resource if resource.role is Role.MANAGED else None, *needed)):
        inquiry_into(wanted, Question.CREATION, reader)  # each question reads the same objects
    around, *_ = [surroundings_of(link, reader) for link in chain]
    add_blocked(around, resource, reader)
    reader.read.pop(resource.key, None)
    return list(reader.read.values())


def list_complete_kinds(graph: Graph) -> list[str]:
    """The `complete` of a Snapshot whose subjects have all their context: what they would find is in it."""
    return sorted(graph.complete & _MISSED_WHEN_ABSENT)


def _with_explanations(resource: Resource, troubles: list[Detection], graph: Graph) -> list[Resource]:
    chain = {resource.key: resource}
    for _ in range(MAX_CHAIN):
        origins = filter(None, (trouble.explained_by for trouble in troubles))
        fresh = [chain.setdefault(origin.key, origin) for origin in origins if origin.key not in chain]
        troubles = [trouble for origin in fresh for trouble in detect(origin, graph)]
    return list(chain.values())


class _Reader(Graph):
    """Shares another graph's store and indexes, and notes what it hands out."""

    def __init__(self, graph: Graph) -> None:
        vars(self).update(vars(graph))
        self.read: dict[str, Resource] = {}

    def get(self, key: str) -> Resource | None:
        if found := self.read.get(key) or super().get(key):
            self.read[key] = found
        return found

    def select(
        self,
        keys: Iterable[str],
        limit: int | None = None,
        where: Callable[[Resource], object] | None = None,
        order: Callable[[Resource], Any] | None = None,
    ) -> list[Resource]:
        chosen = super().select(keys, limit, where, order)
        self.read.update((resource.key, resource) for resource in chosen)
        return chosen

    def count(self, name: str, counted: int) -> int:
        metadata = {"name": name, "labels": {"count": str(counted)}}
        if body := trim({"apiVersion": TALLY[0], "kind": TALLY[1], "metadata": metadata}):
            stand_in = Resource(body)
            self.read[stand_in.key] = stand_in
        return counted
