"""The objects that are sent with a subject: exactly those that its diagnosis reads.

The graph records them, so a new detector brings its own context, and the stack comes to the same finding.
"""

from crosscheck.diagnosis.detection import MAX_CHAIN, Detection
from crosscheck.diagnosis.detectors import detect
from crosscheck.diagnosis.graph import ABSENCE_KINDS, Graph
from crosscheck.diagnosis.surroundings import add_blocked, inquiry_into, needed_by, surroundings_of
from crosscheck.model.resource import Resource
from crosscheck.model.roles import Role
from crosscheck.model.verification import Question


def collect_context(resource: Resource, graph: Graph) -> list[Resource]:
    """The most needed first: what decides the finding, then a safe lookup, then whom else it blocks."""
    with graph.record() as reads:
        troubles = detect(resource, graph)
        chain = _with_explanations(resource, troubles, graph)
        needed = [needed_by(resource, trouble, graph) for trouble in troubles]
        for wanted in filter(None, (resource if resource.role is Role.MANAGED else None, *needed)):
            inquiry_into(wanted, Question.CREATION, graph)  # each question reads the same objects
        around, *_ = [surroundings_of(link, graph) for link in chain]
        add_blocked(around, resource, graph)
    return [member for member in reads.objects.values() if member.key != resource.key]


def list_complete_kinds(graph: Graph) -> list[str]:
    """The `complete` of a Snapshot whose subjects have all their context: what they would find is in it."""
    return sorted(graph.complete & ABSENCE_KINDS)


def _with_explanations(resource: Resource, troubles: list[Detection], graph: Graph) -> list[Resource]:
    chain = {resource.key: resource}
    for _ in range(MAX_CHAIN):
        origins = filter(None, (trouble.explained_by for trouble in troubles))
        fresh = [chain.setdefault(origin.key, origin) for origin in origins if origin.key not in chain]
        troubles = [trouble for origin in fresh for trouble in detect(origin, graph)]
    return list(chain.values())
