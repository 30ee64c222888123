"""`crosscheck dismiss`: closes a possible leak that a person has dealt with."""

from typing import Annotated

import typer

from crosscheck.cli import options
from crosscheck.cli.output import note


def dismiss(
    typed: Annotated[str, typer.Argument(metavar="ID", help="An `orphaned` finding, or its incident.")],
    reason: Annotated[str, typer.Option(metavar="TEXT", help="Why, for the timeline.")] = "dealt with",
    author: options.Author = None,
    stack: options.StackName = "crosscheck",
) -> None:
    """Close a possible leak that you have dealt with.

    Its object is gone from the cluster, so nothing there can say that it is mended.

    \b
    Example:
      crosscheck dismiss 7k2m --reason "imported as orders-v2"
    """
    from crosscheck.cli import history
    from crosscheck.render.phrases import format_count
    from crosscheck.service import dismissal

    why = f"Dismissed by {history.get_author(author)}: {reason}"
    note(f"Dismissed {format_count(dismissal.dismiss(history.open_table(stack), typed, why), 'finding')}.")
