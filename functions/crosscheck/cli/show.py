"""`crosscheck show`: one finding or incident, with its timeline."""

from functools import partial
from typing import Annotated, Literal

import typer

from crosscheck.cli import options
from crosscheck.cli.output import write, write_json, write_lines


def show(
    typed: options.Id,
    output: Annotated[
        Literal["text", "table", "json", "csv"],  # `findings` calls text a table
        typer.Option("--output", "-o", metavar="FORMAT", help="text, json, or csv for the timeline."),
    ] = "text",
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
        case "json":
            write_json(story.dump())
        case "csv":
            write(render_timeline_csv(story.timeline))
        case _:
            write_lines(partial(render_tracked, story, table.now()))
