"""AWS: a table of kinds that can be proven, and a search by tags for the rest."""

from crosscheck.model.resource import Resource
from crosscheck.model.verification import LookupRequest, State, Verification
from crosscheck.verification.aws.account import proven_reader
from crosscheck.verification.aws.identity import region_of
from crosscheck.verification.aws.search import Search
from crosscheck.verification.aws.table import AwsKind, kind_of, table
from crosscheck.verification.aws.tags import KIND_TAG, as_tags, own_tags, tagged_arns
from crosscheck.verification.system import CannotTellError, Coverage, Run

_LONG_TAIL = Coverage(
    "aws",
    "any other kind with Crossplane's tags",
    "tags",
    "no",
    "unknown",
    note="Candidates from the Tagging API.",
)


def look_up(inquiry: LookupRequest, run: Run) -> Verification:
    resource = Resource(inquiry.resource)
    if (kind := kind_of(resource.group_kind)) is None:
        return _candidates(resource, inquiry, run)
    reader = proven_reader(inquiry, region_of(resource, kind.region), run)
    return Search(resource, inquiry.question, kind, reader).conclude()


def coverage() -> list[Coverage]:
    by_group = sorted(
        table().items(), key=lambda item: (item[0].endswith("crossplane.io"), item[0].split(".")[1])
    )
    return [*(_coverage_of(name, kind) for name, kind in by_group), _LONG_TAIL]


def _candidates(resource: Resource, inquiry: LookupRequest, run: Run) -> Verification:
    if KIND_TAG not in as_tags(resource.parameters.get("tags")):
        raise CannotTellError(
            f"Crosscheck has no lookup for {resource.kind}, and it has no tags to search by."
        )
    region = region_of(resource, "region" if "region" in resource.parameters else None)
    reader = proven_reader(inquiry, region, run)
    arns = tagged_arns(reader, own_tags(resource))
    result = (
        f"These carry its tags, though the Tagging API also lists deleted objects: {', '.join(arns)}."
        if arns
        else "Nothing was found by its tags, which does not prove there is none."
    )
    return Verification(
        system="aws",
        state=State.UNKNOWN,
        checked_at=run.now,
        account=reader.account,
        region=region,
        candidates=arns,
        evidence=[f"Crosscheck has no direct lookup for {resource.kind}.", result],
    )


def _coverage_of(name: str, kind: AwsKind) -> Coverage:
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
