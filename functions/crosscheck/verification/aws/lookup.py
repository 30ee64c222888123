"""Looks up the kinds of the catalog directly, and searches for any other by its tags."""

from crosscheck.model.verification import State, Verification
from crosscheck.verification.aws.account import make_proven_reader
from crosscheck.verification.aws.catalog import AwsKind, find_kind, load_catalog
from crosscheck.verification.aws.identifiers import get_region
from crosscheck.verification.aws.search import Search
from crosscheck.verification.aws.tags import list_tagged_arns, parse_tags
from crosscheck.verification.evidence import Lookup
from crosscheck.verification.ownership import KIND_TAG
from crosscheck.verification.system import CannotTellError, Coverage


def look_up(lookup: Lookup) -> Verification:
    resource = lookup.resource
    if (kind := find_kind(resource.group_kind)) is None:
        return _search_by_tags(lookup)
    reader = make_proven_reader(lookup, get_region(resource, kind.region))
    return Search(lookup, kind, reader).conclude()


def list_coverage() -> list[Coverage]:
    by_group = sorted(
        load_catalog().items(), key=lambda item: (item[0].endswith("crossplane.io"), item[0].split(".")[1])
    )
    others = Coverage("aws", "any other kind with Crossplane's tags", "tags", "no", "unknown")
    note = "Candidates from the Tagging API."
    return [*(_make_coverage(name, kind) for name, kind in by_group), others._replace(note=note)]


def _search_by_tags(lookup: Lookup) -> Verification:
    resource = lookup.resource
    if KIND_TAG not in parse_tags(resource.parameters.get("tags")):
        raise CannotTellError(
            f"Crosscheck has no lookup for {resource.kind}, and it has no tags to search by."
        )
    region = get_region(resource, "region" if "region" in resource.parameters else None)
    arns = list_tagged_arns(make_proven_reader(lookup, region), resource)
    result = (
        f"These carry its tags, though the Tagging API also lists deleted objects: {', '.join(arns)}."
        if arns
        else "Nothing was found by its tags, which does not prove there is none."
    )
    lookup.note(f"Crosscheck has no direct lookup for {resource.kind}.", result)
    return lookup.conclude(State.UNKNOWN, candidates=arns)


def _make_coverage(name: str, kind: AwsKind) -> Coverage:
    keys = " + ".join("external name" if key == "name" and not kind.id else key for key in kind.keys)
    is_tagged = kind.tags and name.endswith(".upbound.io")  # the community provider writes no such tags
    ways = [
        kind.id and "id",
        keys,
        is_tagged and kind.is_found_by_tags and "tags",
        kind.id and kind.trail and "CloudTrail",
    ]
    return Coverage(
        system="aws",
        kind=name,
        found_by=", ".join(way for way in ways if isinstance(way, str) and way),
        absence="yes" if kind.by_name else "by id",
        ownership="unknown" if not is_tagged else "ours" if kind.created else "ours via CloudTrail",
        compared=tuple(kind.compare),
        note=kind.note,
    )
