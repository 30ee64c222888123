"""A tree as lines of text."""

from collections.abc import Iterator

from crosscheck.model.resource import Condition
from crosscheck.render.lines import Line, Span, indent, measure_line, wrap
from crosscheck.render.phrases import collapse_whitespace
from crosscheck.render.tree import Mark, Node

_MARKS = {
    Mark.NOTE: Span("see note", "blue"),
    Mark.BLOCKED: Span("blocked", "dim"),
    Mark.FAILING: Span("◀ failing", "yellow"),
    Mark.CAUSE: Span("◀ root cause", "bold red"),
}
_HEADER = "SYNCED  READY   "


def render_outline(tree: Node, width: int) -> Iterator[Line]:
    """Names and marks."""
    for node, first, rest in _walk(tree):
        yield from _render_name(node, first, rest, width)


def render_table(tree: Node, width: int) -> Iterator[Line]:
    """With conditions and whole messages. The columns come first, where no long name can push them."""
    yield [Span(f"{_HEADER}RESOURCE", "dim")]
    width -= len(_HEADER)
    for node, first, rest in _walk(tree):
        lines = list(_render_name(node, first, rest, width))
        if isinstance(node, str):
            yield from indent([Span(" " * len(_HEADER))], lines)
            continue
        style = "" if node.mark is Mark.CAUSE else "dim"
        for note in node.notes:
            lines += indent([Span(rest, "dim")], wrap(note, width - len(rest), style), [Span(rest, "dim")])
        yield from indent([_render_status(node.synced), _render_status(node.ready)], lines)


def _walk(node: Node, first: str = "", rest: str = "") -> Iterator[tuple[Node | str, str, str]]:
    """Each node, with the branch lines that go before its first line and before its others."""
    below: list[Node | str] = [*node.children, *filter(None, [node.left_out])]
    yield node, first, rest + ("│ " if below else "  ")
    for place, child in enumerate(below, 1):
        branch, stem = ("└─ ", "   ") if place == len(below) else ("├─ ", "│  ")
        if isinstance(child, str):
            yield child, rest + branch, rest + stem
        else:
            yield from _walk(child, rest + branch, rest + stem)


def _render_name(node: Node | str, first: str, rest: str, width: int) -> Iterator[Line]:
    room = width - len(rest)
    if isinstance(node, str):
        lines = wrap(node, room, "dim")
    else:
        lines = wrap(str(node.ref), room, "bold" if node.mark is Mark.CAUSE else "")
        if mark := _MARKS.get(node.mark):
            fits = measure_line(lines[-1]) + 2 + len(mark.text) <= room
            lines[-1:] = [[*lines[-1], Span("  "), mark]] if fits else [lines[-1], [mark]]
    return indent([Span(first, "dim")], lines, [Span(rest, "dim")])


def _render_status(condition: Condition | None) -> Span:
    status = collapse_whitespace(condition.status)[:7] if condition else "-"
    return Span(status.ljust(8), {"True": "green", "False": "red", "-": "dim"}.get(status, "yellow"))
