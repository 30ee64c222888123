"""Finds the object that a person named, and the findings that bear on its tree."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from crosscheck.diagnosis.graph import Graph
from crosscheck.diagnosis.relations.packages import find_outage, find_provider
from crosscheck.model.base import CrosscheckError
from crosscheck.model.finding import Finding
from crosscheck.model.resource import Ref, Resource
from crosscheck.model.roles import Role
from crosscheck.model.snapshot import Snapshot
from crosscheck.render.phrases import format_list
from crosscheck.render.tree import list_descendants
from crosscheck.service.ids import list_kind_names

# By `Kind.group`, the further names that a kind goes by: its plural, short names and categories.
Aliases = Mapping[str, Collection[str]]


@dataclass(frozen=True)
class Target:
    """An object as kubectl lets one name it: `KIND[.VERSION][.GROUP]/NAME`, in any case, with any alias."""

    kind: str
    name: str
    namespace: str | None = None

    def matches_kind(self, api_version: str, kind: str, aliases: Collection[str] = ()) -> bool:
        word, _, qualifier = self.kind.lower().partition(".")
        group, _, version = api_version.rpartition("/")
        in_group = any(f"{full}.".startswith(f"{qualifier}.") for full in (group, f"{version}.{group}"))
        return (in_group or not qualifier) and (word in list_kind_names(kind) or word in aliases)

    def __str__(self) -> str:
        return f"{self.kind}/{self.name}" + (f" -n {self.namespace}" if self.namespace else "")


def find(snapshot: Snapshot, target: Target, aliases: Aliases) -> Resource:
    """With no namespace given, all are searched. A cluster-scoped object is in whichever is given."""
    resources = [Resource(obj) for obj in snapshot.objects if obj["role"] != Role.EVENT]
    of_kind = [
        resource
        for resource in resources
        if target.matches_kind(
            resource.api_version, resource.kind, (resource.role, *aliases.get(resource.group_kind, ()))
        )
    ]
    named = [resource for resource in of_kind if resource.name == target.name]
    found = named
    if target.namespace:
        found = [r for r in named if r.namespace == target.namespace] or [r for r in named if not r.namespace]
    if len(found) > 1:
        raise CrosscheckError(f"{target} could be any of these: {_format_choices(found)}.")
    if not found:
        close = get_close_matches(target.name, {resource.name for resource in of_kind})
        alike = [r for r in of_kind if r.name in close] or [r for r in resources if r.name == target.name]
        unread = format_list(sorted(snapshot.unreadable))
        hint = f" Did you mean {_format_choices(alike)}?" if alike else ""
        raise CrosscheckError(
            f"{target} was not found.{unread and f' These could not be read: {unread}.'}{hint}"
        )
    return found[0]


def list_aliases(snapshot: Snapshot) -> Aliases:
    """A dump comes without discovery, but its XRDs name the kinds that they define."""
    xrds = [Resource(obj) for obj in snapshot.objects if obj["role"] == Role.XRD]
    return {
        f"{xrd.get_text(f'{names}.kind')}.{xrd.get_text('spec.group')}": [
            xrd.get_text(f"{names}.plural"),
            *short,
        ]
        for xrd in xrds
        for names in ("spec.names", "spec.claimNames")
        if isinstance(short := xrd.get(f"{names}.shortNames", []), list)
    }


def select_findings(root: Resource, snapshot: Snapshot, findings: Sequence[Finding]) -> list[Finding]:
    """The findings in the tree, those that it causes or that block it, and the findings of their causes."""
    graph = Graph.load(snapshot)
    members = list_descendants(graph, root)
    tree, blocked = {member.key for member in members}, _group_by_outage(members, graph)
    findings = [_add_affected(finding, blocked.get(finding.resource.key, [])) for finding in findings]
    near = {finding.id: finding for finding in findings if not tree.isdisjoint(_list_keys(finding))}
    origins = {finding.origin.key for finding in near.values() if finding.origin}
    return [finding for finding in findings if finding.id in near or finding.resource.key in origins]


def _group_by_outage(members: Iterable[Resource], graph: Graph) -> dict[str, list[Ref]]:
    """The members whose provider is down, by the failing object. Its own finding lists only some."""
    blocked: defaultdict[str, list[Ref]] = defaultdict(list)
    for member in members:
        provider = find_provider(member.group, graph) if member.role is Role.MANAGED else None
        if provider and (outage := find_outage(provider, graph)):
            blocked[outage.culprit.key] += [one.ref for one in (member, *graph.list_ancestors(member))]
    return blocked


def _add_affected(finding: Finding, refs: Sequence[Ref]) -> Finding:
    affected = {ref.key: ref for ref in (*finding.affected, *refs)}
    return finding.model_copy(update={"affected": list(affected.values())}) if refs else finding


def _list_keys(finding: Finding) -> Iterable[str]:
    return (ref.key for ref in (finding.resource, finding.origin, *finding.affected) if ref)


def _format_choices(resources: Iterable[Resource]) -> str:
    return format_list(
        sorted(str(Target(r.group_kind.lower(), r.name, r.namespace)) for r in resources), most=10
    )
