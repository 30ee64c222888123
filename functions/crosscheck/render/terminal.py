"""A report for a terminal: incidents worst first, each with its cause, its impact and the next step.

Prose is wrapped. A command never is, so that it pastes.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from crosscheck.model.finding import Finding, Incident, Risk, Severity, Step
from crosscheck.model.verification import State
from crosscheck.render.brief import (
    by_remedy,
    evidence,
    has_own_steps,
    impact,
    root_cause,
    safe_steps,
    title,
    triage,
)
from crosscheck.render.lines import Line, Span, indent, wrap
from crosscheck.render.outline import outline, table
from crosscheck.render.phrases import collapse_whitespace, format_count
from crosscheck.render.report import ALL_CLEAR, Analysis, Page, PageEntry
from crosscheck.render.tree import Node

IN_FULL = 10
IN_SHORT = 30
MOST_GAPS = 10
TALLEST_TREE = 10
ERROR_LINES = 4
EACH_REMEDY = 2
LONGEST_GUESS = 300

COLOURS = {Severity.CRITICAL: "red", Severity.WARNING: "yellow", Severity.INFO: "blue"}
_RISKS = {Risk.SAFE: "bold green", Risk.REVIEW: "yellow"}
_MARGIN = 11
_BLANK: Line = []


def render_analysis(report: Analysis, width: int, *, everything: bool = False) -> Iterator[Line]:
    page = report.page
    yield from wrap(page.scope, width, "dim")
    if page.tree:
        yield from (_BLANK, *table(page.tree, width))
    yield from _entries(page, width, everything)
    yield _BLANK
    yield from _verdict(page, width, everything)
    for hint in _hints(report, everything):
        yield from wrap(hint, width, "dim")


def _entries(page: Page, width: int, everything: bool) -> Iterator[Line]:
    shown = page.entries if everything else page.entries[: IN_FULL + IN_SHORT]
    quoted = {node.ref for node in page.tree.walk() if node.notes} if page.tree else set()
    for place, entry in enumerate(shown):
        yield _BLANK
        yield from _heading(entry, width)
        if everything or _deserves_room(page, place):
            with_error = entry.incident.lead.resource not in quoted
            yield from _body(entry, width, everything=everything, with_error=with_error)
        else:
            yield from rows(impact(entry.incident)[:1], width)
    if unshown := len(page.entries) - len(shown):
        yield from (_BLANK, [Span(f"And {format_count(unshown, 'more incident')}.")])


def _deserves_room(page: Page, place: int) -> bool:
    """Mere information gives way to anything worse."""
    severity, worst = page.entries[place].incident.severity, page.entries[0].incident.severity
    return place < IN_FULL and (severity is not Severity.INFO or worst is Severity.INFO)


def _heading(entry: PageEntry, width: int) -> Iterator[Line]:
    severity = entry.incident.severity
    label = [Span(f"● {severity.upper()}".ljust(_MARGIN), f"bold {COLOURS[severity]}")]
    summary = wrap(title(entry.incident), width - _MARGIN, "bold")
    yield from indent(label, [*summary, *wrap(entry.caption, width - _MARGIN, "dim")])


def _body(entry: PageEntry, width: int, *, everything: bool, with_error: bool) -> Iterator[Line]:
    incident = entry.incident
    yield _BLANK
    if tree := _telling_tree(entry):
        yield from row("Where", outline(tree, width - _MARGIN))
    else:
        yield from rows(impact(incident), width)
    yield from rows(triage(incident), width)
    lead = incident.lead if with_error else _without_error(incident.lead)
    if lead.verdict and by_remedy(incident):  # it takes its turn below
        yield from _error(lead, width, whole=everything)
    else:
        yield from rows(
            [("First", str(lead.resource))] if everything and incident.findings[1:] else (), width
        )
        yield from render_finding(lead, width, whole=everything, one_of_many=has_own_steps(incident))
    yield from _members(incident, width, everything)


def _members(incident: Incident, width: int, everything: bool) -> Iterator[Line]:
    """Sorted by remedy, as in the mail. Where no lookup settled anything, one stands for the others."""
    for label, group in by_remedy(incident).items():
        shown = group if everything else group[: EACH_REMEDY if any(map(_is_settled, group)) else 1]
        for finding in shown:
            is_told = not everything or finding.message == incident.lead.message
            yield from _member(label, _without_error(finding) if is_told else finding, width, everything)
        if rest := len(group) - len(shown):
            yield from (_BLANK, *row(label, wrap(f"And {rest:,} more.", width - _MARGIN, "bold")))
    for finding in incident.findings[1:] if everything else ():
        yield from () if finding.verdict else _member("Also", finding, width, everything)


def _member(label: str, finding: Finding, width: int, whole: bool) -> Iterator[Line]:
    yield _BLANK
    yield from row(label, wrap(f"{finding.resource}: {finding.summary}", width - _MARGIN, "bold"))
    yield from render_finding(finding, width, whole=whole, one_of_many=False)


def _without_error(finding: Finding) -> Finding:
    return finding.model_copy(update={"message": ""})


def _telling_tree(entry: PageEntry) -> Node | None:
    """The incident's tree, if it is small and says all that there is to say about cause and impact."""
    incident = entry.incident
    if len(incident.findings) > TALLEST_TREE or len(entry.trees) != 1:
        return None
    tree = _marked_only(entry.trees[0].pruned())
    shown = {node.ref.key for node in tree.walk()}
    wanted = [root_cause(incident), *incident.blocked, *(finding.resource for finding in incident.findings)]
    return tree if len(shown) <= TALLEST_TREE and all(ref.key in shown for ref in wanted) else None


def _marked_only(tree: Node) -> Node:
    return replace(tree, children=[_marked_only(child) for child in tree.children], left_out="")


def render_finding(finding: Finding, width: int, *, whole: bool, one_of_many: bool) -> Iterator[Line]:
    room = width - _MARGIN
    yield from _error(finding, width, whole=whole)
    yield from row("Checked", wrap(" ".join(evidence(finding)), room))
    whose = wrap(f"For {finding.resource} alone:", room, "dim") if one_of_many and finding.steps else []
    steps = [
        line
        for number, step in enumerate(finding.steps, 1)
        for line in _step(number, step, room, folded=not whole and _is_a_long_guess(step, finding))
    ]
    yield from row("Next", [*whose, *steps])


def _is_a_long_guess(step: Step, finding: Finding) -> bool:
    """A guarded patch fills half a screen, and until someone has looked it is not the next thing to run."""
    return step.risk is Risk.REVIEW and not _is_settled(finding) and len(step.command or "") > LONGEST_GUESS


def _is_settled(finding: Finding) -> bool:
    return finding.verification is not None and finding.verification.state is not State.UNKNOWN


def _error(finding: Finding, width: int, *, whole: bool) -> Iterator[Line]:
    room = width - _MARGIN
    message = finding.message if whole else _tail(finding.message, (ERROR_LINES - 1) * room)
    return row("Error", wrap(message, room, "dim"))


def _tail(message: str, most: int) -> str:
    """Wrappers come first and the cause comes last."""
    text = collapse_whitespace(message)
    return text if len(text) <= most else "… " + text[-most:].split(" ", 1)[-1]


def _step(number: int, step: Step, width: int, *, folded: bool) -> Iterator[Line]:
    bullet, tag = f"{number}. ", f"[{step.risk}]" if step.command and step.risk in _RISKS else ""
    lines = wrap(f"{tag} {step.text}", width - len(bullet))
    if tag:
        lines[0] = [Span(tag, _RISKS[step.risk]), Span(lines[0][0].text.removeprefix(tag))]
    if step.command:
        lines.append([Span("(--all prints the command)", "dim") if folded else Span(step.command, "cyan")])
    return indent([Span(bullet)], lines)


def rows(facts: Iterable[tuple[str, str]], width: int) -> Iterator[Line]:
    for label, text in facts:
        yield from row(label, wrap(text, width - _MARGIN))


def row(label: str, lines: Iterable[Line]) -> Iterator[Line]:
    return indent([Span(f"  {label}".ljust(_MARGIN), "dim")], lines)


def _verdict(page: Page, width: int, everything: bool) -> Iterator[Line]:
    """It comes last, where the eye is when the command ends."""
    quiet = "green" if page.headline == ALL_CLEAR else "yellow"
    colour = COLOURS[page.entries[0].incident.severity] if page.entries else quiet
    yield from wrap(page.headline, width, f"bold {colour}")
    gaps = page.gaps if everything else page.gaps[:MOST_GAPS]
    for kinds, reason in gaps:
        yield from indent(
            [Span("  Unread".ljust(_MARGIN), "yellow")], wrap(f"{kinds}: {reason}", width - _MARGIN)
        )
    if len(gaps) < len(page.gaps):
        yield from row("", wrap("And more, which --output json lists.", width - _MARGIN))


def _hints(report: Analysis, everything: bool) -> Iterator[str]:
    if not everything and _is_abridged(report.page):
        yield "--all prints every finding with its own steps."
    if not report.verified and (
        open_questions := sum(1 for finding in report.findings if finding.lookup_request)
    ):
        yield f"--verify asks the cloud about {format_count(open_questions, 'finding')}."
    if (safe := sum(1 for finding in report.findings for _ in safe_steps(finding))) > 1:
        yield f"--output script writes the {safe:,} safe commands as a script."


def _is_abridged(page: Page) -> bool:
    return any(
        len(entry.incident.findings) > 1 or not _deserves_room(page, place)
        for place, entry in enumerate(page.entries)
    )
