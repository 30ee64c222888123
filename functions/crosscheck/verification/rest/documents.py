"""Reads an object's owner, age and fields from the document that a system returned."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import jmespath

from crosscheck.model.base import Json
from crosscheck.model.resource import NEVER, parse_time
from crosscheck.model.verification import Ownership, Verification
from crosscheck.verification.comparison import compare_spec
from crosscheck.verification.evidence import ExternalObject, Lookup
from crosscheck.verification.ownership import expect_spec_tags, judge_ownership
from crosscheck.verification.system import Coverage


@dataclass(frozen=True)
class DocumentSchema:
    """Where a kind's document keeps each fact, as JMESPath.

    Attributes:
        required: A text that every document of the kind has.
        compared: The spec's fields, and where the document has them.
        tags: The spec's field for tags or labels, which the document has under the same name.
        deleting: The value of `status` while the object is being deleted.
    """

    required: str = "name"
    compared: Mapping[str, str] = field(default_factory=dict)
    tags: str | None = None
    created: str | None = None
    status: str | None = None
    deleting: str | None = None

    def make_coverage(self, system: str, kind: str, found_by: str, absence: str = "yes") -> Coverage:
        if not self.tags:
            return Coverage(system, kind, found_by, absence, Ownership.UNKNOWN, (*self.compared,))
        best = Ownership.OURS if self.created else Ownership.LIKELY
        return Coverage(system, kind, found_by, absence, best, (*self.compared, self.tags))

    def describe(self, lookup: Lookup, document: Json, external_name: str, *keys: str) -> Verification:
        """`keys` are the spec's fields that say which object is meant, and so need no comparing."""
        resource, status = lookup.resource, _pick(self.status, document)
        created = None if (time := parse_time(_pick(self.created, document))) == NEVER else time
        tags = _get_tags(document, self.tags)
        expected = expect_spec_tags(resource, _get_tags(resource.parameters, self.tags))
        values = {name: _pick(expression, document) for name, expression in self.compared.items()}
        observed = {name: value for name, value in values.items() if value is not None}
        tag_fields = {self.tags: tags} if self.tags else {}
        found = ExternalObject(
            noun=resource.kind,
            external_name=external_name or None,
            created=created,
            is_deleting=bool(status) and status == self.deleting,
            judgement=judge_ownership(resource, expected, tags, created),
            comparison=compare_spec(
                resource.parameters, observed, tag_fields, lambda path: path in keys, ignore_case=True
            ),
        )
        details = [f"Its status is {status}."] if isinstance(status, str) else []
        return lookup.conclude_found(found, *details)


def map_to_same(*fields: str) -> dict[str, str]:
    """For `compared`, where the document names the fields as the spec does."""
    return {name: name for name in fields}


def _pick(expression: str | None, document: Json) -> Any:
    return jmespath.search(expression, document) if expression else None


def _get_tags(fields: Json, name: str | None) -> Json:
    return tags if name and isinstance(tags := fields.get(name), dict) else {}
