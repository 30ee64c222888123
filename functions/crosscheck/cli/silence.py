"""`crosscheck silence`: stops mail about something for a while."""

from functools import partial
from typing import Annotated

import typer

from crosscheck.cli import options
from crosscheck.cli.options import declare, declare_namespace
from crosscheck.cli.output import note, write, write_json, write_lines

app = typer.Typer(name="silence", no_args_is_help=True)


@app.callback()
def silence() -> None:
    """Stop mail about something for a while.

    \b
    Examples:
      crosscheck silence add --cluster prod-eu --for 2h --reason upgrade
      crosscheck silence list
      crosscheck silence remove 4qxe
    """


@app.command()
def add(
    lasting: Annotated[str, declare("DURATION", "Such as 30m, 2h or 7d.", "--for")],
    reason: Annotated[str, declare("TEXT", "Why, for the timeline.")],
    incident: Annotated[
        str | None, typer.Argument(metavar="[ID]", help="An incident, or any of its findings.")
    ] = None,
    cluster: Annotated[str | None, declare("NAME", "Only this cluster.")] = None,
    namespace: Annotated[str | None, declare_namespace("Only this namespace.")] = None,
    rule: Annotated[str | None, declare("NAME", "Only this rule.")] = None,
    author: options.Author = None,
    stack: options.StackName = "crosscheck",
) -> None:
    """Silence what matches all that you name, and print its id.

    Recording goes on. When it ends, what is still broken is mailed.

    \b
    Examples:
      crosscheck silence add 7k2m --for 2h --reason "rotating the key"
      crosscheck silence add --cluster prod-eu --for 2h --reason upgrade
    """
    from crosscheck.cli import history
    from crosscheck.render.history import describe_scope
    from crosscheck.render.phrases import format_count, format_time
    from crosscheck.service.silences import Silences

    length, author = history.parse_duration_option(lasting, "--for"), history.get_author(author)
    silences = Silences(history.open_table(stack))
    scope = {"incident": incident, "cluster": cluster, "namespace": namespace, "rule": rule}
    silence = silences.add(length, author=author, reason=reason, **scope)
    write(silence.id)
    covered = format_count(silences.count_covered(silence), "finding")
    note(f"Silenced {describe_scope(silence)} until {format_time(silence.until)}. That covers {covered} now.")


@app.command("list")
def list_silences(
    ended: Annotated[bool, typer.Option("--all", help="Also those that ended in the last 14 days.")] = False,
    output: options.TextOrJson = "text",
    stack: options.StackName = "crosscheck",
) -> None:
    """List the silences, the next to end first."""
    from crosscheck.cli import history
    from crosscheck.render.history import render_silences
    from crosscheck.service.silences import Silences

    table = history.open_table(stack)
    silences = Silences(table).list_silences(ended=ended)
    if output == "json":
        write_json({"silences": [silence.dump() for silence in silences]})
    elif silences:
        write_lines(partial(render_silences, silences, table.now()))
    else:
        note("Nothing is silenced.")


@app.command()
def remove(
    typed: Annotated[str, typer.Argument(metavar="ID", help="The silence's id, or its incident's.")],
    stack: options.StackName = "crosscheck",
) -> None:
    """End a silence now."""
    from crosscheck.cli import history
    from crosscheck.service.silences import Silences

    silence = Silences(history.open_table(stack)).remove(typed)
    note(f"Ended silence {silence.id}. What is still broken will be mailed in about a minute.")
