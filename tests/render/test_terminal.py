import re
from datetime import timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.text import Text

from crosscheck.model.finding import Category, Step
from crosscheck.model.resource import NEVER
from crosscheck.render.lines import join_lines
from crosscheck.render.phrases import format_age
from crosscheck.render.terminal import render_analysis
from tests.support import broken_clusters
from tests.support import builders as b
from tests.support import reports as r


def text(report, width=80, colour=False, **options):
    return join_lines(render_analysis(report, width, **options), colour=colour)


def prose(report, **options):
    return " ".join(text(report, **options).split())


def test_an_incident_shows_cause_impact_and_next_step():
    report = r.database_report(context="prod-eu")
    report.findings[0] = report.findings[0].model_copy(update={"message": "create failed: AccessDenied"})
    assert (
        text(report)
        == f"""\
prod-eu · 5 objects · 2026-03-14 03:30 UTC

● CRITICAL Something is wrong with orders-db.
           permission · some-rule · 42 min

  Where    OrderService payments/orders  blocked
           └─ XOrderService orders-7xk2p  blocked
              └─ Instance orders-db  ◀ root cause
  Error    create failed: AccessDenied
  Next     1. Look at it.
              {r.LONG_COMMAND}

1 critical incident
"""
    )


def test_a_storm_reads_as_one_incident():
    shown = text(r.storm_report(800))
    assert len(shown.splitlines()) < 20
    assert "Cause    ClusterProviderConfig aws-prod" in shown
    assert "800 resources in 14 namespaces (400 Queue, 240 Bucket, 160 Topic)" in shown


def test_all_names_every_member_of_a_storm():
    shown = text(r.storm_report(50), everything=True)
    assert all(f"/app-{n:03}" in shown for n in range(50))


def test_a_safe_step_is_never_shown_as_if_for_the_whole_incident():
    shown = prose(r.repairs_report("adopt", "adopt", "retry", "person"))
    assert "CRITICAL Queue jobs-0, the first of 4: Something is wrong" in shown
    assert "Adopt 2: Queue jobs-0, Queue jobs-1 Retry 1: Queue jobs-2 By hand 1: Queue jobs-3" in shown
    assert "Adopt Queue jobs-0: Something is wrong with jobs-0. Checked" in shown
    assert "--all prints" in shown
    assert "--output script writes the 3 safe commands" in shown


def test_each_remedy_in_an_incident_shows_its_own_commands():
    report = r.repairs_report("person", "retry", "adopt", "adopt", "adopt", "adopt")
    assert re.findall(r"patch jobs-(\d)", text(report)) == list("2310")
    assert "Adopt And 2 more." in prose(report)
    assert re.findall(r"patch jobs-(\d)", text(report, everything=True)) == list("234510")


def test_stuck_creates_are_headed_by_what_they_need_and_not_by_the_first(on):
    report = r.repairs_report("person", "retry", "adopt", "adopt")
    report.findings[:] = [
        f.model_copy(update={"category": Category.CREATE_UNCONFIRMED}) for f in report.findings
    ]
    assert "CRITICAL Crossplane lost track of 4 creates: adopt 2, retry 1, 1 needs a person." in prose(report)
    unverified = on([b.stuck(b.QUEUE, "one"), b.stuck(b.QUEUE, "two")], "analyze")
    assert "Crossplane lost track of 2 creates, and will not retry them." in unverified.prose


def test_unproven_patches_are_printed_only_on_request(on):
    short, whole = (on(broken_clusters.stuck_queue(), "analyze", *flags).out for flags in ([], ["--all"]))
    assert (short.count("--all prints the command"), short.count("kubectl patch")) == (2, 0)
    assert (whole.count("--all prints the command"), whole.count("kubectl patch")) == (0, 2)


def test_many_incidents_are_abridged_and_it_says_so():
    queues = [b.managed(b.QUEUE, f"jobs-{n}") for n in range(100)]
    report = r.report(queues, map(r.finding, queues))
    assert (text(report).count("●"), text(report).count("Next")) == (40, 10)
    assert "And 60 more incidents" in text(report)
    assert text(report, everything=True).count("Next") == 100


def test_a_long_error_keeps_its_end_where_the_cause_is():
    queue = b.managed(b.QUEUE, "jobs")
    report = r.report([queue], [r.finding(queue, message="first: " + "wrapper: " * 200 + "the cause")])
    assert "the cause" in prose(report)
    assert "first:" not in prose(report)
    assert "first:" in prose(report, everything=True)


def test_nothing_to_judge_is_not_an_all_clear():
    assert "No incidents" in text(r.report(broken_clusters.healthy(), []))
    assert "No Crossplane objects to judge" in text(r.report([b.kube("v1", "Namespace", "a")], []))


def test_colour_adds_nothing_but_colour():
    report = r.both_reports()
    coloured = text(report, colour=True)
    assert "\x1b[1;31m● CRITICAL" in coloured
    assert Text.from_ansi(coloured).plain.split() == text(report).split()


def test_cluster_text_is_no_markup():
    assert "[bold red]x[/]" in text(r.hostile_report(), colour=True)


@settings(max_examples=40)
@given(
    st.text(st.characters(exclude_categories=["Cs"]), max_size=300) | st.just(r.HOSTILE),
    st.integers(60, 100),
)
def test_only_commands_pass_the_width_and_no_control_gets_through(words, width):
    report = r.hostile_report(words)
    report.findings[0].steps.append(Step(text="Look.", command=r.LONG_COMMAND))
    lines = text(report, width, everything=True).split("\n")
    assert [line.strip() for line in lines if len(line) > width] == [r.LONG_COMMAND]
    assert not any(ord(letter) < 32 or 127 <= ord(letter) < 160 for line in lines for letter in line)


@pytest.mark.parametrize(
    ("minutes", "words"),
    [(0, ""), (1, "1 min"), (119, "119 min"), (120, "2 h"), (48 * 60, "2 days"), (-5, "")],
)
def test_ages(minutes, words):
    assert format_age(b.NOW - timedelta(minutes=minutes), b.NOW) == words


def test_an_unknown_start_has_no_age():
    assert format_age(NEVER, b.NOW) == ""
