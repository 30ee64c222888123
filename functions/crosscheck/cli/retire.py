"""`crosscheck retire`: stops waiting for a cluster that is gone."""

from typing import Annotated

import typer

from crosscheck.cli import options
from crosscheck.cli.output import note


def retire(
    cluster: Annotated[str, typer.Argument(metavar="CLUSTER", help="A cluster that has gone silent.")],
    author: options.Author = None,
    stack: options.StackName = "crosscheck",
) -> None:
    """Stop waiting for a cluster that is gone for good.

    Its findings are dismissed, but for possible leaks, and its history stays. If its forwarder
    speaks again, it counts as a new cluster.

    \b
    Example:
      crosscheck retire staging-old
    """
    from crosscheck.cli import history
    from crosscheck.render.phrases import format_count
    from crosscheck.service import dismissal

    why = f"Its cluster was retired by {history.get_author(author)}."
    closed = dismissal.retire(history.open_table(stack), cluster, why)
    note(f"Retired {cluster}, and dismissed {format_count(closed, 'finding')}.")
