"""Faults of the process and of SQS. Each test ends with the right findings, and none closed wrongly."""

import json
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest

from crosscheck.aws.queue import MAX_BYTES
from tests.support import builders as b
from tests.support.cluster import eventually
from tests.support.objects import denied, expired, healthy, live, stuck
from tests.support.proxy import DRIP, Reply

pytestmark = pytest.mark.rig

DOWN = Reply(503, {"__type": "ServiceUnavailable", "message": "Service is unavailable"})


def test_kill_9_in_the_middle_of_a_storm(cluster, forwarder):
    names = [f"storm-{n}" for n in range(300)]
    gone, *_ = cluster.load([stuck("gone"), denied("fixed"), denied("lasting"), *map(healthy, names)])
    forwarder.start()
    forwarder.expect({"gone": "create-unconfirmed", "fixed": "permission", "lasting": "permission"})

    with ThreadPoolExecutor(1) as pool:
        storm = pool.submit(cluster.load, map(expired, names[:200]))
        forwarder.until(lambda: len(forwarder.stack.findings) > 3)
        forwarder.stop(signal.SIGKILL)
        storm.result()
    cluster.load([healthy("fixed"), *map(expired, names[200:])])
    cluster.delete(gone)
    forwarder.drain()
    reports = len(forwarder.stack.reports)
    forwarder.start()

    forwarder.expect({"lasting": "permission", "gone": "orphaned"} | dict.fromkeys(names, "credentials"))
    assert forwarder.stack.closed == ["fixed"]
    assert all(report.initial for report in forwarder.stack.reports[reports:])


def test_sigterm_sends_what_is_pending(cluster, forwarder):
    doomed, _ = cluster.load([stuck("doomed"), healthy("breaking")])
    forwarder.start("--heartbeat-seconds=600")
    forwarder.until(lambda: forwarder.stack.heartbeats)

    forwarder.sqs.rule = lambda request: DOWN
    cluster.delete(doomed)
    cluster.load([denied("breaking")])
    eventually(lambda: forwarder.metric("crosscheck_messages_failed_total") >= 2)
    forwarder.process.terminate()
    eventually(lambda: "Stopping" in forwarder.log)
    forwarder.sqs.rule = lambda request: None

    assert forwarder.process.wait(60) == 0
    forwarder.drain()
    assert forwarder.stack.findings == {"doomed": "orphaned", "breaking": "permission"}


def test_while_sqs_is_down_only_the_newest_state_of_each_object_waits(cluster, forwarder):
    names = [f"flapping-{n}" for n in range(20)]
    doomed, *_ = cluster.load([stuck("doomed"), denied("fixed"), *map(healthy, names)])
    forwarder.start()
    forwarder.expect({"doomed": "create-unconfirmed", "fixed": "permission"})

    forwarder.sqs.rule = lambda request: DOWN
    eventually(lambda: "SQS does not accept" in forwarder.probe("/readyz")[1])
    changes = forwarder.metric("crosscheck_changes_total")
    cluster.load([state(name) for state in [denied, healthy] * 15 + [expired] for name in names])
    (brief,) = cluster.load([stuck("brief")])
    cluster.load([healthy("fixed")])
    cluster.delete(doomed)
    cluster.delete(brief)
    eventually(lambda: forwarder.metric("crosscheck_changes_total") >= changes + 31 * 20 + 6)
    assert forwarder.metric("crosscheck_pending") <= 20 + 3
    assert forwarder.probe("/healthz")[0] == 200

    forwarder.sqs.rule = lambda request: None
    forwarder.expect({"doomed": "orphaned", "brief": "orphaned"} | dict.fromkeys(names, "credentials"))
    assert forwarder.stack.closed == ["fixed"]
    assert max(map(forwarder.stack.subjects.count, names)) <= 2  # one try may have been under way


def test_what_a_batch_leaves_out_is_sent_again(cluster, forwarder, emulator):
    names = [f"batched-{n}" for n in range(220)]
    cluster.load(map(denied, names))
    sqs, refused = emulator.client("sqs"), []

    def take_only_the_first(request):
        batch = json.loads(request.body)
        first, *rest = batch["Entries"]
        refused.extend(rest)
        reply = sqs.send_message_batch(QueueUrl=batch["QueueUrl"], Entries=[first])
        failed = [{"Id": entry["Id"], "Code": "InternalError", "SenderFault": False} for entry in rest]
        return Reply(200, {"Successful": reply["Successful"], "Failed": failed})

    forwarder.sqs.rule = take_only_the_first
    forwarder.start()

    forwarder.expect(dict.fromkeys(names, "permission"))
    assert refused
    assert sorted(forwarder.stack.subjects) == sorted(names)
    assert len(forwarder.stack.heartbeats[0].unhealthy) == len(names)


def test_a_send_that_never_ends_fails_the_probe(cluster, forwarder):
    cluster.load([denied("lasting")])
    forwarder.sqs.rule = lambda request: DRIP
    forwarder.start("--watch-seconds=4")
    eventually(lambda: forwarder.probe("/healthz") == (503, "the sender is hung\n"))


def test_a_tree_too_large_for_one_message(cluster, forwarder):
    params = {"subnetIds": [f"subnet-{n:08}" for n in range(1_500)]}
    leaves = [b.managed(b.QUEUE, f"leaf-{n}", b.unready(1), params=params, age=1) for n in range(30)]
    vast = {"subnetIds": [f"subnet-{n:08}" for n in range(20_000)]}
    culprit = b.managed(b.QUEUE, "culprit", b.denied(), params=vast)
    cluster.load(
        live(
            *b.claimed(culprit, *leaves),
            *b.package("provider-aws-sqs", b.QUEUE),
            b.package_pod("provider-aws-sqs"),
        )
    )
    forwarder.start()

    forwarder.expect({"culprit": "permission"})
    assert max(len(body.encode()) for body in forwarder.stack.bodies) <= MAX_BYTES
    (cut,) = [each for each in forwarder.stack.reports if f"{b.QUEUE}//culprit" in each.snapshot.subjects]
    assert cut.snapshot.complete == []
    assert "OrderService" in [obj["kind"] for obj in cut.snapshot.objects]
