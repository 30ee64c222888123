"""A cluster's text enters a URL only through here: as a whole, quoted segment of a path, or in a query."""

import re
from collections.abc import Mapping
from urllib.parse import quote

from crosscheck.model.base import Json
from crosscheck.model.redaction import REDACTED
from crosscheck.model.resource import Resource
from crosscheck.verification.system import CannotTellError


def check_name(field: str, value: object) -> str:
    """The value, if a lookup by it would be a lookup of the object that it names.

    Quoting is not enough for `/`, `\\` and `..`: some proxies unquote a path before they route it.
    """
    if value is None or value == "":
        raise CannotTellError(f"The resource gives no {field} to look it up by.")
    if isinstance(value, str) and REDACTED in value:
        raise CannotTellError(f"The resource's {field} was redacted, so it cannot be looked up.")
    if not isinstance(value, str) or not value.strip(". ") or "/" in value or "\\" in value:
        raise CannotTellError(f"The resource's {field} is not a plain name, so it was not looked up.")
    return value


def get_short_kind(resource: Resource) -> str:
    """`Account.storage`, for both the cluster-scoped and the namespaced group."""
    return re.sub(r"\.(azure|gcp)\.(m\.)?upbound\.io$", "", resource.group_kind)


def get_named_spec(resource: Resource) -> Json:
    """The spec's fields with `name`, for a kind whose external name is its name and defaults to its own."""
    given = resource.parameters
    return given | {"name": resource.external_name or given.get("name") or resource.name}


def quote_segment(field: str, value: object) -> str:
    return quote(check_name(field, value), safe="")


def list_fields(template: str) -> list[str]:
    return re.findall(r"{(\w+)}", template)


def fill(template: str, values: Mapping[str, object]) -> str:
    """The path that a template such as `/projects/{projectKey}` makes of these values."""
    segments = {field: quote_segment(field, values.get(field)) for field in list_fields(template)}
    return template.format_map(segments)
