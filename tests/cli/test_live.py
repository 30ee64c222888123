"""`scan`, `trace` and `bundle` against a real API server."""

import json
import os
import socket
import subprocess
from datetime import UTC, datetime
from pathlib import Path
from typing import get_args

import pytest

from crosscheck.cli.options import ReportFormat
from crosscheck.model.resource import CREATE_PENDING
from tests.support import broken_clusters
from tests.support import builders as b
from tests.support.cluster import eventually, run_cluster
from tests.support.tools import tool

pytestmark = pytest.mark.rig


@pytest.fixture(scope="module")
def cluster():
    quiet = b.managed(b.QUEUE_V2, "calm", b.ready(), namespace="quiet")
    objects = [
        *broken_clusters.storm(10),
        *broken_clusters.denied_database(),
        *b.package("provider-aws-rds"),
        quiet,
    ]
    objects += [
        b.package_pod("provider-aws-rds"),
        b.provider_config(),
        b.provider_config(group="aws.m.upbound.io"),
    ]
    with run_cluster() as running:
        running.load(b.rebased(objects, datetime.now(UTC)))
        yield running


@pytest.fixture(autouse=True)
def as_administrator(cluster, monkeypatch):
    monkeypatch.setenv("KUBECONFIG", str(cluster.kubeconfig))


@pytest.fixture(scope="module")
def tenant(cluster):
    """A kubeconfig that may read queues in one namespace, and nothing else."""
    rights = ["--verb=get,list", "--resource=queues.sqs.aws.m.upbound.io"]
    cluster.kubectl("-n", "quiet", "create", "serviceaccount", "tenant")
    cluster.kubectl("-n", "quiet", "create", "role", "tenant", *rights)
    cluster.kubectl(
        "-n", "quiet", "create", "rolebinding", "tenant", "--role=tenant", "--serviceaccount=quiet:tenant"
    )
    token = cluster.create_token("quiet", "tenant")
    may = ["-n", "quiet", "auth", "can-i", "list", "queues", "--as=system:serviceaccount:quiet:tenant"]
    eventually(lambda: cluster.kubectl(*may, check=False).returncode == 0)
    return str(cluster.write_kubeconfig({"token": token}))


def test_a_scan_folds_the_cluster_into_incidents(crosscheck):
    run = crosscheck("scan", "--fail-on", "warning")
    assert (run.status, run.err, run.out.count("●")) == (1, "", 2)
    assert "10 resources in 10 namespaces" in run.prose
    assert "Instance orders-db ◀ root cause" in run.prose
    assert "kubectl --context rig " in run.out


def test_a_scan_agrees_with_analyze_on_what_kubectl_saves(crosscheck, cluster):
    kinds = "claim,composite,managed,providerconfigs,clusterproviderconfigs,events"
    dump = cluster.kubectl("get", kinds, "-A", "-o", "yaml").stdout.encode()
    live, saved = crosscheck("scan", "-o", "json"), crosscheck("analyze", "-", "-o", "json", stdin=dump)
    assert live.json["incidents"] == saved.json["incidents"] != []


def test_a_healthy_namespace_passes(crosscheck):
    run = crosscheck("scan", "-n", "quiet", "--fail-on", "info")
    assert (run.status, run.out.splitlines()[-1]) == (0, "No incidents")
    assert "for namespace quiet only" in run.prose


@pytest.mark.parametrize("output", get_args(ReportFormat))
def test_a_scan_with_few_rights_is_never_an_all_clear(crosscheck, tenant, monkeypatch, output):
    monkeypatch.setenv("KUBECONFIG", tenant)
    run = crosscheck("scan", "-n", "quiet", "-o", output, "--fail-on", "critical")
    assert run.status == 1
    assert "Bucket.s3.aws.m.upbound.io" in run.out
    assert "No incidents" not in run.out


@pytest.mark.parametrize("words", ["orderservices/orders -n payments", "claim orders"])
def test_a_trace_follows_a_claim_out_of_its_namespace(crosscheck, words):
    assert "Instance orders-db ◀ root cause" in crosscheck("trace", *words.split()).prose


def test_a_namespace_does_not_hide_a_cluster_scoped_object(crosscheck):
    assert "Instance orders-db ◀ root cause" in crosscheck("trace", "instance/orders-db", "-n", "quiet").prose


def test_a_provider_is_traced_down_to_its_pod(crosscheck):
    tree = crosscheck("trace", "provider.pkg/provider-aws-rds", "-o", "json").json["tree"]
    assert tree["children"][0]["children"][0]["resource"]["kind"] == "Pod"


def test_an_unknown_kind_is_named(crosscheck):
    run = crosscheck("trace", "kueue/jobs")
    assert (run.status, "no Crossplane kind 'kueue'" in run.err) == (2, True)


@pytest.mark.parametrize("scope", ["", "-n payments", "-n quiet as tenant"])
def test_a_bundle_is_read_back_to_the_same_report(crosscheck, tenant, monkeypatch, scope):
    if scope.endswith("as tenant"):
        monkeypatch.setenv("KUBECONFIG", tenant)
    words = scope.split()[:2]
    file = Path(crosscheck("bundle", *words).out.strip())
    taken = json.loads(file.read_text())["snapshot"]["observedAt"]
    live = crosscheck("scan", *words, "-o", "json", "--now", taken).json
    assert crosscheck("analyze", file, "-o", "json").json == live
    assert live["findings"] or live["unreadable"]


@pytest.fixture
def stuck_queues(cluster):
    queues = [
        b.stuck(b.QUEUE_V2, name, params={"name": name}, namespace="repairs") for name in ("one", "two")
    ]
    cluster.load(b.rebased(queues, datetime.now(UTC)))
    yield queues
    for queue in queues:
        cluster.delete(queue)


def test_the_repair_script_applies_once(crosscheck, cluster, stuck_queues, emulator, monkeypatch):
    monkeypatch.setenv("AWS_ENDPOINT_URL", emulator.url)
    monkeypatch.setenv("PATH", str(Path(tool("kubectl")).parent), prepend=os.pathsep)
    monkeypatch.setenv("KUBECACHEDIR", "cache")
    script = crosscheck("scan", "-n", "repairs", "--verify", "-o", "script").out
    first, second = (subprocess.run(["sh"], input=script, text=True, capture_output=True) for _ in range(2))
    assert (first.returncode, first.stdout.count("patched")) == (0, 2), script
    assert all(CREATE_PENDING not in cluster.get(queue)["metadata"]["annotations"] for queue in stuck_queues)
    assert (second.returncode, "2 not applied" in second.stderr) == (1, True)


def test_an_unreachable_cluster_is_one_line(crosscheck, cluster, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        server = f"https://127.0.0.1:{deaf.getsockname()[1]}"
        monkeypatch.setenv("KUBECONFIG", str(cluster.write_kubeconfig({"token": "any"}, server)))
        run = crosscheck("scan")
    assert (run.status, run.out, run.err.count("\n")) == (2, "", 1)


def test_a_wrong_context_is_one_line(crosscheck):
    run = crosscheck("scan", "--context", "prod")
    assert (run.status, run.err.count("\n"), "prod" in run.err) == (2, 1, True)
