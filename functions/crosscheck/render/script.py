"""The safe commands of many findings as one shell script, for a person to read and then run.

A comment ends at a newline and at nothing else, so each is folded to single lines first. Findings
with no safe step are named without their commands: one stray uncomment must not run a guess.
"""

import textwrap
from collections.abc import Iterator

from crosscheck.model.finding import Finding, Severity
from crosscheck.render.brief import list_evidence, list_safe_steps
from crosscheck.render.phrases import collapse_whitespace, format_count
from crosscheck.render.report import Analysis

_GUARANTEE = (
    "Each patch tests the state that was checked, and is refused if the object has moved on. "
    "The cloud is not asked again, so run this soon or write it anew."
)
_ENDING = """\
if [ "$refused" -gt 0 ]; then
  echo "$refused not applied. Run Crosscheck again to see where they stand." >&2
  exit 1
fi"""


def render_script(report: Analysis) -> str:
    return "\n".join(_render_lines(report)) + "\n"


def _render_lines(report: Analysis) -> Iterator[str]:
    repairs = [finding for finding in report.findings if any(list_safe_steps(finding))]
    others = [f for f in report.findings if f.severity is not Severity.INFO and not any(list_safe_steps(f))]
    yield "#!/bin/sh"
    yield from _comment(f"Crosscheck: {format_count(len(repairs), 'safe repair')}. {report.page.scope}")
    yield from _comment(_GUARANTEE if report.verified else "No step is safe until --verify has proved it so.")
    for kind, reason in report.page.gaps:
        yield from _comment(f"INCOMPLETE, not read: {kind}: {reason}")
    yield "\nrefused=0"
    for finding in repairs:
        yield from _render_repair(finding)
    if others:
        yield ""
        count = format_count(len(others), "finding")
        yield from _comment(f"Left for a person, with no safe command: {count}.")
    for finding in others:
        yield from _comment(f"- {finding.resource}: {finding.summary}")
    yield f"\n{_ENDING}"


def _render_repair(finding: Finding) -> Iterator[str]:
    yield ""
    yield from _comment(f"{finding.resource}: {finding.summary}")
    yield from _comment(" ".join(list_evidence(finding)))
    for step in finding.steps:
        if step in list_safe_steps(finding):
            yield from _comment(step.text)
            yield f"{step.command} || refused=$((refused + 1))"
        else:
            yield from _comment(f"By hand: {step.text}")


def _comment(text: str) -> list[str]:
    return [f"# {line}" for line in textwrap.wrap(collapse_whitespace(text), 98, break_on_hyphens=False)]
