"""Works through what is due in one cluster, under a lease.

The order of its writes is what makes a crash harmless: a case records that it is owed a mail before
its members stop being due, and stays due itself until that mail has gone. It sends no wake-ups, as
Lambda would stop the loop. What it puts off is found by the sweep.
"""

import uuid
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import timedelta
from itertools import chain, islice

from crosscheck.config import Config
from crosscheck.model.notice import News, Notice
from crosscheck.model.stored import IncidentState, Lease
from crosscheck.notifications import schedule
from crosscheck.notifications.dedup import NotifyContext
from crosscheck.pipeline.delivery import Delivery
from crosscheck.pipeline.load import first_sync_is_in, has_work, load_context
from crosscheck.pipeline.reverify import reverify
from crosscheck.store.table import ConflictError, Table

_ROUNDS = 3
_CHUNK = 500


@dataclass(frozen=True)
class Notifier:
    table: Table
    publish: Callable[[Notice], None]
    config: Config

    def wake(self, cluster: str, time_left: timedelta = timedelta(minutes=5)) -> None:
        """`time_left` is how long the caller can live. The lease lasts as long, so it needs no renewal."""
        deadline = self.table.now() + time_left
        # The holder looks again after letting go, on behalf of any wake-up that it has turned away.
        for _ in range(_ROUNDS):
            if not has_work(self.table, cluster, load_context(self.table, cluster, self.config.timings)):
                return
            with self._lease(Lease(cluster=cluster, holder=uuid.uuid4().hex, until=deadline)) as held:
                if not held or not self._work(cluster, (deadline - self.table.now()) / 4):
                    return

    @contextmanager
    def _lease(self, mine: Lease) -> Iterator[bool]:
        def take(desk: Lease) -> Lease:
            is_free = desk.holder is None or desk.until <= self.table.now()
            return desk.replace(holder=mine.holder, until=mine.until) if is_free else desk

        blank = Lease(cluster=mine.cluster)
        if self.table.update(blank, take).holder != mine.holder:
            yield False
            return
        try:
            yield True
        finally:
            self.table.update(
                blank, lambda desk: desk.replace(holder=None) if desk.holder == mine.holder else desk
            )

    def _work(self, cluster: str, share: timedelta) -> bool:
        """False if the cap holds a notice back, before which nothing else may be decided.

        Reviewing and verifying each get a `share` of the time, so that no storm can crowd out its own mail.
        """
        situation = load_context(self.table, cluster, self.config.timings)
        delivery = Delivery(self.table, self.publish, self.config, cluster, situation, share.total_seconds())
        if not delivery.finish_interrupted():
            return False
        syncing = situation.cluster if first_sync_is_in(self.table, situation) else None
        if syncing:
            situation = replace(situation, cluster=syncing.replace(synced=True))
        released = bool(syncing or situation.ended)
        due = list(self.table.list_due(cluster, situation.now))
        findings = [key.id for key in due if key.is_finding]
        findings += [finding for finding, _ in self.table.list_history(cluster)] if released else []
        incidents = {key.id for key in due if key.is_incident}
        for chunk in _chunks(dict.fromkeys(findings)):
            seconds = (situation.now + share - self.table.now()).total_seconds()
            if seconds <= 0 and not released:  # a digest must wait for all that belongs in it
                break
            incidents |= self._review(cluster, chunk, situation, max(seconds, 0))
        if syncing:
            self.table.update(syncing, lambda known: known.replace(synced=True))
        if situation.ended:
            ended = [silence.id for silence in situation.silences if not silence.is_active(situation.now)]
            self.table.update(Lease(cluster=cluster), lambda desk: desk.replace(ended_silences=ended))
        cases = [
            self._advance(case, situation) for case in self.table.get_incidents(incidents) if case.opened_at
        ]
        owed = [case for case in cases if case.pending and case.due and case.due <= situation.now]
        replace(delivery, situation=situation).send(owed + self._also_reminded(cluster, owed, situation))
        return True

    def _review(self, cluster: str, ids: list[str], situation: NotifyContext, seconds: float) -> set[str]:
        """Settles records, and gives the incidents that they bear on."""
        stored = {record.id: record for record in self.table.get_findings(ids) if situation.calls_for(record)}
        members: defaultdict[str, list[str]] = defaultdict(list)
        for record in stored.values():
            for incident in (record.current.incident, *record.left):
                members[incident].append(record.id)
        cases = {incident: IncidentState(id=incident, cluster=cluster) for incident in members}
        cases |= {case.id: case for case in self.table.get_incidents(members)}
        # The others are verified when their first mail is written.
        known = (record for record in stored.values() if cases[record.current.incident].notified_at)
        again = (one for one in known if situation.is_audible(one) and schedule.wants_lookup(one, situation))
        checked = stored | reverify(again, self.config, situation, seconds)
        records = {key: schedule.closed_if_over(record, situation) for key, record in checked.items()}
        for incident, case in cases.items():
            after = schedule.reviewed(case, (records[key] for key in members[incident]), situation)
            cases[incident] = case if after == case else self.table.put(after)
        for key, record in records.items():
            settled = schedule.settled(record, cases[record.current.incident], situation)
            if settled != stored[key]:
                with suppress(ConflictError):  # a report came between, and it is still due
                    self.table.put(settled)
        return {case.id for case in cases.values() if case.opened_at}

    def _advance(self, case: IncidentState, situation: NotifyContext) -> IncidentState:
        if self._has_members(case):
            after = schedule.reminded(case, situation)
        else:
            after = schedule.emptied(
                case, list(self.table.get_findings(case.recovered + case.moved)), situation
            )
        return case if after == case else self.table.put(after)

    def _has_members(self, case: IncidentState) -> bool:
        """Stops at the first, so that 800 recoveries do not each read the other 799."""
        records = map(
            self.table.get_finding, chain(self.table.list_members(case.id, page_size=10), case.triggers)
        )
        return any(record and schedule.is_member(record, case) for record in records)

    def _also_reminded(
        self, cluster: str, owed: list[IncidentState], situation: NotifyContext
    ) -> list[IncidentState]:
        """A reminder takes along those that are half due, so that a day has two of them at most."""
        if not any(case.pending is News.REMINDER for case in owed):
            return []
        half = situation.timings.reminder / 2
        soon = self.table.get_incidents(
            key.id for key in self.table.list_due(cluster, situation.now + half) if key.is_incident
        )
        idle = (
            case
            for case in soon
            if not case.pending and case.notified_at and case.notified_at + half <= situation.now
        )
        return [self.table.put(schedule.owing(case, News.REMINDER, situation.now)) for case in idle]


def _chunks(ids: Iterable[str]) -> Iterator[list[str]]:
    remaining = iter(ids)
    return iter(lambda: list(islice(remaining, _CHUNK)), [])
