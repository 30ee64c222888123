"""Adds, lists and ends silences. The sweep sees that one has ended, and what is still broken is mailed."""

import uuid
from dataclasses import dataclass
from datetime import timedelta

from crosscheck.model.base import CrosscheckError, make_id
from crosscheck.model.history import Filter
from crosscheck.model.silence import Silence
from crosscheck.service.history import History
from crosscheck.service.ids import choose_id, parse_id_prefix
from crosscheck.store.table import Table

LONGEST = timedelta(days=366)
_MAX_TEXT = 300


@dataclass(frozen=True)
class Silences:
    table: Table

    def add(
        self,
        lasting: timedelta,
        *,
        author: str,
        reason: str,
        incident: str | None = None,
        cluster: str | None = None,
        namespace: str | None = None,
        rule: str | None = None,
    ) -> Silence:
        """`incident` is an id as typed. A finding's id stands for its incident."""
        namespace, rule = (text and text.strip().lower() for text in (namespace, rule))
        if "" in (incident, cluster, namespace, rule):  # an unset shell variable must not widen a silence
            raise CrosscheckError(
                "An empty id, cluster, namespace or rule silences nothing. Give it a value."
            )
        if not (incident or cluster or namespace or rule):
            raise CrosscheckError("Say what to silence: an incident's id, --cluster, --namespace or --rule.")
        if not timedelta() < lasting <= LONGEST:
            raise CrosscheckError("A silence must last more than no time, and at most a year.")
        if not all(0 < len(text.strip()) <= _MAX_TEXT for text in (author, reason)):
            raise CrosscheckError(
                f"A silence needs an author and a reason, of at most {_MAX_TEXT} characters."
            )
        history, now = History(self.table), self.table.now()
        cluster = cluster and history.find_clusters([cluster])[0].name
        if incident:
            key, [state, *_] = history.find(incident)
            if cluster not in (None, state.cluster):
                raise CrosscheckError(f"{key} is in {state.cluster}, not in {cluster}.")
            incident, cluster = state.current.incident if key == state.id else key, state.cluster
        scope = {"incident": incident, "cluster": cluster, "namespace": namespace, "rule": rule}
        origin = {"author": author.strip(), "reason": reason.strip(), "created_at": now}
        fields = {"id": make_id(uuid.uuid4().hex), "until": now + lasting, **scope, **origin}
        return self.table.put(Silence.model_validate(fields))

    def count_covered(self, silence: Silence) -> int:
        """Zero may be a typo, or may be a silence ahead of planned work."""
        wanted = Filter(
            clusters=[silence.cluster] if silence.cluster else [],
            rules=[silence.rule] if silence.rule else [],
        )
        return sum(silence.covers(tracked.finding) for tracked in History(self.table).list_findings(wanted))

    def list_silences(self, *, ended: bool = False) -> list[Silence]:
        """The next to end first."""
        silences = (one for one in self.table.list_silences() if ended or one.is_active(self.table.now()))
        return sorted(silences, key=lambda silence: silence.until)

    def remove(self, typed: str) -> Silence:
        """Takes the silence's id, or that of the incident that it was added for."""
        start, now = parse_id_prefix(typed), self.table.now()
        named = {
            one.id: one
            for one in self.list_silences()
            if one.id.startswith(start) or (one.incident or "").startswith(start)
        }
        key = choose_id(named, typed, what="active silence", listed_by="crosscheck silence list")
        return self.table.update(named[key], lambda stored: stored.replace(until=min(stored.until, now)))
