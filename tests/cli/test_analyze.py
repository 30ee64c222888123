"""`analyze` and `bundle`, as a person or a pipeline calls them."""

import json
from pathlib import Path
from typing import get_args

import pytest

from crosscheck.cli.options import ReportFormat
from tests.support import broken_clusters
from tests.support import builders as b
from tests.support.released import V1

FIRST_PAGE = broken_clusters.listed(broken_clusters.healthy()) | {"metadata": {"continue": "more"}}
BUNDLE_V1 = V1 / "bundles/gaps.json"


def commands(run):
    return [step["command"] for found in run.json["findings"] for step in found["steps"] if step["command"]]


def test_the_json_contract(on):
    run = on(broken_clusters.denied_database(), "analyze", "--output", "json")
    (finding,), (incident,) = run.json["findings"], run.json["incidents"]
    assert (run.status, run.err) == (0, "")
    assert {key: run.json[key] for key in ("version", "now", "objects", "complete", "unreadable")} == {
        "version": 1,
        "now": b.ago(0),
        "objects": 5,
        "complete": True,
        "unreadable": {},
    }
    promised = (
        "id incident rule category severity resource affected summary details message verification steps"
    )
    assert set(promised.split()) <= set(finding)
    assert (finding["category"], finding["resource"]["name"]) == ("permission", "orders-db")
    assert (incident["id"], incident["findings"]) == (finding["incident"], [finding["id"]])


def test_a_storm_is_one_incident(on):
    run = on(broken_clusters.storm(200), "analyze")
    assert run.out.count("●") == 1
    assert "200 resources in 14 namespaces" in run.prose


def test_fail_on_is_met_by_that_severity_or_a_worse_one(on):
    paused = b.managed(b.QUEUE, "jobs", b.ready(), annotations={"crossplane.io/paused": "true"})
    assert on(broken_clusters.stuck_queue(), "analyze").status == 0
    assert on(broken_clusters.stuck_queue(), "analyze", "--fail-on", "warning").status == 1
    assert on([paused], "analyze", "--fail-on", "critical").status == 0
    assert on([paused], "analyze", "--fail-on", "info").status == 1
    assert on(broken_clusters.healthy(), "analyze", "--fail-on", "info").status == 0


@pytest.mark.parametrize("output", get_args(ReportFormat))
def test_an_incomplete_input_is_no_all_clear_in_any_format(on, output):
    run = on(FIRST_PAGE, "analyze", "--output", output, "--fail-on", "critical")
    assert run.status == 1
    assert "only one page of a list was saved" in run.prose
    assert "No incidents" not in run.out
    assert '"complete": false' in run.out if output == "json" else "incomplete" in run.out.lower()


def test_a_gate_can_be_told_to_judge_only_what_was_read(on):
    gate = ("analyze", "--fail-on", "warning", "--allow-incomplete")
    passed = on(FIRST_PAGE, *gate)
    assert (passed.status, "Incomplete" in passed.out) == (0, True)
    assert on(FIRST_PAGE | {"items": broken_clusters.stuck_queue()}, *gate).status == 1


def test_commands_name_the_context_that_was_given(on):
    found = commands(on(broken_clusters.stuck_queue(), "analyze", "-o", "json", "--context", "prod eu"))
    assert found
    assert all("--context 'prod eu'" in command for command in found if command.startswith("kubectl"))


def test_a_cluster_takes_its_context_from_the_configuration(on):
    Path("ours.yaml").write_text("clusters: {prod: {context: admin@prod}}")
    run = on(
        broken_clusters.stuck_queue(), "analyze", "-o", "json", "--cluster", "prod", "--config", "ours.yaml"
    )
    assert (run.json["cluster"], run.json["findings"][0]["cluster"]) == ("prod", "prod")
    assert any("--context admin@prod" in command for command in commands(run))


@pytest.mark.parametrize(("now", "why"), [("noon", "not a time"), ("2026-03-14T03:30:00", "no time zone")])
def test_an_unclear_time_is_refused(crosscheck, now, why):
    run = crosscheck("analyze", "-", "--now", now)
    assert (run.status, run.out) == (2, "")
    assert why in run.err


def test_a_skipped_file_is_named_beside_the_result(crosscheck):
    Path("dump.json").write_text(json.dumps(broken_clusters.healthy()))
    Path("notes\x1b[2J.txt").write_text("rotated the keys")
    run = crosscheck("analyze", ".", "-o", "json")
    assert (run.json["findings"], run.err) == (
        [],
        "crosscheck: Skipped notes?[2J.txt, which is not a dump.\n",
    )


def test_a_bundle_holds_no_secret(crosscheck):
    secret = b.kube("v1", "Secret", "creds", namespace="a") | {"stringData": {"key": "canary-1"}}
    database = b.managed(
        b.DATABASE, "db", b.erring("refused: password=canary-2"), params={"password": "canary-3"}
    )
    run = crosscheck("bundle", "-", "-o", "-", stdin=json.dumps([secret, database]).encode())
    assert "canary" not in run.out
    assert [obj["kind"] for obj in run.json["snapshot"]["objects"]] == ["Instance"]


def test_a_bundle_overwrites_nothing(crosscheck):
    Path("dump.json").write_text("[]")
    run = crosscheck("bundle", "dump.json", "-o", "dump.json")
    assert (run.status, Path("dump.json").read_text()) == (2, "[]")
    assert "File exists" in run.err


def test_a_bundle_takes_no_format_for_a_file_name(crosscheck):
    assert (crosscheck("bundle", "-", "-o", "json", stdin=b"[]").status, Path("json").exists()) == (2, False)


def test_now_overrules_the_time_of_a_bundle(crosscheck):
    report = crosscheck("analyze", BUNDLE_V1, "-o", "json", "--now", "2026-03-15T00:00:00+02:00").json
    assert report["now"] == "2026-03-14T22:00:00Z"
    assert ("young", "stalled") in [(f["resource"]["name"], f["category"]) for f in report["findings"]]


@pytest.mark.parametrize(
    ("change", "why"),
    [({"version": 2}, "Upgrade Crosscheck"), ({"snapshot": {}}, "damaged bundle"), ({}, "second bundle")],
)
def test_a_bundle_that_cannot_be_used_says_why(crosscheck, change, why):
    other = json.loads(BUNDLE_V1.read_text().replace("prod-eu", "prod-us")) | change
    run = crosscheck("analyze", BUNDLE_V1, "-", stdin=json.dumps(other).encode())
    assert (run.status, why in run.err) == (2, True)
