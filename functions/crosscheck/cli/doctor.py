"""`crosscheck doctor`: checks a deployed stack from the clusters to the mailbox."""

import json
from typing import Annotated

import typer

from crosscheck.cli import options
from crosscheck.cli.output import write


def doctor(
    stack: options.StackName = "crosscheck",
    canary: Annotated[
        bool, typer.Option("--canary", help="Also send a test through to the mailbox.")
    ] = False,
    wait: Annotated[int, typer.Option(metavar="SECONDS", min=1, help="How long the canary may take.")] = 120,
    output: options.TextOrJson = "text",
) -> None:
    """Check that the stack can see, and can reach you.

    It looks at the subscriptions, triggers, alarms, dead letters, each cluster's heartbeat and each
    reader role, and exits 1 if anything fails.

    \b
    Examples:
      crosscheck doctor
      crosscheck doctor --stack crosscheck-prod --canary
    """
    from crosscheck.aws.stack import Stack
    from crosscheck.render.phrases import collapse_whitespace
    from crosscheck.service.doctor import Outcome, run_checks

    results = []
    for result in run_checks(Stack.find(stack), wait if canary else None):
        results.append(result)
        if output == "text":
            write(f"{result.outcome.upper():<5} {result.check:<14} {collapse_whitespace(result.text)}")
    if output == "json":
        write(json.dumps({"version": 1, "checks": [result._asdict() for result in results]}, indent=2))
    if any(result.outcome is Outcome.FAIL for result in results):
        raise typer.Exit(1)
