"""The cause key. Findings with the same one are one incident, and so one mail.

It follows from the subject's own context, never from which other subjects happen to be in the Snapshot.
"""

from collections.abc import Mapping
from typing import NamedTuple

from crosscheck.diagnosis.detection import Detection
from crosscheck.diagnosis.graph import Graph
from crosscheck.diagnosis.relations.packages import FAMILY, package_name
from crosscheck.diagnosis.rules.catalog import Cause, Match
from crosscheck.model.finding import Category
from crosscheck.model.resource import Ref, Resource


class CauseKey(NamedTuple):
    key: str
    origin: Ref | None = None


def make_cause_key(
    resource: Resource, trouble: Detection, match: Match, related: Mapping[str, Ref], graph: Graph
) -> CauseKey:
    if resource.role in FAMILY:  # a new pod is the same outage
        return CauseKey(f"package {package_name(resource, graph)}")
    if trouble.cause:
        return CauseKey(f"{trouble.cause.key} {match.rule}", trouble.cause)
    origin = related.get(match.cause.replace("-", "_"))
    if not (place := _place(resource, match, origin)):
        return CauseKey(resource.key)
    if match.cause in (Cause.PROVIDER, Cause.FUNCTION) and match.category in (
        Category.RUNTIME,
        Category.PACKAGE,
    ):
        return CauseKey(place, origin)
    # Each service words a bad credential in its own way, so there the category stands for the rule.
    kind = match.category if match.cause is Cause.PROVIDER_CONFIG else match.rule
    return CauseKey(" ".join([place, kind, *match.cause_details]), origin)


def _place(resource: Resource, match: Match, origin: Ref | None) -> str | None:
    """Where the cause lies. What the Snapshot lacks may still be named in the error."""
    if match.cause is Cause.PROVIDER:
        return f"package {origin.name if origin else resource.group.replace('.m.', '.')}"
    if match.cause is Cause.FUNCTION:
        name = origin.name if origin else match.details.get("function")
        return name and f"package {name}"
    if match.cause is Cause.TARGET and not origin and (name := match.details.get("target_name")):
        return f"{match.details.get('target_kind', '')}/{resource.namespace or ''}/{name}"
    return origin.key if origin else None
