"""The sending side alone, with a clock and a queue that a test can steer."""

from datetime import timedelta

from hypothesis import given, settings
from hypothesis import strategies as st

from crosscheck.aws.queue import BILLED_BYTES, MAX_BATCH, MAX_BYTES
from crosscheck.forwarder import cache, evaluator
from crosscheck.forwarder.batches import MAX_SUBJECTS, Batch, Update
from crosscheck.forwarder.cache import Cache
from crosscheck.forwarder.heartbeats import make_heartbeats
from crosscheck.forwarder.playback import play
from crosscheck.forwarder.sender import Sender
from crosscheck.model.messages import parse_message
from crosscheck.model.redaction import REDACTED
from tests.support import builders as b
from tests.support.forwarder import Recipient
from tests.support.world import Cloud


class Desk:
    """`fates` is what becomes of the next messages: `taken`, `refused`, or `doubted` (taken, unanswered)."""

    def __init__(self, *objects):
        self.now, self.fates, self.stack = b.NOW, [], Recipient()
        self.restart(*objects)

    def restart(self, *objects):
        self.cache = Cache()
        self.sender = Sender("prod", self.cache, self._send, lambda: self.now)
        self.put(*objects)

    def put(self, *objects):
        for obj in objects:
            self.cache.put("all", b.view(obj))

    def drop(self, obj):
        self.cache.drop("all", b.view(obj).key)

    def round(self, *blind, minutes=0):
        self.now += timedelta(minutes=minutes)
        unreadable = dict.fromkeys(blind, "HTTP 403")
        return self.sender.flush(unreadable) and self.sender.send_heartbeat(
            unreadable, 60, with_inventory=False
        )

    def _send(self, bodies):
        assert len(bodies) <= MAX_BATCH
        assert sum(len(body.encode()) for body in bodies) <= MAX_BYTES
        fates = [self.fates.pop(0) if self.fates else "taken" for _ in bodies]
        for body, fate in zip(bodies, fates, strict=True):
            if fate != "refused":
                self.stack.receive(body)
        return {position: fate for position, fate in enumerate(fates) if fate != "taken"}


def queue(name, conditions, **rest):
    return b.managed(b.QUEUE, name, conditions, **rest)


STATES = {None: b.ready, "permission": b.denied, "credentials": b.expired}
NAMES = st.sampled_from("abc")
STEPS = st.one_of(
    st.tuples(st.just("put"), NAMES, st.sampled_from(list(STATES))),
    st.tuples(st.just("drop"), NAMES, st.none()),
    st.tuples(
        st.just("send"), st.lists(st.sampled_from(["taken", "refused", "doubted"]), max_size=3), st.booleans()
    ),
    st.tuples(st.just("resend"), st.none(), st.none()),
)


@settings(max_examples=150)
@given(st.lists(STEPS, max_size=25))
def test_whatever_sqs_does_one_good_flush_tells_the_truth(steps):
    desk, truth = Desk(), {}
    for step, what, how in steps:
        if step == "put":
            desk.put(queue(what, STATES[how]()))
            truth[what] = how
        elif step == "drop":
            desk.drop(queue(what, []))
            truth.pop(what, None)
        elif step == "resend":
            desk.sender.resend_all()
        else:
            desk.fates = list(what)
            desk.round(*[b.QUEUE] * how)
    desk.fates = []

    assert desk.sender.flush({})  # with no heartbeat to heal anything
    failing = {name: category for name, category in truth.items() if category}
    assert {name: found for name, found in desk.stack.findings.items() if found != "orphaned"} == failing
    desk.round()
    assert len(desk.stack.heartbeats[-1].unhealthy) == len(desk.cache.reported) == len(failing)
    assert not desk.cache.dirty
    assert not desk.cache.deleted


def test_time_alone_makes_a_suspect_but_not_while_its_kind_is_out_of_sight():
    desk = Desk(queue("slow", b.unready(age=1), age=1))
    desk.round()
    desk.round(b.QUEUE, minutes=60)
    assert desk.stack.findings == {}
    desk.round()
    assert desk.stack.findings == {"slow": "stalled"}


def test_events_that_cannot_be_seen_do_not_age_into_a_recovery():
    looping = queue("looping", b.ready())
    desk = Desk(looping, b.event(looping, "UpdatedExternalResource", "", normal=True, count=40, first=50))
    desk.round()
    desk.round("Event", minutes=300)
    assert desk.stack.findings == {"looping": "drift"}
    desk.round()
    assert desk.stack.closed == ["looping"]


def test_a_forwarder_that_starts_without_events_does_not_pass_a_loop_for_mended():
    looping = queue("looping", b.ready())
    desk = Desk(looping, b.event(looping, "UpdatedExternalResource", "", normal=True, count=40, first=50))
    desk.round()
    desk.restart(looping)
    desk.round("Event", minutes=1)
    assert desk.stack.findings == {"looping": "drift"}
    desk.round(minutes=1)
    assert desk.stack.closed == ["looping"]


def test_after_half_an_hour_without_sqs_people_hear_of_the_silence_and_then_the_truth(monkeypatch):
    monkeypatch.setattr("crosscheck.pipeline.reverify.verify_and_advise", Cloud().verify_and_advise)
    desk = Desk(queue("mended", b.denied()), queue("lasting", b.expired()))
    world = desk.stack.world
    world.beating = None

    def play_minutes(count, fate):
        for minute in range(count):
            desk.put(queue("flapping", STATES["permission" if minute % 2 else None]()))
            desk.fates = [fate] * MAX_BATCH
            desk.round()
            assert len(desk.cache.dirty) <= 2
            desk.now = world.wait(1).now

    play_minutes(2, "taken")
    desk.put(queue("mended", b.ready()))
    play_minutes(30, "refused")
    assert world.states() == {"mended": "stale", "lasting": "stale", "flapping": "stale", "prod": "open"}
    assert "resolved" not in world.news
    assert [mail.entries[0].lead.rule for mail in world.mails].count("cluster-silent") == 1
    play_minutes(12, "taken")
    assert world.states() == {"mended": "resolved", "lasting": "open", "flapping": "open", "prod": "resolved"}


def test_deletions_wait_in_bounded_room_and_one_that_finds_none_is_logged(monkeypatch, caplog):
    monkeypatch.setattr(cache, "MAX_DELETIONS", 3)
    held = [b.stuck(b.QUEUE, f"held-{n}") for n in range(5)]
    desk = Desk(known := b.stuck(b.QUEUE, "known"))
    desk.round()
    desk.put(*held)
    for obj in held:
        desk.drop(obj)
    for brief in (b.stuck(b.QUEUE, f"brief-{n}") for n in range(20)):
        desk.put(brief)
        desk.drop(brief)
    desk.drop(known)
    desk.round()
    assert sorted(desk.stack.findings) == ["brief-0", *(f"held-{n}" for n in range(5)), "known"]
    assert caplog.text.count("No room to report") == 19


def test_a_provider_without_pods_does_not_recover_when_pods_go_out_of_sight():
    desk = Desk(*b.package("provider-aws-sqs", b.QUEUE))
    desk.cache.mark_listed("Pod")
    desk.round()
    desk.round(minutes=60)
    assert set(desk.stack.findings.values()) == {"runtime"}
    desk.sender.resend_all()
    desk.round("Pod")
    assert desk.stack.closed == []


def test_an_object_that_cannot_be_judged_is_sent_and_its_text_stays_out_of_the_log(monkeypatch, caplog):
    monkeypatch.setattr(evaluator, "check_health", lambda resource, *_: int("s3cret"))
    desk = Desk(queue("odd", b.denied()))
    desk.round()
    assert desk.stack.findings == {"odd": "permission"}
    assert "ValueError" in caplog.text
    assert "s3cret" not in caplog.text


def test_a_storm_shares_messages_and_context():
    desk = Desk(b.provider_config(), *(queue(f"queue-{n}", b.expired()) for n in range(800)))
    desk.round()
    assert len(desk.stack.findings) == 800
    assert len(desk.stack.reports) <= 20
    assert max(len(body) for body in desk.stack.bodies) <= BILLED_BYTES
    for report in desk.stack.reports:
        assert len(report.snapshot.subjects) <= MAX_SUBJECTS
        assert [obj["kind"] for obj in report.snapshot.objects].count("ProviderConfig") == 1


def news(name, context):
    return Update(name, name, b'{"name":"%b"}' % name.encode(), "digest", context, frozenset({"Pod"}))


def test_a_context_that_is_too_large_loses_its_tail_and_its_claim_to_be_complete():
    context = {f"member-{n}": b'{"member":%d,"text":"%b"}' % (n, b"x" * 50_000) for n in range(9)}
    batch = Batch()
    assert batch.add(news("root", context))
    assert not batch.add(news("sibling", {}))
    body = batch.serialize("prod", 1, b.NOW, initial=False)
    assert len(body) <= MAX_BYTES
    assert [n for n in range(9) if b'"member":%d' % n in body] == [0, 1, 2, 3, 4]
    assert parse_message(body).snapshot.complete == []


def test_an_object_that_is_too_large_loses_only_its_largest_field():
    desk = Desk(queue("vast", b.denied(), params={"subnetIds": [f"subnet-{n}" for n in range(30_000)]}))
    desk.round()
    (sent,) = desk.stack.reports[0].snapshot.objects
    assert sent["spec"]["forProvider"] == {"region": b.REGION, "subnetIds": REDACTED}
    assert desk.stack.findings == {"vast": "permission"}


def test_the_heartbeats_of_a_large_blind_cluster_fit_and_cover_everything():
    uids = [f"{n:08x}-0000-4000-8000-{n * 7919:012x}" for n in range(31_000)]
    unreadable = {f"Kind{n}.service{n % 200}.aws.upbound.io": "\u4e16" * 300 for n in range(1_000)}
    beats = make_heartbeats("prod", lambda: 1, b.NOW, 60, dict.fromkeys(uids, "x" * 12), unreadable, None)
    assert len(beats) == beats[0].shards == 16
    assert max(len(beat.model_dump_json().encode()) for beat in beats) <= MAX_BYTES
    assert sorted(uid for beat in beats for uid in beat.unhealthy if beat.covers(uid)) == uids
    assert not any(beats[0].can_see(kind) for kind in unreadable)
    assert beats[0].can_see(b.QUEUE)


def test_playback_tells_a_story():
    stack = Recipient()
    playback = play([b.stuck(b.QUEUE, "stuck"), queue("denied", b.denied())], "prod", stack.receive, b.NOW)
    assert stack.findings == {"stuck": "create-unconfirmed", "denied": "permission"}
    playback.show([queue("denied", b.ready())], b.NOW)
    assert (stack.findings, stack.closed) == ({"stuck": "orphaned"}, ["denied"])
    assert [report.initial for report in stack.reports] == [True, False, False]
