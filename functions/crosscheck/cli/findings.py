"""`crosscheck findings`: lists what a deployed stack has recorded."""

from datetime import UTC, datetime
from functools import partial
from typing import Annotated, Any, Literal

import typer

from crosscheck.cli import options
from crosscheck.cli.output import note, write, write_json, write_lines


def _declare(metavar: str, text: str, *flags: str) -> Any:
    return typer.Option(*flags, metavar=metavar, help=text)


def findings(
    cluster: Annotated[list[str] | None, _declare("NAME", "Only this cluster.")] = None,
    state: Annotated[
        list[str] | None, _declare("STATE", "waiting, open, recovering, stale, resolved, dismissed, or all.")
    ] = None,
    severity: Annotated[list[str] | None, _declare("LEVEL", "critical, warning or info.")] = None,
    category: Annotated[list[str] | None, _declare("NAME", "Such as credentials or orphaned.")] = None,
    rule: Annotated[list[str] | None, _declare("NAME", "As `crosscheck rules` lists them.")] = None,
    namespace: Annotated[
        list[str] | None, _declare("NAME", "Of the object, or of one that it blocks.", "--namespace", "-n")
    ] = None,
    resource: Annotated[str | None, _declare("[KIND/]NAME", "The failing object.")] = None,
    claim: Annotated[
        str | None, _declare("[KIND/]NAME", "A claim or composite that fails or is blocked.")
    ] = None,
    since: Annotated[str | None, _declare("WHEN", "Failing at or after 2h (ago), a date or a time.")] = None,
    until: Annotated[str | None, _declare("WHEN", "Failing at or before then.")] = None,
    output: Annotated[
        Literal["table", "text", "json", "csv", "markdown", "html"],  # other commands call the table text
        _declare("FORMAT", "table, json, csv, markdown or html.", "--output", "-o"),
    ] = "table",
    stack: options.StackName = "crosscheck",
) -> None:
    """List the findings that a deployed stack has recorded.

    It lists what is not closed, unless --state, --since or --until asks for more.

    \b
    Examples:
      crosscheck findings --cluster prod-eu --severity critical,warning
      crosscheck findings --claim orders -n payments --since 7d
      crosscheck findings --state all --output csv > findings.csv
    """
    from crosscheck.cli import history
    from crosscheck.model.base import CrosscheckError
    from crosscheck.model.finding import Category, Severity
    from crosscheck.model.history import Filter, Status
    from crosscheck.render.csv import render_findings_csv
    from crosscheck.render.history import render_findings
    from crosscheck.service.history import History

    now = datetime.now(UTC)
    wanted = Filter(
        clusters=history.split_values(cluster),
        states=history.parse_choices(Status, state, "--state"),
        severities=history.parse_choices(Severity, severity, "--severity"),
        categories=history.parse_choices(Category, category, "--category"),
        rules=history.split_values(rule),
        namespaces=history.split_values(namespace),
        resource=resource,
        claim=claim,
        since=history.parse_time_option(since, "--since", now),
        until=history.parse_time_option(until, "--until", now, end_of_day=True),
    )
    if wanted.since and wanted.until and wanted.since > wanted.until:
        raise CrosscheckError("--since is later than --until.")
    recorded = History(history.open_table(stack))
    found = recorded.list_findings(wanted, timelines=output in ("json", "markdown", "html"))
    clusters = recorded.list_clusters(wanted.clusters)
    match output:
        case "json":
            statuses = [status.model_dump(mode="json") for status in clusters]
            write_json({"findings": [tracked.dump() for tracked in found], "clusters": statuses})
        case "csv":
            write(render_findings_csv(found))
        case "markdown" | "html":
            from crosscheck.cli.reporting import write_page
            from crosscheck.render.history_page import build_history_page

            write_page(build_history_page(found, now), output)
        case _ if found:
            write_lines(partial(render_findings, found, now))
        case _:
            note("No finding matches." + ("" if wanted.wants_closed else " --state all adds closed ones."))
    history.note_coverage_gaps(clusters)
