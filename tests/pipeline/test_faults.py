"""No failure loses a notice, and a notice that goes twice has one id."""

import itertools
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from crosscheck.model.stored import Lease
from tests.support.world import (
    Forwarder,
    World,
    denied,
    expired,
    healthy,
    many_causes,
    names,
    new_table,
    stuck,
)


class CrashError(Exception):
    pass


def play(world, retrying):
    """A first sync, a late stuck create, a silence that ends, and recoveries."""

    def wait(minutes, every=1):
        for _ in range(minutes // every):
            end = world.now + timedelta(minutes=every)
            retrying(lambda end=end: world.wait((end - world.now).total_seconds() / 60 or 0.01, every))

    def report(*objects, **fields):
        message = world.forwarder.report(world.now, objects, **fields)
        retrying(lambda: world.accept(message))

    report(stuck("a", 30), expired("b", 30), expired("c", 30), initial=True)
    retrying(world.beat)
    world.beating = None
    wait(9, every=3)
    report(stuck("late", 10))
    wait(9, every=3)
    retrying(lambda: world.silences.add(timedelta(minutes=2), author="ana", reason="x", namespace="search"))
    report(denied("d", age=30, namespace="search"))
    wait(12, every=3)
    report(healthy("b"), healthy("c"))
    wait(15, every=3)


def list_received(world):
    """What a subscriber that drops repeated ids has learnt."""
    unique = {}
    for notice in world.mails:
        assert unique.setdefault(notice.id, notice) == notice
    return [(entry.news, names(entry)) for notice in unique.values() for entry in notice.entries]


EXPECTED = [
    ("first-sync", ["a"]),
    ("first-sync", ["b", "c"]),
    ("changed", ["late"]),
    ("still-broken", ["d"]),
    ("resolved", ["b", "c"]),
]


def test_a_function_that_dies_before_any_one_write_loses_nothing(new_world):
    """Once dead it writes nothing more, so it does not even give back its lease."""
    for fatal in itertools.count():
        world, writes, dead = new_world(silent_after="1h"), itertools.count(), []

        def die(fatal=fatal, writes=writes, dead=dead):
            if dead or next(writes) == fatal:
                dead.append(True)
                raise CrashError

        def retrying(step, dead=dead):
            try:
                step()
            except CrashError:
                dead.clear()
                step()

        world.memory.before_write = die
        play(world, retrying)
        assert list_received(world) == EXPECTED, f"died before write {fatal}"
        if next(writes) <= fatal:
            break
    assert fatal > 40


@pytest.mark.parametrize("arrives", [False, True], ids=["refused", "timed out after delivery"])
def test_a_failure_of_sns_loses_nothing(new_world, arrives):
    world, tried = new_world(silent_after="1h"), set()

    def publish(notice):
        is_first_try = notice.id not in tried
        tried.add(notice.id)
        if arrives or not is_first_try:
            world.mails.append(notice)
        if is_first_try:
            raise CrashError

    def retrying(step):
        try:
            step()
        except CrashError:
            step()

    world.publish = publish
    play(world, retrying)
    assert list_received(world) == EXPECTED
    assert len(world.mails) == len(tried) * (2 if arrives else 1)


def test_the_sweep_makes_up_for_lost_wakeups(world):
    world.report(denied("jobs", age=60))
    world.wakeups.clear()
    assert world.wait(1).news == ["opened"]


def test_a_message_that_is_tried_again_sends_the_wakeup_that_it_could_not(world):
    report = world.forwarder.report(world.now, [denied("jobs", age=60)])
    world.accept(report)
    world.wakeups.clear()
    world.accept(report)
    assert len(world.wakeups) == 1


def test_a_dead_holders_lease_runs_out(world):
    until = world.now + timedelta(minutes=5)
    world.table.update(Lease(cluster="prod"), lambda lease: lease.replace(holder="dead", until=until))
    world.report(denied("jobs", age=60))
    assert world.wait(4).mails == []
    assert world.wait(1).news == ["opened"]


def test_a_relapse_between_the_decision_and_the_mail_stops_the_all_clear(world):
    world.report(denied("jobs", age=60))
    world.wait(1).report(healthy("jobs"))
    world.wait(4)

    def relapse():
        if any(one.finding.resource.name == "jobs" and one.state == "resolved" for one in world.findings()):
            [incident] = world.table.get_incidents([world.mails[0].entries[0].incident])
            if incident.recovered:
                world.memory.before_write = lambda: None
                world.report(denied("jobs"))

    world.memory.before_write = relapse
    assert world.wait(12).news == ["opened"]
    assert world.states() == {"jobs": "open"}


def test_one_clusters_failure_does_not_stop_the_sweep_of_another(world, monkeypatch):
    world.accept(Forwarder("alpha").heartbeat(world.now))
    world.report(denied("jobs", age=60))
    world.now += timedelta(minutes=1)
    world.wakeups.clear()
    monkeypatch.setattr(world.table, "list_coverage_gaps", lambda name: {"prod": set()}[name])
    with pytest.raises(ExceptionGroup):
        world.sweeper.sweep()
    assert [cluster for _, cluster in world.wakeups] == ["prod"]


class TestRaces:
    """On the emulator, because moto's conditional writes are not atomic between threads."""

    @pytest.fixture
    def world(self, emulator, cloud):
        client = emulator.client("dynamodb")
        return World(cloud, client, new_table(client)).started()

    def at_once(self, jobs):
        barrier = threading.Barrier(len(jobs))
        with ThreadPoolExecutor(len(jobs)) as pool:
            list(pool.map(lambda job: (barrier.wait(), job()), jobs))

    def test_wakeups_at_once_publish_once(self, world):
        world.report(*many_causes(3))
        world.now += timedelta(minutes=1)
        self.at_once([lambda: world.notifier.wake("prod")] * 6)
        assert sorted(names(notice.entries[0]) for notice in world.mails) == [["q0"], ["q1"], ["q2"]]

    def test_writers_at_once_lose_no_observation(self, world):
        reports = [
            world.forwarder.report(world.now, [make("jobs")]) for make in (denied, healthy, expired) * 6
        ]
        self.at_once([lambda report=report: world.accept(report) for report in reports])
        [tracked] = world.findings()
        assert tracked.finding.category == "credentials"
        assert len(world.table.get_finding(tracked.finding.id).observations) == 18
