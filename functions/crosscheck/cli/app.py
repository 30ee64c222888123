"""The `crosscheck` command. A command's module is imported only when it runs, which keeps start-up quick."""

import atexit
import gc
import sys
from difflib import get_close_matches
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from crosscheck.cli.output import note, write

# Each is a module in this package, with a function of its name or, for subcommands, a Typer named `app`.
COMMANDS = (
    "scan",
    "trace",
    "analyze",
    "explain",
    "bundle",
    "findings",
    "show",
    "recheck",
    "silence",
    "dismiss",
    "retire",
    "doctor",
    "forward",
    "rules",
    "verifiers",
    "demo",
)
BAD_INPUT = 2


class _Commands(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in COMMANDS:
            return None
        module = import_module(f"crosscheck.cli.{cmd_name}")
        if not (own := getattr(module, "app", None)):
            own = typer.Typer(add_completion=False)
            own.command()(getattr(module, cmd_name))
        own.rich_markup_mode = app.rich_markup_mode
        command = typer.main.get_command(own)
        command.name = cmd_name
        return command

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if args[0] not in COMMANDS and not ctx.resilient_parsing:
            for meant in get_close_matches(args[0], COMMANDS, n=1):
                ctx.fail(f"No such command {args[0]!r}. Did you mean {meant!r}?")
        return super().resolve_command(ctx, args)


app = typer.Typer(
    cls=_Commands,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,  # plain help is quicker, and an error that quotes the user's words keeps them
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        write(f"crosscheck {version('crossplane-crosscheck')}")
        raise typer.Exit


@app.callback()
def crosscheck(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Find out why Crossplane will not provision.

    \b
    Examples:
      crosscheck scan                             what is broken, and why
      crosscheck trace database/orders -n team-a  one tree, with its root cause
      crosscheck analyze dump.json                the same without a cluster
    """


def main() -> None:
    atexit.register(gc.freeze)  # collecting what was imported would add a tenth of a second to each command
    try:
        app()
    except Exception as error:
        from crosscheck.cli.errors import describe_failure

        if (line := describe_failure(error)) is None:
            raise
        note(line)
        sys.exit(BAD_INPUT)
