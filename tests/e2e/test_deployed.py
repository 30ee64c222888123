"""A storm, a first sync and an hour of flapping, on the real template under its own IAM roles."""

import time
from datetime import UTC, datetime, timedelta

import pytest

from crosscheck.model.history import Filter
from crosscheck.service.history import History
from crosscheck.store.table import Table
from tests.support.stack import quick_stack
from tests.support.world import MINUTE, Forwarder, denied, expired, healthy


@pytest.fixture(scope="module")
def stack():
    with quick_stack("timings: {group_wait: 2s, hold_down: 2s, silent_after: 1h}") as stack:
        yield stack


def open_table(stack):
    return Table(stack.outputs["TableName"], client=stack.emulator.client("dynamodb"))


def wait_for_subjects(stack, cluster, mails):
    """The subjects of a cluster's mails, once there are that many and nothing more is on its way."""
    sqs, table = stack.emulator.client("sqs"), open_table(stack)
    waiting = ["ApproximateNumberOfMessages", "ApproximateNumberOfMessagesNotVisible"]

    def subjects():
        return [mail.subject for mail in stack.mails() if f"[{cluster}]" in mail.subject]

    def is_idle():
        time.sleep(0.5)
        queue = sqs.get_queue_attributes(QueueUrl=stack.outputs["QueueUrl"], AttributeNames=waiting)
        soon = datetime.now(UTC) + MINUTE
        is_empty = set(queue["Attributes"].values()) == {"0"}
        return is_empty and len(subjects()) >= mails and not any(table.list_due(cluster, soon, page_size=1))

    stack.eventually(is_idle, seconds=180)
    return subjects()


def test_800_resources_on_one_expired_credential_are_one_mail_and_one_on_recovery(stack):
    forwarder, start = Forwarder("storm"), datetime.now(UTC) - 30 * MINUTE

    def trickle(make, start):
        for batch in range(20):
            at = start + batch * timedelta(seconds=30)
            stack.send(*forwarder.change(at, [make(f"q{batch}-{number}") for number in range(40)]))

    trickle(expired, start)
    assert len(wait_for_subjects(stack, "storm", mails=1)) == 1
    assert len(list(open_table(stack).list_history("storm"))) == 800
    trickle(healthy, start + 15 * MINUTE)
    _, recovery = wait_for_subjects(stack, "storm", mails=2)
    assert "800" in recovery


def test_a_first_sync_with_200_broken_resources_is_one_digest(stack):
    forwarder, now = Forwarder("new"), datetime.now(UTC)
    broken = [denied(f"q{number}", f"sqs:Action{number % 25}", age=number * 10) for number in range(200)]
    reports = forwarder.change(now, broken, initial=True)
    stack.send(forwarder.heartbeat(now, inventory=True), *reports)
    [digest] = wait_for_subjects(stack, "new", mails=1)
    assert "25" in digest


def test_a_resource_that_flaps_every_minute_for_an_hour_is_one_mail_and_no_all_clear():
    """With the default hold-down, which is what makes a flap of a recovery."""
    forwarder, start = Forwarder("flap"), datetime.now(UTC) - 62 * MINUTE
    flaps = [forwarder.report(start + n * MINUTE, [(denied, healthy)[n % 2]("jobs")]) for n in range(62)]
    with quick_stack("timings: {group_wait: 2s}") as stack:
        stack.send(*flaps)
        assert len(wait_for_subjects(stack, "flap", mails=1)) == 1
        [tracked] = History(open_table(stack)).list_findings(Filter(rules=["iam-action-denied"]))
    assert (tracked.state, tracked.first_seen) == ("recovering", start)
