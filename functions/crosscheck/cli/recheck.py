"""`crosscheck recheck`: has the stack verify a finding again, with the stack's own roles."""

from functools import partial
from typing import Annotated

import typer

from crosscheck.cli import options
from crosscheck.cli.doctor import Format, Output

app = typer.Typer(add_completion=False)


@app.command()
def recheck(
    typed: Annotated[
        str, typer.Argument(metavar="ID", help="A finding's or an incident's id, or its start.")
    ],
    output: Output = Format.TEXT,
    stack: options.StackName = "crosscheck",
) -> None:
    """Ask the cloud about a finding again, now.

    Do it before you run a command from an old mail. If the advice changes, subscribers are told.

    \b
    Example:
      crosscheck recheck 7k2m
    """
    from crosscheck.aws.stack import Stack
    from crosscheck.cli import history
    from crosscheck.render.history import render_tracked
    from crosscheck.service.history import History
    from crosscheck.store.table import Table

    deployed = Stack.named(stack)
    answer = deployed.ask({"action": "recheck", "id": typed})
    if output is Format.JSON:
        history.write_json(answer)
    else:
        table = Table(deployed.table_name)
        history.write_lines(partial(render_tracked, History(table).show(answer["id"]), table.now()))
