"""`crosscheck recheck`: has the stack verify a finding again, with the stack's own roles."""

from functools import partial

from crosscheck.cli import options
from crosscheck.cli.output import write_json, write_lines


def recheck(
    typed: options.Id,
    output: options.TextOrJson = "text",
    stack: options.StackName = "crosscheck",
) -> None:
    """Ask the cloud about a finding again, now.

    Do it before you run a command from an old mail. If the advice changes, subscribers are told.

    \b
    Example:
      crosscheck recheck 7k2m
    """
    from crosscheck.aws.stack import Stack
    from crosscheck.render.history import render_tracked
    from crosscheck.service.history import History
    from crosscheck.store.table import Table

    deployed = Stack.find(stack)
    answer = deployed.invoke({"action": "recheck", "id": typed})
    if output == "json":
        write_json(answer)
    else:
        table = Table(deployed.table_name)
        write_lines(partial(render_tracked, History(table).show(answer["id"]), table.now()))
