"""What `analyze`, `scan` and `trace` do with their Analysis."""

from typing import Literal

import typer

from crosscheck.cli.options import ReportFormat, Threshold
from crosscheck.cli.output import note, write, write_lines
from crosscheck.model.finding import Severity
from crosscheck.render.json import render_json
from crosscheck.render.markdown import render_markdown
from crosscheck.render.report import Analysis, Page
from crosscheck.render.script import render_script
from crosscheck.render.terminal import render_analysis


def show(report: Analysis, output: ReportFormat, *, everything: bool) -> None:
    match output:
        case "text":
            write_lines(lambda width: render_analysis(report, width, everything=everything))
        case "json":
            write(render_json(report))
        case "script":
            write(render_script(report))
        case _:
            write_page(report.page, output, everything=everything)


def write_page(page: Page, output: Literal["markdown", "html"], *, everything: bool = False) -> None:
    if output == "markdown":
        write(render_markdown(page, everything=everything))
    else:
        from crosscheck.render.html import render_html  # Jinja is slow to import

        write(render_html(page))


def check_threshold(report: Analysis, fail_on: Threshold | None, *, allow_incomplete: bool) -> None:
    """What could not be read may hide a finding of any severity, so it meets every threshold."""
    if fail_on is None:
        return
    if any(finding.severity.rank >= Severity(fail_on).rank for finding in report.findings):
        raise typer.Exit(1)
    if not (report.is_complete or allow_incomplete):
        note("Not everything could be read, so --fail-on cannot pass without --allow-incomplete.")
        raise typer.Exit(1)
