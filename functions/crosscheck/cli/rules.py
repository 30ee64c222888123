"""`crosscheck rules`."""

import json
from typing import Annotated

import typer

from crosscheck.cli import options
from crosscheck.cli.options import Listing
from crosscheck.cli.output import make_console, write

app = typer.Typer(add_completion=False)


@app.command()
def rules(
    word: Annotated[
        str, typer.Argument(help="A rule's name, to see it in full, or a word in names or categories.")
    ] = "",
    output: Annotated[Listing, typer.Option("--output", "-o", help="How to print them.")] = Listing.TEXT,
    config: options.ConfigPath = None,
) -> None:
    """List the rules, your own included.

    It also checks the rules in the configuration, and runs their examples.

    \b
    Examples:
      crosscheck rules
      crosscheck rules credentials
      crosscheck rules iam-action-denied
    """
    from crosscheck.diagnosis.rules.catalog import Catalog
    from crosscheck.diagnosis.rules.loading import group_rules
    from crosscheck.model.base import CrosscheckError
    from crosscheck.render import rules as render
    from crosscheck.render.lines import join_lines
    from crosscheck.service.configuration import load_config

    known, word = Catalog.load(load_config(config).rules).rules, word.strip().lower()
    chosen = [rule for rule in known.values() if word in rule.name or word in rule.category]
    if not chosen:
        raise CrosscheckError(f"No rule has {word!r} in its name or category. `crosscheck rules` lists them.")
    if output is Listing.JSON:
        write(json.dumps({"rules": [render.rule_json(rule) for rule in chosen]}, indent=2))
    elif output is Listing.MARKDOWN:
        write(render.rules_markdown(group_rules(chosen)))
    elif word in known:
        write(render.rule_yaml(known[word]))
    else:
        screen = make_console()
        lines = render.rule_lines(chosen, screen.width if screen.is_terminal else None)
        write(join_lines(lines, colour=screen.color_system is not None and not screen.no_color))
