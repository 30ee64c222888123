"""Lines for a terminal.

Text and style never share a string, so nothing from a cluster can be taken for markup. Rich only
colours the finished pieces: its layout engine would take seconds over a thousand findings.
"""

import textwrap
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from crosscheck.model.finding import Severity
from crosscheck.render.phrases import collapse_whitespace

NARROWEST = 24
MARGIN = 11  # of the labels
COLOURS = {Severity.CRITICAL: "red", Severity.WARNING: "yellow", Severity.INFO: "blue"}


class Span(NamedTuple):
    text: str
    style: str = ""


Line = list[Span]
BLANK: Line = []


def measure_line(line: Line) -> int:
    return sum(len(span.text) for span in line)


def wrap(text: str, width: int, style: str = "") -> list[Line]:
    lines = textwrap.wrap(collapse_whitespace(text), max(width, NARROWEST), break_on_hyphens=False)
    return [[Span(line, style)] for line in lines]


def indent(first: Line, lines: Iterable[Line], rest: Line | None = None) -> Iterator[Line]:
    """`first` before the first line, and `rest` or as much space before the others."""
    margin = first
    for line in lines:
        yield [*margin, *line]
        margin = rest or [Span(" " * measure_line(first))]


def render_heading(severity: Severity, title: str, caption: str, width: int) -> Iterator[Line]:
    label = [Span(f"● {severity.upper()}".ljust(MARGIN), f"bold {COLOURS[severity]}")]
    return indent(label, [*wrap(title, width - MARGIN, "bold"), *wrap(caption, width - MARGIN, "dim")])


def render_row(label: str, lines: Iterable[Line], style: str = "dim") -> Iterator[Line]:
    return indent([Span(f"  {label}".ljust(MARGIN), style)], lines)


def render_facts(facts: Iterable[tuple[str, str]], width: int, style: str = "") -> Iterator[Line]:
    for label, text in facts:
        yield from render_row(label, wrap(text, width - MARGIN, style))


def join_lines(lines: Iterable[Line], *, colour: bool) -> str:
    if not colour:
        return "".join("".join(span.text for span in line).rstrip() + "\n" for line in lines)
    from rich.style import Style

    return "".join(
        "".join(Style.parse(span.style).render(span.text) for span in line) + "\n" for line in lines
    )
