"""What keeps a deleted object from going: children, users, contents and Usages."""

from crosscheck.diagnosis.graph import Graph, GraphIndex, resolve_ref
from crosscheck.diagnosis.relations.configs import config_of, users_of
from crosscheck.diagnosis.states import TREE, is_namespace
from crosscheck.model.resource import Resource
from crosscheck.model.roles import Role

DELETION_ATTEMPT = "usage.crossplane.io/deletion-attempt-with-policy"

_DELETED_BY_CROSSPLANE = (*TREE, Role.USAGE, Role.PROVIDER_CONFIG)


def awaited_by(resource: Resource, graph: Graph) -> Resource | None:
    """An object that must go first and is on its way. If it gets stuck, the finding is its own."""
    if is_namespace(resource):
        return graph.select_first(graph.find(_DELETING_BY_NAMESPACE, resource.name))
    if resource.role is Role.PROVIDER_CONFIG:
        staying = users_of(resource, graph, deleting=False)
        return None if staying else next(iter(users_of(resource, graph, deleting=True)), None)
    if resource.role is Role.USAGE:
        user = party_to(resource, "by", graph)
        return user if user and _is_going(user) else None
    return graph.find_child(resource, _is_going)


def left_in(namespace: Resource, graph: Graph) -> Resource | None:
    """A resource of Crossplane's that is still in it."""
    return graph.select_first(
        key for role in TREE for key in graph.list_keys(role) if f"/{namespace.name}/" in key
    )


def waiting_for(resource: Resource, graph: Graph) -> list[Resource]:
    """The namespace and the ProviderConfig whose deletion waits for this one's."""
    waiting = (
        resource.namespace and graph.get(f"Namespace//{resource.namespace}"),
        config_of(resource, graph),
    )
    return [other for other in waiting if other and other.deleting_since] if resource.deleting_since else []


def usage_of(resource: Resource, graph: Graph) -> Resource | None:
    """A Usage that protects the object and is not about to go."""
    return graph.select_first(graph.find(_BY_USED, resource.key), lambda usage: not usage.deleting_since)


def has_an_unseen_usage(resource: Resource, graph: Graph) -> bool:
    """Few dumps hold Usages, but each leaves a label on what it protects."""
    return _is_labelled_in_use(resource) and not graph.select_first(graph.find(_BY_USED, resource.key))


def protected_child(resource: Resource, graph: Graph) -> Resource | None:
    """A child whose deletion the webhook refuses. It never so much as starts to terminate."""
    children = graph.find_child_keys(resource)
    named = graph.select_first(key for key in children if graph.find(_BY_USED, key))
    return named or graph.select_first(children, _is_labelled_in_use)


def party_to(usage: Resource, side: str, graph: Graph) -> Resource | None:
    """The object that a Usage is `of`, or `by`."""
    return graph.select_first(_party_keys(usage, side))


def _party_keys(usage: Resource, side: str) -> list[str]:
    party, named = usage.get(f"spec.{side}"), usage.get(f"spec.{side}.resourceRef")
    return resolve_ref(party | named, usage.namespace) if isinstance(named, dict) else []


def _is_labelled_in_use(resource: Resource) -> bool:
    return resource.labels.get("crossplane.io/in-use") == "true"


def _is_going(resource: Resource) -> bool:
    return resource.role in _DELETED_BY_CROSSPLANE and resource.deleting_since is not None


_BY_USED = GraphIndex((Role.USAGE,), lambda usage: _party_keys(usage, "of"))
_DELETING_BY_NAMESPACE = GraphIndex(
    _DELETED_BY_CROSSPLANE,
    lambda resource: [resource.namespace] if resource.namespace and _is_going(resource) else [],
)
