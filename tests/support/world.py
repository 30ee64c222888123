"""The stack's services in one process, with a clock that tests turn and a forwarder that they script."""

import heapq
import itertools
import os
from datetime import timedelta

from crosscheck.config import Config
from crosscheck.config.timings import LONGEST_WAIT
from crosscheck.model.base import make_id
from crosscheck.model.history import Filter, Status
from crosscheck.model.messages import Heartbeat, Report, compute_shard, parse_message
from crosscheck.model.stored import make_stamp
from crosscheck.model.verification import Verification
from crosscheck.pipeline.ingest import Ingest
from crosscheck.pipeline.notify import Notifier
from crosscheck.pipeline.sweep import Sweeper
from crosscheck.remediation.advice import advise
from crosscheck.service.history import History
from crosscheck.service.silences import Silences
from crosscheck.store import schema
from crosscheck.store.table import Table
from tests.support import builders as b
from tests.support.memory import MemoryClient

MINUTE = timedelta(minutes=1)
_NUMBERS = itertools.count()


def expired(name, age=0, **rest):
    return b.managed(b.QUEUE_V2, name, b.expired(age), **rest)


def denied(name, action="sqs:CreateQueue", age=0, **rest):
    return b.managed(b.QUEUE_V2, name, b.denied(action, age), **rest)


def stuck(name, attempt=0, **rest):
    return b.stuck(b.QUEUE_V2, name, attempt=attempt, params={"name": name}, **rest)


def healthy(name, **rest):
    return b.managed(b.QUEUE_V2, name, b.ready(), **rest)


def many_causes(count, age=60):
    return [denied(f"q{number}", f"sqs:Action{number}", age) for number in range(count)]


def new_table(client):
    name = f"table-{os.getpid()}-{next(_NUMBERS)}"
    client.create_table(TableName=name, **schema.DEFINITION)
    return name


def uid(obj):
    return obj["metadata"]["uid"]


class Forwarder:
    """Writes the messages that a forwarder would. Objects are as old at `now` as they were built to be."""

    def __init__(self, cluster="prod"):
        self.cluster, self.unhealthy, self.present, self._stamp = cluster, {}, set(), 0

    def report(self, now, objects=(), deleted=(), initial=False):
        digests = {uid(obj): _digest(obj) for obj in objects if _digest(obj)}
        for obj in [*objects, *deleted]:
            self.unhealthy.pop(uid(obj), None)
        self.unhealthy |= digests
        self.present = (self.present | set(map(uid, objects))) - set(map(uid, deleted))
        context = [b.provider_config(group="aws.m.upbound.io")]
        snapshot = b.snapshot(
            b.rebased([*objects, *context], now),
            cluster=self.cluster,
            observed_at=now,
            subjects=[b.view(obj).key for obj in objects],
            deleted=b.rebased(deleted, now),
        )
        return Report(**self._head(now), snapshot=snapshot, digests=digests, initial=initial)

    def heartbeat(self, now, *, inventory=False, shard=0, shards=1, **fields):
        own = {key: digest for key, digest in self.unhealthy.items() if compute_shard(key, shards) == shard}
        fields |= {"shard": shard, "shards": shards, "present": sorted(self.present) if inventory else None}
        return Heartbeat(**self._head(now), observed_at=now, interval=60, unhealthy=own, **fields)

    def _head(self, now):
        self._stamp = max(self._stamp + 1, make_stamp(now))
        return {"cluster": self.cluster, "stamp": self._stamp}


def _digest(obj):
    conditions = obj.get("status", {}).get("conditions", [])
    errors = [
        one.get("message", "").rpartition("api error")[2] for one in conditions if one["status"] != "True"
    ]
    return make_id(*errors) if errors else None


class Cloud:
    """Stands in for the lookups, and leaves the advice to the real code. Unless told, a thing is absent."""

    def __init__(self):
        self.answers, self.asked = {}, []

    def verify_and_advise(self, findings, config, now, *, verify, budget_seconds):
        self.asked += [finding.resource.name for finding in findings]
        return [advise(finding, self._look(finding.resource.name, now)) for finding in findings]

    def _look(self, name, now):
        found = {"state": "exists", "external_name": f"https://sqs.example/{name}"}
        fields = {
            "absent": {"state": "absent"},
            "ours": found | {"ownership": "ours"},
            "foreign": found | {"ownership": "foreign"},
            "down": {"state": "unknown"},
        }[self.answers.get(name, "absent")]
        return Verification(system="aws", checked_at=now, account=b.ACCOUNT, region=b.REGION, **fields)


class World:
    """`client` is a DynamoDB client that has the table. Without one, the table is in memory."""

    def __init__(self, cloud=None, client=None, table="findings", now=b.NOW, **timings):
        self.now, self.cloud = now, cloud
        self.config = Config.model_validate({"timings": timings})
        self.memory = MemoryClient()
        self.table = Table(table, clock=lambda: self.now, client=client or self.memory)
        self.mails, self.forwarder, self.beating = [], Forwarder(), {}
        self.ingest = Ingest(self.table, self, self.config)
        self.sweeper = Sweeper(self.table, self, self.config)
        self.notifier = Notifier(self.table, lambda notice: self.publish(notice), self.config)
        self.history, self.silences = History(self.table), Silences(self.table)
        self.wakeups = []

    def publish(self, notice):
        self.mails.append(notice)

    def send(self, cluster, *delays):
        """The wake-up queue."""
        for delay in {max(delay, timedelta()) for delay in delays if delay <= LONGEST_WAIT}:
            heapq.heappush(self.wakeups, (self.now + delay, cluster))

    def accept(self, *messages):
        for message in messages:
            self.ingest.accept(parse_message(message.model_dump_json()))
            self.memory.catch_up()

    def report(self, *objects, **fields):
        self.accept(self.forwarder.report(self.now, objects, **fields))

    def beat(self, **fields):
        self.accept(self.forwarder.heartbeat(self.now, **fields))

    def started(self):
        """A healthy cluster whose first sync is over."""
        self.beat(inventory=True)
        return self.wait(1)

    def wait(self, minutes, every=1):
        """Heartbeats, sweeps and wake-ups. `beating` has the heartbeats' fields, or is None for silence."""
        end = self.now + minutes * MINUTE
        while self.now < end:
            self._wake_until(min(end, self.now + every * MINUTE))
            if self.beating is not None:
                self.beat(**self.beating)
            self.memory.catch_up()
            self.sweeper.sweep()
            self.memory.catch_up()
            self._wake_until(self.now)
        return self

    def wake(self, cluster="prod"):
        """Within one wake-up the indexes do not move, which is the worst that they can lag."""
        self.memory.catch_up()
        self.notifier.wake(cluster)
        self.memory.catch_up()

    def _wake_until(self, time):
        while self.wakeups and self.wakeups[0][0] <= time:
            at, cluster = heapq.heappop(self.wakeups)
            self.now = max(self.now, at)
            self.wake(cluster)
        self.now = time

    def findings(self, **wanted):
        return self.history.list_findings(Filter(**{"states": list(Status), **wanted}), timelines=True)

    def states(self):
        return {tracked.finding.resource.name: tracked.state for tracked in self.findings()}

    def story(self, name):
        [tracked] = self.findings(resource=name)
        return [(moment.what, moment.text) for moment in tracked.timeline]

    @property
    def news(self):
        return [notice.news for notice in self.mails]


def names(entry):
    return sorted(finding.resource.name for finding in entry.findings)
