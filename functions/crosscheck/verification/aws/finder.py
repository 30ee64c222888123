"""Carries out a record's calls. An empty list from here is proof, and all doubt is raised."""

import re
from dataclasses import dataclass, field
from typing import Any

from crosscheck.model.base import Json
from crosscheck.model.resource import Resource
from crosscheck.verification.aws.access import Reader, RefusedError
from crosscheck.verification.aws.actions import action_of
from crosscheck.verification.aws.expressions import evaluate, filled
from crosscheck.verification.aws.identity import Keys, check_place, keys_in_id
from crosscheck.verification.aws.table import AwsKind, Call
from crosscheck.verification.aws.tags import KIND_TAG, NAME_TAG, Tags, as_tags, own_tags, tagged_arns
from crosscheck.verification.system import CannotTellError


@dataclass
class Found:
    """An object in AWS. It may hold secrets, so only what the record picks from it goes any further.

    Attributes:
        unread: The details that are missing from `fields`.
        failures: Why, for those that were asked for.
    """

    kind: AwsKind
    fields: Json = field(repr=False)
    unread: set[str] = field(default_factory=set)
    failures: list[str] = field(default_factory=list)

    def knows(self, expression: str) -> bool:
        return self.unread.isdisjoint(re.findall(r"\w+", expression))

    def value(self, expression: str | None) -> Any:
        return evaluate(expression, self.fields) if expression and self.knows(expression) else None

    @property
    def name(self) -> str:
        return str(self.value(self.kind.external_name))

    @property
    def tags(self) -> Tags:
        return as_tags(self.value(self.kind.tags))


@dataclass(frozen=True)
class Finder:
    kind: AwsKind
    reader: Reader

    def by_name(self, keys: Keys) -> list[Found]:
        check_place(self.reader, *keys.values())
        fields: Json = self._place | self.kind.defaults | keys
        if self.kind.parent:
            if not (parents := self._items(self.kind.parent, fields)):
                return []
            fields["parent"] = parents[0]
        first, *second_opinions = self.kind.by_name
        if items := self._items(first, fields):
            return self._alive(items)
        for other in second_opinions:
            unseen = f"{self._action(first)} does not show the {self.kind.noun}. {other.caveat}"
            try:
                others = self._items(other, fields)
            except CannotTellError as doubt:
                raise CannotTellError(unseen, *doubt.evidence) from None
            if others:
                raise CannotTellError(unseen, f"{self._action(other)} does show it.")
        return []

    def by_id(self, external_name: str) -> list[Found]:
        keys = keys_in_id(external_name, self.kind)
        if keys is None:
            raise CannotTellError(f"{external_name[:80]!r} is not the id of such a {self.kind.noun}.")
        check_place(self.reader, external_name, said=keys)
        if self.kind.by_id is None or keys.keys() & self.kind.keys.keys():
            return self.by_name(keys)
        return self._alive(self._items(self.kind.by_id, self._place | {"id": external_name}))

    def by_tags(self, resource: Resource) -> list[Found]:
        """The exception to the rule: finding nothing here proves nothing."""
        if not self.kind.is_found_by_tags:
            return []
        tags = own_tags(resource)
        if self.kind.by_tags:
            wanted = {
                "managed_kind": tags[KIND_TAG],
                "managed_name": resource.name,
                "spec": resource.parameters,
            }
            found = self._alive(self._items(self.kind.by_tags, self._place | wanted))
        else:
            # The Tagging API goes on listing what was deleted, so each is read from its own service.
            ids = [re.search(str(self.kind.id_in_arn), arn) for arn in tagged_arns(self.reader, tags)]
            found = [one for said in ids if said for one in self.by_id(said[1])]
        marks = {key: tags[key] for key in (KIND_TAG, NAME_TAG)}
        return [one for one in found if one.failures or marks.items() <= one.tags.items()]

    @property
    def _place(self) -> Keys:
        return {
            "partition": self.reader.partition,
            "account": self.reader.account,
            "region": self.reader.region,
        }

    def _action(self, call: Call) -> str:
        return action_of(self.kind.service, call.call)

    def _reply(self, call: Call, fields: Json) -> Json | None:
        """None where AWS said, with the exact code, that there is none."""
        pages = None if call.listing else 1
        try:
            return self.reader.listing(self.kind.service, call.call, filled(call.parameters, fields), pages)
        except RefusedError as refusal:
            if refusal.code in call.absent:
                return None
            raise

    def _items(self, call: Call, fields: Json) -> list[Json]:
        reply = self._reply(call, fields)
        if reply is None or evaluate(call.absent_when, reply):
            return []
        picked = evaluate(call.items, reply)
        if not picked and not (call.listing and picked == []):
            raise CannotTellError(f"{self._action(call)} gave neither the {self.kind.noun} nor an error.")
        items = [fields | item for item in (picked if isinstance(picked, list) else [picked])]
        return [item for item in items if call.match is None or evaluate(call.match, item)]

    def _alive(self, items: list[Json]) -> list[Found]:
        return [self._detailed(item) for item in items if not evaluate(self.kind.gone, item)]

    def _detailed(self, item: Json) -> Found:
        """That it exists is known by now, and a detail that cannot be read does not change that."""
        found = Found(self.kind, item)
        for name, call in self.kind.details.items():
            if call.sensitive and not self.reader.run.config.accounts.sensitive_reads:
                found.unread.add(name)
                continue
            try:
                found.fields[name] = evaluate(call.items, self._reply(call, found.fields) or {})
            except CannotTellError as doubt:
                found.unread.add(name)
                found.failures += doubt.evidence
        return found
