"""`crosscheck show`: one finding or incident, with its timeline."""

from enum import StrEnum
from functools import partial
from typing import Annotated

import typer

from crosscheck.cli import options
from crosscheck.cli.output import write

app = typer.Typer(add_completion=False)


class Format(StrEnum):
    TEXT = "text"
    TABLE = "table"  # what `findings` calls it
    JSON = "json"
    CSV = "csv"


@app.command()
def show(
    typed: Annotated[
        str, typer.Argument(metavar="ID", help="A finding's or an incident's id, or its start.")
    ],
    output: Annotated[
        Format, typer.Option("--output", "-o", metavar="FORMAT", help="text, json, or csv for the timeline.")
    ] = Format.TEXT,
    stack: options.StackName = "crosscheck",
) -> None:
    """Show a finding or an incident, with its timeline.

    The timeline has the evidence, who was told, and what was held back and why.

    \b
    Examples:
      crosscheck show 7k2m
      crosscheck show 7k2mxq4wd3ab --output json
    """
    from crosscheck.cli import history
    from crosscheck.render.csv import render_timeline_csv
    from crosscheck.render.history import render_tracked
    from crosscheck.service.history import History

    table = history.open_table(stack)
    story = History(table).show(typed)
    match output:
        case Format.JSON:
            history.write_json(story.dump())
        case Format.CSV:
            write(render_timeline_csv(story.timeline))
        case _:
            history.write_lines(partial(render_tracked, story, table.now()))
