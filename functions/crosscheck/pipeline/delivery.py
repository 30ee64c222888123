"""Sends the mail that a cluster's cases are owed.

A notice is stored, then published, then written into its cases, then deleted. Whichever step fails,
the next run goes on from the stored notice, so people get it at least once and always with one id.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from crosscheck.config import Config
from crosscheck.model.history import EntryType
from crosscheck.model.notice import News, Notice
from crosscheck.model.stored import FindingState, IncidentState, Outgoing, RateLimitLog
from crosscheck.notifications import drafting, rate_limit
from crosscheck.notifications.dedup import Advice, NotifyContext
from crosscheck.notifications.drafting import MAX_LISTED, Draft, Roll
from crosscheck.notifications.schedule import is_member, noted, wants_lookup
from crosscheck.pipeline.reverify import reverify
from crosscheck.pipeline.verify import verify_and_advise
from crosscheck.store import schema
from crosscheck.store.table import ConflictError, Table

_MAX_INCIDENTS = 10_000  # in one round; their ids must fit in one item
_MAX_HELD = 5_000  # members in memory, past which an incident gets only as many as a mail lists


@dataclass(frozen=True)
class Delivery:
    table: Table
    publish: Callable[[Notice], None]
    config: Config
    cluster: str
    situation: NotifyContext
    lookup_seconds: float

    def finish_interrupted(self) -> bool:
        """True once no notice is on its way out."""
        outgoing = self.table.get(Outgoing, schema.make_outgoing_key(self.cluster))
        if outgoing and (outgoing.published or self._admit(outgoing)):
            self._finish(outgoing)
            return True
        return outgoing is None

    def send(self, cases: Sequence[IncidentState]) -> None:
        if not cases:
            return
        if self._room_at() > self.table.now():  # no lookups for mail that cannot go
            self._hold(cases)
            return
        mails = rate_limit.mails_of(self._drafts(cases[:_MAX_INCIDENTS]))
        while mails and self._try(mails[0], overflow=False):
            del mails[0]
        rest = [draft for mail in mails for draft in mail]
        if rest and not self._try(rest, overflow=True):
            unsent = {draft.case.id for draft in rest}
            self._hold([case for case in cases if case.id in unsent])

    def _drafts(self, cases: Sequence[IncidentState]) -> list[Draft]:
        ready, room = [], _MAX_HELD
        for case in cases:
            roll = drafting.roll_of(case, self._members(case), max(room, MAX_LISTED), self.situation)
            room -= len(roll.records)
            own = (record for record in roll.records if is_member(record, case))
            if held := drafting.held_for_attempts(case, own, self.situation):
                self.table.put(held)
            else:
                ready.append((case, roll))
        checked = self._verified([record for _, roll in ready for record in roll.records])
        drafts = [self._draft(case, roll, checked) for case, roll in ready]
        for draft in drafts:
            if draft.entry is None:
                self.table.put(draft.case)
        return drafts

    def _members(self, case: IncidentState) -> Iterator[FindingState]:
        if case.pending is not News.RESOLVED:
            return self.table.get_findings([*self.table.list_members(case.id), *case.triggers])
        since_opened = self.table.list_members(case.id, closed_since=case.opened_at)
        return self.table.get_findings([*since_opened, *case.recovered, *case.moved])

    def _verified(self, records: Sequence[FindingState]) -> dict[str, FindingState]:
        situation = self.situation
        wanted = {
            one.id: one for one in records if situation.is_audible(one) and wants_lookup(one, situation)
        }
        checked = reverify(wanted.values(), self.config, situation, self.lookup_seconds)
        for record in checked.values():
            with suppress(ConflictError):  # its commands are guarded, and the newer state is due
                self.table.put(record)
        return checked

    def _draft(self, case: IncidentState, roll: Roll, checked: dict[str, FindingState]) -> Draft:
        roll = roll._replace(records=[checked.get(record.id, record) for record in roll.records])
        unverified = [record.current for record in roll.records if record.current.lookup_request]
        advice = verify_and_advise(unverified, self.config, self.situation.now, verify=False)
        return drafting.drafted(case, roll, {finding.id: finding for finding in advice}, self.situation)

    def _try(self, drafts: Sequence[Draft], *, overflow: bool) -> bool:
        outgoing = drafting.outgoing(drafts, self.situation, overflow=overflow)
        if not self._admit(outgoing):
            return False
        for draft in drafts:
            self.table.put(draft.case)
        self._finish(self.table.put(outgoing))
        return True

    def _finish(self, outgoing: Outgoing) -> None:
        if not outgoing.published:
            self.publish(outgoing.notice)
            self.table.put(outgoing.replace(published=True))
        for record in self.table.get_findings(outgoing.notified):
            self.table.revise(record, partial(_marked, advice=Advice(*outgoing.notified[record.id])))
        for case in self.table.get_incidents(outgoing.incidents):
            self.table.put(drafting.told(case, outgoing.notice, self.situation))
        self.table.delete(schema.make_outgoing_key(self.cluster))

    def _admit(self, outgoing: Outgoing) -> bool:
        now, timings = self.table.now(), self.situation.timings
        ledger = self.table.update(
            RateLimitLog(), lambda ledger: rate_limit.admitted(ledger, outgoing, now, timings)
        )
        return any((sent.notice, sent.at) == (outgoing.notice.id, now) for sent in ledger.sent)

    def _room_at(self) -> datetime:
        ledger = self.table.get(RateLimitLog, schema.RATE_LIMIT_LOG) or RateLimitLog()
        room_at = partial(rate_limit.room_at, ledger, self.cluster, self.table.now(), self.situation.timings)
        return min(room_at(overflow=False), room_at(overflow=True))

    def _hold(self, cases: Sequence[IncidentState]) -> None:
        text = f"The cap on mail ({self.situation.timings.mails_per_hour} an hour) left no room."
        due = self._room_at()
        for case in cases:
            self.table.put(
                noted(case, EntryType.HELD, text, self.situation.now).replace(overflowed=True, due=due)
            )


def _marked(record: FindingState, advice: Advice) -> FindingState:
    return record.replace(notified=advice.added_to(record.notified))
