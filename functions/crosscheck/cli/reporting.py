"""What `analyze`, `scan` and `trace` do once they have a Snapshot."""

from datetime import UTC, datetime

import typer

from crosscheck.cli.options import Format, Threshold
from crosscheck.cli.output import make_console, note, write
from crosscheck.config import Config
from crosscheck.model.finding import Severity
from crosscheck.model.resource import Resource
from crosscheck.model.snapshot import Snapshot
from crosscheck.render.json import render_json
from crosscheck.render.lines import join_lines
from crosscheck.render.markdown import render_markdown
from crosscheck.render.report import Analysis
from crosscheck.render.script import render_script
from crosscheck.render.terminal import render_analysis
from crosscheck.service.analysis import analyze

WIDEST = 100


def examine(
    snapshot: Snapshot, config: Config, *, now: datetime | None, verify: bool, focus: Resource | None = None
) -> Analysis:
    """A bundle is judged as of its own time, but the cloud is asked today."""
    judged_at, checked_at = now or snapshot.observed_at, now or datetime.now(UTC)
    findings = analyze(snapshot, judged_at, config, verify=verify, checked_at=checked_at, focus=focus)
    return Analysis(snapshot, findings, judged_at, verify, focus)


def show(report: Analysis, output: Format, *, everything: bool) -> None:
    match output:
        case Format.TEXT:
            screen = make_console()
            lines = render_analysis(report, min(screen.width, WIDEST), everything=everything)
            write(join_lines(lines, colour=screen.color_system is not None and not screen.no_color))
        case Format.JSON:
            write(render_json(report))
        case Format.MARKDOWN:
            write(render_markdown(report.page, everything=everything))
        case Format.HTML:
            from crosscheck.render.html import render_html

            write(render_html(report.page))
        case Format.SCRIPT:
            write(render_script(report))


def finish(report: Analysis, fail_on: Threshold | None, *, allow_incomplete: bool) -> None:
    """What could not be read may hide a finding of any severity, so it meets every threshold."""
    if fail_on is None:
        return
    if any(finding.severity.rank >= Severity(fail_on).rank for finding in report.findings):
        raise typer.Exit(1)
    if not (report.complete or allow_incomplete):
        note("Not everything could be read, so --fail-on cannot pass without --allow-incomplete.")
        raise typer.Exit(1)
