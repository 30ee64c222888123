"""The search for one resource's object: by its recorded id, its name, its tags and CloudTrail.

Two things only can end in `absent`: a lookup by name, and a lookup by a recorded id when no create
has been tried since. Crossplane creates only after it has found the recorded id gone, so that id's
absence says nothing of what the create made.
"""

import re

from crosscheck.model.creation import is_create_in_doubt
from crosscheck.model.resource import Resource
from crosscheck.model.verification import Ownership, Question, State, Verification
from crosscheck.verification.aws.access import Reader
from crosscheck.verification.aws.finder import Finder, Found
from crosscheck.verification.aws.identity import (
    Keys,
    check_place,
    check_status,
    keys_in_spec,
    recorded_id,
    unset_keys,
)
from crosscheck.verification.aws.ownership import tags_agree
from crosscheck.verification.aws.report import VerificationBuilder
from crosscheck.verification.aws.table import AwsKind
from crosscheck.verification.aws.tags import NAME_TAG, own_tags, tagged_arns
from crosscheck.verification.system import CannotTellError

MAX_FROM_TRAIL = 10


class Search:
    def __init__(self, resource: Resource, question: Question, kind: AwsKind, reader: Reader) -> None:
        self.resource = resource
        self.kind = kind
        self.reader = reader
        self.finder = Finder(kind, reader)
        self.report = VerificationBuilder(resource, kind, reader, is_create_in_doubt(resource, question))

    def conclude(self) -> Verification:
        try:
            return self._search()
        except CannotTellError as doubt:
            return self.report.answer(State.UNKNOWN, *doubt.evidence)

    def _search(self) -> Verification:
        last_seen = {"account": self.resource.get_text("status.atProvider.ownerId")}
        last_seen |= (
            {"region": self.resource.get_text("status.atProvider.region")} if self.kind.region else {}
        )
        check_place(self.reader, self.resource.get_text("status.atProvider.arn"), said=last_seen)
        its_id = recorded_id(self.resource, self.kind)
        recorded = self.finder.by_id(its_id) if its_id else []
        id_is_current = its_id and not self.report.creating
        if recorded and id_is_current:
            return self.report.present([], recorded)
        if its_id and not recorded:
            self.report.note(f"The {self.kind.noun} that the resource records, {its_id}, does not exist.")
        keys = keys_in_spec(self.resource, self.kind)
        found = self.finder.by_name(keys) if keys else self.finder.by_tags(self.resource)
        if id_is_current:
            return self._gone(found, by_name=bool(keys))
        if found or recorded:
            return self.report.present(found, recorded)
        return self._absent(keys) if keys else self._lost()

    def _gone(self, others: list[Found], *, by_name: bool) -> Verification:
        """The recorded object is gone. Tags alone make no other its successor: namesakes share them."""
        successors = self._not_foreign(others) if by_name else self._judged(others, Ownership.OURS)
        if successors:
            return self.report.present(successors, [])
        return self._absent_but_for([one.name for one in self._judged(others, Ownership.LIKELY)])

    def _absent(self, keys: Keys) -> Verification:
        wanted = " and ".join(f"{key} {value}" for key, value in keys.items() if value)
        self.report.note(f"There is no {self.kind.noun} with {wanted}.")
        check_status(self.resource, keys, self.kind)
        if not (self.report.creating and self.kind.tags):
            return self.report.answer(State.ABSENT)
        names = self.report.if_possible("Leftovers were not searched for.", lambda: self._leftovers(keys))
        return self._absent_but_for(names)

    def _absent_but_for(self, names: list[str]) -> Verification:
        caveat = "it has this resource's tags, as a namesake's object would too"
        return self.report.answer(State.ABSENT, leftovers=[f"{name} ({caveat})" for name in names])

    def _leftovers(self, keys: Keys) -> list[str]:
        """What carries the resource's tags under another name, such as one made for an earlier spec."""
        if self.kind.id:
            found = self.finder.by_tags(self.resource)
            return [one.name for one in self._judged(found, Ownership.OURS, Ownership.LIKELY)]
        stale = re.compile(rf"[:/]{re.escape(keys['name'])}\Z")  # the Tagging API still lists what is deleted
        return [arn for arn in tagged_arns(self.reader, own_tags(self.resource)) if not stale.search(arn)]

    def _lost(self) -> Verification:
        unset = " or ".join(unset_keys(self.resource, self.kind))
        why = f"The spec does not set {unset}" if unset else "AWS assigns the id"
        self.report.note(f"{why}, so there is no name to look up.")
        made = self.report.if_possible("CloudTrail was not searched.", self._by_trail)
        if tagged := [one for one in made if tags_agree(self.resource, one.tags)]:
            self.report.note("CloudTrail gave the id.")
            return self.report.present(tagged, [])
        if self.kind.is_found_by_tags:
            self.report.note(f"No {self.kind.noun} was found by its tags, which proves nothing.")
        if names := [one.name for one in made]:
            self.report.note(f"CloudTrail shows these made soon after the attempt: {', '.join(names)}.")
        return self.report.answer(State.UNKNOWN, candidates=names)

    def _by_trail(self) -> list[Found]:
        ours = f'"{self.resource.name}"'
        ids = [
            one.name for one in self.report.creations() if NAME_TAG not in one.request or ours in one.request
        ]
        return self._not_foreign([one for said in ids[:MAX_FROM_TRAIL] for one in self.finder.by_id(said)])

    def _not_foreign(self, found: list[Found]) -> list[Found]:
        return self._judged(found, Ownership.OURS, Ownership.LIKELY, Ownership.UNKNOWN)

    def _judged(self, found: list[Found], *wanted: Ownership) -> list[Found]:
        return [one for one in found if self.report.judge(one).ownership in wanted]
