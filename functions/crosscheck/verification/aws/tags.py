"""Tags as AWS's services return them, and the search by Crossplane's tags."""

from typing import Any

from crosscheck.model.resource import Resource
from crosscheck.verification.aws.access import Reader
from crosscheck.verification.ownership import KIND_TAG, NAME_TAG, Tags, expect_crossplane_tags

SEARCH = ("resourcegroupstaggingapi", "GetResources")


def parse_tags(value: Any) -> Tags:
    """From a mapping, or a list of pairs under any of the names that AWS's services give them."""
    if isinstance(value, list):
        pairs = [{key.lower().removeprefix("tag"): text for key, text in tag.items()} for tag in value]
        return {pair["key"]: pair.get("value", "") for pair in pairs}
    return value if isinstance(value, dict) else {}


def get_search_tags(resource: Resource) -> Tags:
    written = expect_crossplane_tags(resource).written
    return {key: written[key] for key in (KIND_TAG, NAME_TAG)}


def list_tagged_arns(reader: Reader, resource: Resource) -> list[str]:
    """Candidates only: the Tagging API lags, omits some services, and lists deleted objects for hours."""
    filters = [{"Key": key, "Values": [value]} for key, value in get_search_tags(resource).items()]
    reply = reader.read_pages(*SEARCH, {"TagFilters": filters})
    return sorted({entry["ResourceARN"] for entry in reply.get("ResourceTagMappingList", [])})
