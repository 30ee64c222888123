"""Options that several commands share."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

ReportFormat = Literal["text", "json", "markdown", "html", "script"]
# The severities again: importing the model would double the time that `--help` takes.
Threshold = Literal["critical", "warning", "info"]


def declare(metavar: str, text: str, *flags: str, **settings: Any) -> Any:
    """An option that takes a value. Without `flags` it is named after its parameter."""
    return typer.Option(*flags, metavar=metavar, help=text, **settings)


def declare_namespace(text: str) -> Any:
    return declare("NAME", text, "--namespace", "-n")


def declare_output(text: str) -> Any:
    return declare("FORMAT", text, "--output", "-o")


def _parse_time(text: str) -> datetime:
    try:
        time = datetime.fromisoformat(text.upper())
    except ValueError:
        raise typer.BadParameter(f"{text!r} is not a time such as 2026-06-01T12:00:00Z.") from None
    if time.tzinfo is None:
        raise typer.BadParameter(f"{text!r} has no time zone. Add Z for UTC.")
    if not 1970 < time.year < 9000:
        raise typer.BadParameter(f"{text!r} is too far from the present.")
    return time.astimezone(UTC)


ConfigPath = Annotated[
    Path | None,
    declare("FILE", "The configuration, if it is not ./crosscheck.yaml.", envvar="CROSSCHECK_CONFIG"),
]
StackName = Annotated[
    str, typer.Option("--stack", "--stack-name", envvar="CROSSCHECK_STACK", help="The deployed stack's name.")
]
Output = Annotated[
    ReportFormat, declare_output("text, json, markdown, html, or script for the safe commands.")
]
TextOrJson = Annotated[Literal["text", "json"], declare_output("text or json.")]
ListOutput = Annotated[Literal["text", "json", "markdown"], declare_output("text, json or markdown.")]
Id = Annotated[str, typer.Argument(metavar="ID", help="A finding's or an incident's id, or its start.")]
Author = Annotated[str | None, declare("NAME", "Who, if not your user name.")]
Verify = Annotated[
    bool,
    typer.Option("--verify", help="Ask the cloud what really exists, with your credentials. Only reads."),
]
FailOn = Annotated[
    Threshold | None,
    declare(
        "SEVERITY",
        "Exit 1 on a finding this bad (critical, warning, info), or if something could not be read.",
    ),
]
AllowIncomplete = Annotated[
    bool, typer.Option("--allow-incomplete", help="Let --fail-on judge only what could be read.")
]
Now = Annotated[datetime | None, declare("TIME", "Judge ages as of this RFC 3339 time.", parser=_parse_time)]
Everything = Annotated[bool, typer.Option("--all", help="Print every finding in full, without folding.")]
Context = Annotated[str | None, declare("NAME", "The kubeconfig context, if not the current one.")]
NamedContext = Annotated[str | None, declare("NAME", "The kubeconfig context for the commands to name.")]
Namespace = Annotated[str | None, declare_namespace("Only this namespace, and what it depends on.")]
ClusterName = Annotated[str | None, declare("NAME", "The cluster's name in the configuration and the stack.")]
Logs = Annotated[
    bool, typer.Option("--logs", help="Also read the last log lines of provider pods, redacted.")
]
