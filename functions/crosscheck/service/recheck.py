"""Verifies a finding, or every finding of an incident, now. `notify` then mails any advice that changed."""

from contextlib import suppress
from datetime import timedelta

from crosscheck.aws.wakeups import Wakeups
from crosscheck.config import Config
from crosscheck.model.base import CrosscheckError
from crosscheck.model.history import TrackedFinding, TrackedIncident
from crosscheck.pipeline.load import load_context
from crosscheck.pipeline.reverify import reverify
from crosscheck.service.history import History
from crosscheck.store.table import ConflictError, Table


def recheck(
    typed: str, table: Table, wakeups: Wakeups, config: Config, budget_seconds: float = 40
) -> TrackedFinding | TrackedIncident:
    history = History(table)
    key, records = history.find(typed)
    failing = [record for record in records if record.is_failing]
    asked = [record for record in failing if record.finding and record.finding.lookup_request]
    if not asked:
        why = "no external system can say more about it" if failing else "it is not failing any more"
        raise CrosscheckError(f"There is nothing to check for {key}: {why}. See `crosscheck show {key}`.")
    cluster = asked[0].cluster
    situation = load_context(table, cluster, config.timings)
    for record in reverify(asked, config, situation, budget_seconds).values():
        with suppress(ConflictError):  # the object has moved on, so the answer is out of date
            table.put(record.replace(due=situation.now))
    wakeups.send(cluster, timedelta(seconds=1))  # by when the index has caught up
    return history.show(key)
