"""The HTML page, in a real browser."""

import pytest

from crosscheck.render.html import render_html
from crosscheck.render.report import build_history_page
from tests.support import builders as b
from tests.support import reports as r
from tests.support.browser import running_browser

pytestmark = pytest.mark.rig


@pytest.fixture(scope="module")
def browser():
    with running_browser() as running:
        yield running


@pytest.fixture
def show(browser, tmp_path):
    def open_page(page, **window):
        path = tmp_path / "report.html"
        path.write_text(page if isinstance(page, str) else render_html(page.page), encoding="utf-8")
        browser.open(path, **window)
        return browser

    return open_page


def test_it_asks_for_nothing_and_breaks_no_policy(show):
    page = show(r.both_reports())
    assert [sent["request"]["url"][-11:] for sent in page.seen("Network.requestWillBeSent")] == [
        "report.html"
    ]
    assert page.seen("Log.entryAdded") == page.seen("Runtime.exceptionThrown") == []


def test_the_policy_stops_what_escaping_might_miss(show):
    planted = '<script>window.ran = 1</script><img id="planted" src="data:image/svg+xml,%3Csvg/%3E"><main>'
    page = show(render_html(r.database_report().page).replace("<main>", planted))
    assert page.evaluate("window.ran") is None
    refusals = [logged["entry"]["text"] for logged in page.seen("Log.entryAdded")]
    assert sum("Content Security Policy" in text for text in refusals) == 2


def test_cluster_text_stays_text(show):
    elements = "[...document.querySelectorAll('*')].map(e => [e.tagName, ...e.getAttributeNames()].join())"
    plain = show(r.hostile_report("plain")).evaluate(elements)
    page = show(r.hostile_report())
    assert page.evaluate(elements) == plain
    assert "<script>alert(2)</script>" in page.visible(".error")[0]
    assert "{{ 7*7 }}" in page.visible("h2")[0]


def test_the_tree_is_drawn_with_its_root_cause_marked(show):
    page = show(r.database_report())
    assert page.visible(".node .name") == ["payments/orders", "orders-7xk2p", "orders-db", "orders-subnets"]
    assert page.visible(".node.cause .name") == ["orders-db"]
    lefts = page.evaluate("[...document.querySelectorAll('.node')].map(e => e.getBoundingClientRect().left)")
    assert lefts[0] < lefts[1] < lefts[2] == lefts[3]


def test_a_button_copies_the_command_exactly(show):
    page = show(r.database_report())
    page.click(".command button")
    assert page.evaluate("navigator.clipboard.readText()") == r.LONG_COMMAND


def test_the_filter_finds_an_incident_and_one_member_of_a_storm(show):
    page = show(r.both_reports())
    page.type("#filter", "ORDERS accessdenied")
    assert (page.visible("h2"), page.visible("#shown")) == (
        ["Something is wrong with orders-db."],
        ["1 of 2"],
    )
    page.type("#filter", "app-017")
    assert page.visible(".member > summary") == ["Bucket team-3/app-017"]


def test_a_severity_can_be_hidden(show):
    page = show(r.both_reports())
    page.click("input[value=critical]")
    assert page.visible("h2") == ["Something is wrong with orders-db."]


@pytest.mark.parametrize("width", [360, 1200])
def test_nothing_overflows_the_window(show, width):
    page = show(r.hostile_report("x" * 240), width=width)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_it_follows_the_colour_scheme(show):
    colour = "getComputedStyle(document.body).backgroundColor"
    light = show(r.database_report()).evaluate(colour)
    assert show(r.database_report(), scheme="dark").evaluate(colour) != light


def test_history_has_a_timeline_and_no_steps_once_closed(show):
    page = show(render_html(build_history_page(r.history(), b.NOW)))
    assert [line.split("UTC ")[1] for line in page.visible(".closed .timeline li")] == [
        "Opened: Denied.",
        "Held: Silenced for an upgrade.",
        "Resolved: Ready again.",
    ]
    assert page.visible(".closed .command") == []
    assert page.visible(".critical .node.cause .name") == ["aws-prod"]
