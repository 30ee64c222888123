"""The history as CSV. A spreadsheet runs a cell that looks like a formula, so no cell does."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, datetime

from crosscheck.model.history import TimelineEntry, TrackedFinding
from crosscheck.render.phrases import collapse_whitespace

_COLUMNS: dict[str, Callable[[TrackedFinding], object]] = {
    "id": lambda one: one.finding.id,
    "incident": lambda one: one.finding.incident,
    "cluster": lambda one: one.finding.cluster,
    "state": lambda one: one.state,
    "severity": lambda one: one.finding.severity,
    "category": lambda one: one.finding.category,
    "rule": lambda one: one.finding.rule,
    "apiVersion": lambda one: one.finding.resource.api_version,
    "kind": lambda one: one.finding.resource.kind,
    "namespace": lambda one: one.finding.resource.namespace,
    "name": lambda one: one.finding.resource.name,
    "affected": lambda one: ", ".join(map(str, one.finding.affected)),
    "team": lambda one: one.finding.team,
    "since": lambda one: one.finding.since,
    "firstSeen": lambda one: one.first_seen,
    "lastSeen": lambda one: one.last_seen,
    "closedAt": lambda one: one.closed_at,
    "verdict": lambda one: one.finding.verdict,
    "summary": lambda one: one.finding.summary,
    "message": lambda one: one.finding.message,
}
# Where the list separator is a semicolon, a spreadsheet starts a new cell after each one too.
_FORMULA = re.compile(r"""(^|;)(?=[ "]*[=+\-@\uff1d\uff0b\uff0d\uff20])""")


def render_findings_csv(found: Iterable[TrackedFinding]) -> str:
    return _write_rows(list(_COLUMNS), ([column(one) for column in _COLUMNS.values()] for one in found))


def render_timeline_csv(moments: Iterable[TimelineEntry]) -> str:
    return _write_rows(
        list(TimelineEntry.model_fields), ([value for _, value in moment] for moment in moments)
    )


def _write_rows(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows([header, *(map(_format_cell, row) for row in rows)])
    return text.getvalue()


def _format_cell(value: object) -> str:
    if isinstance(value, datetime):
        return f"{value.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"
    return _FORMULA.sub(r"\1'", collapse_whitespace(value or ""))
