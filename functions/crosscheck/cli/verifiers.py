"""`crosscheck verifiers`."""

import json
from typing import Annotated

import typer

from crosscheck.cli import options
from crosscheck.cli.output import make_console, write


def verifiers(
    word: Annotated[
        str, typer.Argument(help="Show only the kinds or systems whose name has this in it.")
    ] = "",
    output: options.ListOutput = "text",
) -> None:
    """List what --verify can prove for which kind.

    It calls no cloud.

    \b
    Examples:
      crosscheck verifiers
      crosscheck verifiers rds --output json
    """
    from pydantic.alias_generators import to_camel

    from crosscheck.model.base import CrosscheckError
    from crosscheck.render import verifiers as render
    from crosscheck.verification.verifier import list_coverage

    wanted = word.lower().replace(".m.", ".")
    rows = [
        {to_camel(field): value for field, value in row._asdict().items()}
        for row in list_coverage()
        if wanted in f"{row.system} {row.kind}".lower()
    ]
    if not rows:
        raise CrosscheckError(
            f"No verified kind has {word!r} in its name. `crosscheck verifiers` lists them."
        )
    if output == "text":
        make_console().print(render.render_tables(rows))
    else:
        write(
            json.dumps({"verifiers": rows}, indent=2)
            if output == "json"
            else render.render_kinds_markdown(rows)
        )
