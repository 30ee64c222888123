"""Lines for a terminal.

Text and style never share a string, so nothing from a cluster can be taken for markup. Rich only
colours the finished pieces: its layout engine would take seconds over a thousand findings.
"""

import textwrap
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from crosscheck.render.phrases import collapse_whitespace

NARROWEST = 24


class Span(NamedTuple):
    text: str
    style: str = ""


Line = list[Span]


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


def join_lines(lines: Iterable[Line], *, colour: bool) -> str:
    if not colour:
        return "".join("".join(span.text for span in line).rstrip() + "\n" for line in lines)
    from rich.style import Style

    return "".join(
        "".join(Style.parse(span.style).render(span.text) for span in line) + "\n" for line in lines
    )
