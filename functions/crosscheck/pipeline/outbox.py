"""Delivers a cluster's notices within the rate limit, and records that it has.

A notice is stored, then published, then recorded in its findings and incidents, then deleted. Whichever step
fails, the next run goes on from the stored notice, so people get it at least once and always with one id.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from crosscheck.incidents.sizes import append_log
from crosscheck.model.history import EntryType
from crosscheck.model.notice import Notice
from crosscheck.model.stored import IncidentState, Outgoing, RateLimitLog
from crosscheck.notifications import rate_limit
from crosscheck.notifications.context import NotifyContext
from crosscheck.notifications.dedup import Advice, record_advice, record_delivery
from crosscheck.store import schema
from crosscheck.store.table import Table


@dataclass(frozen=True)
class Outbox:
    table: Table
    publish: Callable[[Notice], None]
    context: NotifyContext

    def resume(self) -> bool:
        """Finishes the notice of a run that was interrupted. True once the outbox is empty."""
        outgoing = self.table.get(Outgoing, schema.make_outgoing_key(self.context.cluster))
        if outgoing and (outgoing.published or self._admit(outgoing)):
            self._finish(outgoing)
            return True
        return outgoing is None

    def send(self, outgoing: Outgoing, incidents: Iterable[IncidentState]) -> bool:
        """False if the rate limit has no room for it, and then nothing is stored."""
        if not self._admit(outgoing):
            return False
        for incident in incidents:
            self.table.put(incident)
        self._finish(self.table.put(outgoing))
        return True

    def find_room(self) -> datetime:
        """The earliest time for a notice of any sort."""
        log = self.table.get(RateLimitLog, schema.RATE_LIMIT_LOG) or RateLimitLog()
        asked = (log, self.context.cluster, self.table.now(), self.context.timings)
        return min(rate_limit.find_room(*asked, overflow=False), rate_limit.find_room(*asked, overflow=True))

    def postpone(self, incidents: Iterable[IncidentState]) -> None:
        text = f"The cap on mail ({self.context.timings.mails_per_hour} an hour) left no room."
        due = self.find_room()
        for incident in incidents:
            held = append_log(incident, EntryType.HELD, text, self.context.now)
            self.table.put(held.replace(overflowed=True, due=due))

    def _admit(self, outgoing: Outgoing) -> bool:
        now, timings = self.table.now(), self.context.timings
        log = self.table.update(RateLimitLog(), lambda log: rate_limit.admit(log, outgoing, now, timings))
        return any((sent.notice, sent.at) == (outgoing.notice.id, now) for sent in log.sent)

    def _finish(self, outgoing: Outgoing) -> None:
        if not outgoing.published:
            self.publish(outgoing.notice)
            self.table.put(outgoing.replace(published=True))
        for state in self.table.get_findings(outgoing.notified):
            self.table.revise(state, partial(record_advice, advice=Advice(*outgoing.notified[state.id])))
        for incident in self.table.get_incidents(outgoing.incidents):
            self.table.put(record_delivery(incident, outgoing.notice, self.context))
        self.table.delete(schema.make_outgoing_key(self.context.cluster))
