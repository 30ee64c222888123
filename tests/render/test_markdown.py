"""The ticket, as a CommonMark parser with GitHub's extensions reads it."""

import re

from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from crosscheck.render.markdown import render_markdown
from crosscheck.render.report import build_history_page
from tests.support import builders as b
from tests.support import reports as r

PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def tokens(markdown):
    return [token for block in PARSER.parse(markdown) for token in [block, *(block.children or ())]]


def structure(markdown):
    return [token.type for token in tokens(markdown) if token.type not in ("text", "code_inline")]


def test_a_ticket_has_the_tree_the_error_and_a_command_that_pastes():
    report = r.database_report()
    ticket = render_markdown(report.page)
    tree, error, command = (token.content for token in tokens(ticket) if token.type == "fence")
    assert "Instance orders-db  ◀ root cause" in tree
    assert (error, command) == (report.findings[0].message + "\n", r.LONG_COMMAND + "\n")
    assert "## Critical: Something is wrong with orders-db." in ticket
    assert "- **Blocks:** OrderService payments/orders, XOrderService orders-7xk2p" in ticket


def test_a_storm_fits_a_ticket():
    assert len(render_markdown(r.storm_report(800).page)) < 1_500


def test_members_with_their_own_remedy_each_get_it():
    ticket = render_markdown(r.repairs_report(*["adopt"] * 30).page)
    assert ticket.count("kubectl patch") == 21
    assert "And 9 more" in ticket


def test_a_long_report_names_every_incident_and_details_the_worst():
    queues = [b.managed(b.QUEUE, f"jobs-{n}") for n in range(50)]
    ticket = render_markdown(r.report(queues, map(r.finding, queues)).page)
    assert (ticket.count("Something is wrong"), ticket.count("kubectl")) == (50, 20)


PIECES = [*"*_`~[]()<>!#|\\&@:-=+.1 \n", "a", "```", "<b>", "&lt;", "www.", "https://", "example.org"]


@settings(max_examples=60)
@example(r.HOSTILE)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join).filter(str.strip))
def test_cluster_text_adds_no_structure_link_or_mention(text):
    ticket = render_markdown(r.hostile_report(text).page)
    assert structure(ticket) == structure(render_markdown(r.hostile_report("plain").page))
    prose = " ".join(token.content for token in tokens(ticket) if token.type == "text")
    assert not re.search(r"://|www\.|@|#\d", prose)


def test_history_has_timelines_and_no_advice_for_what_is_over():
    current, closed = render_markdown(build_history_page(r.history(), b.NOW)).split("## Closed: ")
    assert "1 critical incident, and 1 closed incident" in current
    assert current.count("Told: Mailed as one incident.") == 1
    assert "and 28 more" in current
    assert "kubectl" in current
    assert "kubectl" not in closed
    assert re.findall(r"\*\*2026-03-14 (\S+) UTC:\*\* (\w+)", closed) == [
        ("02:48", "Opened"),
        ("02:50", "Held"),
        ("03:28", "Resolved"),
    ]
