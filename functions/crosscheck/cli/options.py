"""Options that several commands share."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Literal

import typer

ReportFormat = Literal["text", "json", "markdown", "html", "script"]
# The severities again: importing the model would double the time that `--help` takes.
Threshold = Literal["critical", "warning", "info"]


def _parse_time(text: str) -> datetime:
    try:
        time = datetime.fromisoformat(text.upper())
    except ValueError:
        raise typer.BadParameter(f"{text!r} is not a time such as 2026-06-01T12:00:00Z.") from None
    if time.tzinfo is None:
        raise typer.BadParameter(f"{text!r} has no time zone. Add Z for UTC.")
    if not 1970 < time.year < 9000:
        raise typer.BadParameter(f"{text!r} is not in the age of Kubernetes.")
    return time.astimezone(UTC)


ConfigPath = Annotated[
    Path | None,
    typer.Option(
        "--config",
        envvar="CROSSCHECK_CONFIG",
        metavar="FILE",
        help="The configuration, if it is not ./crosscheck.yaml.",
    ),
]
StackName = Annotated[
    str, typer.Option("--stack", "--stack-name", envvar="CROSSCHECK_STACK", help="The deployed stack's name.")
]
Output = Annotated[
    ReportFormat,
    typer.Option(
        "--output",
        "-o",
        metavar="FORMAT",
        help="text, json, markdown, html, or script for the safe commands.",
    ),
]
TextOrJson = Annotated[
    Literal["text", "json"], typer.Option("--output", "-o", metavar="FORMAT", help="text or json.")
]
ListOutput = Annotated[
    Literal["text", "json", "markdown"], typer.Option("--output", "-o", help="How to print the list.")
]
Id = Annotated[str, typer.Argument(metavar="ID", help="A finding's or an incident's id, or its start.")]
Author = Annotated[str | None, typer.Option(metavar="NAME", help="Who, if not your user name.")]
Verify = Annotated[
    bool,
    typer.Option("--verify", help="Ask the cloud what really exists, with your credentials. Only reads."),
]
FailOn = Annotated[
    Threshold | None,
    typer.Option(
        "--fail-on",
        metavar="SEVERITY",
        help="Exit 1 on a finding this bad (critical, warning, info), or if something could not be read.",
    ),
]
AllowIncomplete = Annotated[
    bool, typer.Option("--allow-incomplete", help="Let --fail-on judge only what could be read.")
]
Now = Annotated[
    datetime | None,
    typer.Option("--now", parser=_parse_time, metavar="TIME", help="Judge ages as of this RFC 3339 time."),
]
Everything = Annotated[bool, typer.Option("--all", help="Print every finding in full, without folding.")]
Context = Annotated[
    str | None,
    typer.Option("--context", metavar="NAME", help="The kubeconfig context, if not the current one."),
]
Namespace = Annotated[
    str | None,
    typer.Option("--namespace", "-n", metavar="NAME", help="Only this namespace, and what it depends on."),
]
ClusterName = Annotated[
    str | None,
    typer.Option("--cluster", metavar="NAME", help="The cluster's name in the configuration and the stack."),
]
Logs = Annotated[
    bool, typer.Option("--logs", help="Also read the last log lines of provider pods, redacted.")
]
