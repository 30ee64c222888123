"""Whatever a cluster and its operators do: no silent miss, no false all-clear, and no flood."""

from datetime import timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.world import Cloud, World, denied, expired, healthy, stuck

CAP = 6
CHANGES = st.tuples(st.sampled_from("abc"), st.sampled_from([denied, expired, stuck, healthy, healthy]))
STEPS = st.tuples(CHANGES, st.sampled_from([0.2, 1, 4, 12]), st.sampled_from([0, 0, 0, 3, 20]))


@settings(max_examples=60)
@given(st.lists(STEPS, min_size=1, max_size=12))
def test_in_the_end_people_know_exactly_what_is_broken(steps):
    world, failing, wrong = World(mails_per_hour=CAP, silent_after="1d").started(), set(), []

    def publish(notice):
        world.mails.append(notice)
        cleared = {entry.incident for entry in notice.entries if entry.news == "resolved"}
        wrong.extend(cleared & {one.finding.incident for one in world.findings() if is_failing(one)})

    def is_failing(tracked):
        return tracked.finding.resource.name in failing

    world.publish, world.beating = publish, None
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("crosscheck.pipeline.reverify.verify_and_advise", Cloud().verify_and_advise)
        for (name, make), minutes, silenced in steps:
            if silenced:
                world.silences.add(timedelta(minutes=silenced), author="ana", reason="work", cluster="prod")
            failing = failing - {name} if make is healthy else failing | {name}
            world.report(make(name))
            world.wait(minutes, every=4)
        world.wait(180, every=15)

    assert wrong == []
    last = {entry.incident: entry.news for notice in world.mails for entry in notice.entries}
    believed = {incident for incident, news in last.items() if news != "resolved"}
    broken = {tracked.finding.incident for tracked in world.findings() if is_failing(tracked)}
    assert broken <= believed
    # An incident may end without a mail only by handing its members to one that people then heard of.
    for incident in believed - broken:
        [stored] = world.table.get_incidents([incident])
        assert stored.log[-1].text.startswith("What still fails is now in incident")
    times = [notice.created_at for notice in world.mails]
    assert all(later - time >= timedelta(hours=1) for time, later in zip(times, times[CAP:], strict=False))
    assert len({notice.id for notice in world.mails}) == len(world.mails)
