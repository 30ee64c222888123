"""From the write of a condition to a finding that can be read from the table.

The path is the whole one: API server, forwarder, SQS, the deployed analyze function and DynamoDB.
"""

import random
import statistics
import subprocess
import sys
import time
from contextlib import contextmanager

from bench import fleet, rig
from bench.figures import Figure
from crosscheck.model.stored import make_finding_id
from crosscheck.store.table import Table
from tests.support.cluster import CONTEXT, eventually
from tests.support.stack import quick_stack

CLUSTER = "bench"
POLL_SECONDS = 0.05


def measure(count=1_000, samples=60):
    objects = fleet.make_cluster(count)
    with rig.run_fleet(objects) as cluster, quick_stack() as stack, _run_forwarder(cluster, stack):
        table = Table(stack.outputs["TableName"], client=stack.emulator.client("dynamodb"))
        eventually(lambda: table.list_heartbeats(CLUSTER), rig.TIMEOUT_SECONDS)
        rng, waits = random.Random(0), []
        for number, obj in enumerate(fleet.pick_leaves(objects)[:samples]):
            time.sleep(rng.uniform(0, 1))  # so that a change meets each poller at any phase
            waits.append(_measure_latency(cluster, table, obj, fleet.make_failure(obj, number, age=0)))
    p95 = statistics.quantiles(waits, n=20, method="inclusive")[-1]
    measured = f"{p95:.2f} s (median {statistics.median(waits):.2f}, worst {max(waits):.2f})"
    return [Figure("Condition change to stored finding, p95", measured, "", "3 s", p95 <= 3)]


def _measure_latency(cluster, table, obj, conditions):
    began = time.monotonic()
    cluster.set_status(obj, {"conditions": rig.shift_to_now(conditions)})
    while not (
        (record := table.get_finding(make_finding_id(CLUSTER, obj["metadata"]["uid"]))) and record.is_failing
    ):
        rig.require(time.monotonic() - began < 120, "a failure was never stored")
        time.sleep(POLL_SECONDS)
    return time.monotonic() - began


@contextmanager
def _run_forwarder(cluster, stack):
    flags = [f"--cluster={CLUSTER}", f"--context={CONTEXT}", f"--queue-url={stack.outputs['QueueUrl']}"]
    environment = stack.emulator.environment | {"KUBECONFIG": str(cluster.kubeconfig)}
    with subprocess.Popen(
        [sys.executable, "-m", "crosscheck", "forward", *flags], env=environment
    ) as process:
        try:
            yield
        finally:
            process.kill()
