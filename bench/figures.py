"""One line of the benchmark's table."""

from typing import NamedTuple


class Figure(NamedTuple):
    """One without a `target` is there for comparison, and neither passes nor misses."""

    what: str
    measured: str
    baseline: str = ""
    target: str = ""
    is_met: bool = True

    @property
    def result(self):
        return ("pass" if self.is_met else "miss") if self.target else ""


def compare(what, seconds, baseline, baseline_seconds, at_most=None):
    """A time as a multiple of another."""
    ratio = seconds / baseline_seconds
    figure = Figure(what, f"{seconds:.2f} s, {ratio:.2f}x", f"{baseline}: {baseline_seconds:.2f} s")
    return figure._replace(target=f"{at_most:.3g}x", is_met=ratio <= at_most) if at_most else figure


def format_table(header, rows):
    """A table that reads in a terminal and pastes into the docs."""
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
    lines = [header, ["-" * width for width in widths], *rows]
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)
