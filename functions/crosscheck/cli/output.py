"""Results go to stdout and all else to stderr, so that a pipe gets only what was asked for."""

import os
import sys
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.console import Console

    from crosscheck.render.lines import Line


def write(result: str | bytes) -> None:
    """Prints a result as it is, in UTF-8 whatever the locale, and ends it with one newline."""
    content = result.encode(errors="replace") if isinstance(result, str) else result
    try:
        sys.stdout.flush()
        sys.stdout.buffer.write(content if content.endswith(b"\n") else content + b"\n")
        sys.stdout.buffer.flush()
    except BrokenPipeError:  # `| head` has seen enough, and the exit status should still be the command's
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def write_lines(render: Callable[[int], Iterable["Line"]], widest: int = 100) -> None:
    """`render` is given the width to wrap to."""
    from crosscheck.render.lines import join_lines

    screen = make_console()
    colour = bool(screen.color_system) and not screen.no_color
    write(join_lines(render(min(screen.width, widest)), colour=colour))


def write_json(content: object) -> None:
    import orjson

    write(orjson.dumps(content, option=orjson.OPT_INDENT_2))


def note(message: str) -> None:
    """Tells the person something on one line, which no text from a cluster or a server can leave."""
    line = "".join(letter if letter.isprintable() else "?" for letter in " ".join(message.split()))
    print(f"crosscheck: {line}", file=sys.stderr)


def make_console(*, stderr: bool = False) -> "Console":
    """A Rich console that honours NO_COLOR and pipes, and never reads markup in a string."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, highlight=False, emoji=False)
