"""`crosscheck rules`."""

import json
import sys
from typing import Annotated

import typer

from crosscheck.cli import options
from crosscheck.cli.output import make_console, write, write_lines


def rules(
    word: Annotated[
        str, typer.Argument(help="A rule's name, to see it in full, or a word in names or categories.")
    ] = "",
    output: options.ListOutput = "text",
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
    from crosscheck.service.configuration import load_config

    known, word = Catalog.load(load_config(config).rules).rules, word.strip().lower()
    chosen = [rule for rule in known.values() if word in rule.name or word in rule.category]
    if not chosen:
        raise CrosscheckError(f"No rule has {word!r} in its name or category. `crosscheck rules` lists them.")
    if output == "json":
        write(json.dumps({"rules": [render.dump_rule(rule) for rule in chosen]}, indent=2))
    elif output == "markdown":
        write(render.render_rules_markdown(group_rules(chosen)))
    elif word in known:
        write(render.render_yaml(known[word]))
    else:
        is_terminal = make_console().is_terminal
        write_lines(
            lambda width: render.render_list(chosen, width if is_terminal else None), widest=sys.maxsize
        )
