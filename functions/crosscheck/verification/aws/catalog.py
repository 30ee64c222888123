"""The catalog of kinds: one record in `kinds/*.yaml` says all that is particular to a kind.

The lookups, the IAM policy, the docs and the tests over every kind are all derived from it.
"""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files

import yaml
from pydantic import Field

from crosscheck.model.base import Json, Typed


class Call(Typed):
    """One read. Its expressions see the kind's keys, `id`, `account`, `region` and `partition`.

    Attributes:
        items: Picks the objects out of the reply. By default the reply is the object.
        match: Keeps the items that are the one wanted, where neighbours come back too.
        absent: The exact error codes that mean "there is none".
        listing: It is read to its last page, and may prove absence by lacking the object.
        absent_when: A reply that means "there is none", from a service that sends no error.
        caveat: Why the calls before this one do not prove absence alone.
        sensitive: The reply may hold secrets, so the call is made only when the operator allows it.
    """

    call: str
    parameters: Json = Field(default={}, alias="with")
    items: str = "@"
    match: str | None = None
    absent: list[str] = []
    listing: bool = False
    absent_when: str | None = None
    caveat: str = ""
    sensitive: bool = False


class Trail(Typed):
    """The CloudTrail event of a create, and where in it the external name stands."""

    event: str
    id: str


class AwsKind(Typed):
    """How to find one kind's external object, and how to read it.

    Attributes:
        region: The field of the spec that holds it. None for a global kind.
        id: The shape of an external name that AWS or the provider assigns. Its named groups may be
            keys, `account` or `region`. Without it, the external name is the key `name`.
        old_id: The shape of an external name from which nothing can be looked up.
        keys: The fields of the spec that identify the object, each with its shape.
        defaults: The keys that a spec may leave out.
        parent: Read before `by_name`, whose expressions see it as `parent`.
        by_name: Finds the object by its keys. Absence needs each later call to agree with the first.
        by_tags: The service's own listing, if it has one. It sees `spec`, `managed_kind`, `managed_name`.
        id_in_arn: Picks the id out of an ARN from the Tagging API.
        details: More reads of what was found, each seen by expressions under its name.
        tags: None for a kind that cannot be tagged.
        gone: True of what lingers in replies after it was deleted.
        broken: True of an object whose creation failed half-way.
        compare: For a field of the spec, the object's value.
    """

    noun: str
    service: str
    region: str | None = "region"
    id: str | None = None
    old_id: str | None = None
    keys: dict[str, str] = {}
    defaults: dict[str, str] = {}
    parent: Call | None = None
    by_id: Call | None = None
    by_name: list[Call] = []
    by_tags: Call | None = None
    id_in_arn: str | None = "(.+)"
    details: dict[str, Call] = {}
    external_name: str = "name"
    tags: str | None = None
    created: str | None = None
    trail: Trail | None = None
    deleting: str | None = None
    gone: str | None = None
    broken: str | None = None
    compare: dict[str, str] = {}
    note: str = ""

    @property
    def is_found_by_tags(self) -> bool:
        return bool(self.id and self.tags and (self.by_tags or self.id_in_arn))

    def list_calls(self) -> Iterator[Call]:
        yield from filter(None, (self.parent, self.by_id, *self.by_name, self.by_tags))
        yield from self.details.values()


@cache
def load_catalog() -> dict[str, AwsKind]:
    """By `Kind.group`. A record with `like` starts as a copy of the one that it names."""
    records: dict[str, Json] = {}
    for file in files(__package__).joinpath("kinds").iterdir():
        records |= yaml.load(file.read_bytes(), Loader=yaml.CSafeLoader)
    copies = {
        name: records[record.pop("like")] | record for name, record in records.items() if "like" in record
    }
    return {name: AwsKind.model_validate(record) for name, record in sorted((records | copies).items())}


def find_kind(group_kind: str) -> AwsKind | None:
    """Namespaced kinds, with `.m.` in their group, share the record of their cluster-wide twins."""
    return load_catalog().get(group_kind.replace(".aws.m.", ".aws."))
