"""A report to paste into a ticket.

Trackers differ in what a backslash escapes, and they link addresses, @names and #numbers after
parsing. Code is the one thing that all of them leave alone, so any word that is not plainly prose
becomes a code span, and no line starts with text from a cluster.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime

from crosscheck.model.finding import Finding, Incident
from crosscheck.model.history import TrackedFinding
from crosscheck.render.brief import Fact, evidence, has_own_steps, impact, title, triage
from crosscheck.render.history_page import build_history_page
from crosscheck.render.lines import Line, join_lines
from crosscheck.render.outline import outline, table
from crosscheck.render.phrases import collapse_whitespace
from crosscheck.render.report import Page, PageEntry

IN_FULL = 20
MOST_MEMBERS = 20
WIDTH = 100

_PROSE = re.compile(
    r"""(?!.*(?://|www\.))[("']?[^\W_][\w'"()/.,;=%?!·-]*:?|\d\d:\d\d|[·-]+[\w.,-]*""", re.IGNORECASE
)
_EMPHASIS = re.compile(r"(?<![^\W_])_|_(?![^\W_])")


def render_markdown(page: Page, *, everything: bool = False) -> str:
    return "\n\n".join(_blocks(page, everything)) + "\n"


def render_history_markdown(history: Sequence[TrackedFinding], now: datetime) -> str:
    return render_markdown(build_history_page(history, now))


def _blocks(page: Page, everything: bool) -> Iterator[str]:
    yield f"# Crosscheck: {_text(page.headline)}"
    yield f"Looked at: {_text(page.scope)}"
    if page.gaps:
        yield "**Incomplete.** These could not be read, and may hide more:"
        yield "\n".join(f"- {_code(kind)}: {_text(reason)}" for kind, reason in page.gaps)
    if page.tree:
        yield _picture(table(page.tree, WIDTH))
    in_full = page.entries if everything else page.entries[:IN_FULL]
    for entry in in_full:
        yield from _entry(entry, everything)
    if rest := page.entries[len(in_full) :]:
        yield "## The rest, in short"
        yield _facts(Fact(entry.label.capitalize(), _in_short(entry.incident)) for entry in rest)


def _in_short(incident: Incident) -> str:
    return f"{impact(incident)[0].text}: {title(incident)}"


def _entry(entry: PageEntry, everything: bool) -> Iterator[str]:
    incident, lead = entry.incident, entry.incident.lead
    yield f"## {entry.label.capitalize()}: {_text(title(incident))}"
    yield _facts([Fact("Incident", entry.caption), *impact(incident), *triage(incident)])
    for tree in entry.trees[:1]:
        yield _picture(outline(tree.pruned(), WIDTH))
    yield from _finding(lead, one_of_many=has_own_steps(incident))
    others = incident.findings[1:]
    if everything or has_own_steps(incident):
        shown = others if everything else others[:MOST_MEMBERS]
        for finding in shown:
            yield f"### Also: {_text(finding.resource)}: {_text(finding.summary)}"
            yield from _finding(finding, one_of_many=False)
        if left := len(others) - len(shown):
            yield f"And {left:,} more."
    if entry.timeline:
        yield "**Timeline**"
        yield _facts(entry.timeline)


def _finding(finding: Finding, *, one_of_many: bool) -> Iterator[str]:
    if finding.message:
        yield _block(finding.message, "text")
    if sentences := evidence(finding):
        yield f"**Checked:** {_text(' '.join(sentences))}"
    if finding.steps:
        yield f"**Next**, for {_text(finding.resource)} alone:" if one_of_many else "**Next:**"
    for number, step in enumerate(finding.steps, 1):
        risk = step.risk.capitalize() if step.command else "Do"
        yield f"{number}. **{risk}:** {_text(step.text)}"
        if step.command:
            yield "\n".join(f"    {line}" for line in _block(step.command, "sh").split("\n"))


def _picture(lines: Iterable[Line]) -> str:
    return _block(join_lines(lines, colour=False).rstrip(), "text")


def _facts(facts: Iterable[Fact]) -> str:
    return "\n".join(f"- **{label}:** {_text(text)}" for label, text in facts)


def _text(text: object) -> str:
    words = collapse_whitespace(text).split()
    return " ".join(word if _is_prose(word) else _code(word) for word in words)


def _is_prose(word: str) -> bool:
    return bool(_PROSE.fullmatch(word)) and not _EMPHASIS.search(word)


def _code(text: str) -> str:
    ticks, padding = _fence(text, 1), " " if "`" in text else ""
    return f"{ticks}{padding}{text}{padding}{ticks}"


def _block(text: str, language: str) -> str:
    fence = _fence(text, 3)
    return f"{fence}{language}\n{text}\n{fence}"


def _fence(text: str, shortest: int) -> str:
    return "`" * max([shortest, *(len(run) + 1 for run in re.findall("`+", text))])
