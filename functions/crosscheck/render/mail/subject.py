"""A mail's subject, which on a phone may be all that is read. Names are shortened, and never the verdict."""

import unicodedata
from typing import NamedTuple

from crosscheck.model.finding import Category, Finding, Verdict
from crosscheck.model.notice import Entry, News, Notice
from crosscheck.model.redaction import strip_controls
from crosscheck.render.brief import format_verdicts
from crosscheck.render.mail.parts import format_extent, is_mixed
from crosscheck.render.phrases import collapse_whitespace, format_count

MAX_CLUSTER = 30

_PREFIXES = {
    News.REOPENED: "Again: ",
    News.WORSE: "Worse: ",
    News.CHANGED: "Update: ",
    News.STILL_BROKEN: "Silence over: ",
    News.REMINDER: "Reminder: ",
}
_DIGESTS: dict[News | None, str] = {
    News.FIRST_SYNC: "First sync",
    News.STILL_BROKEN: "Silence over",
    News.REMINDER: "Reminder",
    News.RESOLVED: "Resolved",
}
_VERDICTS = {
    Verdict.ADOPT: " is stuck: it exists in {}, adopt it",
    Verdict.RETRY: " is stuck: it is not in {}, retry",
    Verdict.RELEASE: " is stuck: it is gone from {}, release it",
}


class _Subject(NamedTuple):
    """Only `what` is shortened."""

    before: str = ""
    what: str = ""
    after: str = ""


def render_subject(notice: Notice, most: int) -> str:
    """One line of at most `most` printable ASCII characters."""
    before, what, after = (_describe_digest if notice.is_digest else _describe_single)(notice)
    before = f"[{_shorten(notice.cluster, MAX_CLUSTER)}] {before}"
    return _shorten(before + _shorten(what, most - len(before) - len(after)) + after, most)


def _describe_digest(notice: Notice) -> _Subject:
    title = "Held back by the mail cap" if notice.overflow else _DIGESTS.get(notice.news, "New")
    problems = format_count(len(notice.entries) + notice.omitted, "problem")
    resources = format_count(sum(entry.count for entry in notice.entries), "resource")
    size = f"{problems} on {'over ' if notice.omitted else ''}{resources}"
    return _Subject(f"{title}: ", size, "" if notice.news is News.RESOLVED else f", worst {notice.severity}")


def _describe_single(notice: Notice) -> _Subject:
    entry = notice.entries[0]
    if entry.news is News.CANARY:
        return _Subject(what="Test: Crosscheck can reach you")
    if entry.news is News.RESOLVED:
        return _describe_recovery(entry)
    before, what, after = _describe_problem(entry)
    return _Subject(_PREFIXES.get(entry.news, "") + before, what, after)


def _describe_recovery(entry: Entry) -> _Subject:
    if entry.category is Category.PIPELINE:
        return _Subject("Resolved: Crosscheck can see ", format_extent(entry), " again")
    if entry.still_failing:
        return _Subject("Partly resolved: ", _format_resources(entry), ", but some fail for another cause")
    return _Subject("Resolved: ", _format_resources(entry))


def _format_resources(entry: Entry) -> str:
    if entry.count == 1:
        return str(entry.lead.resource)
    cause = f", {entry.lead.origin}" if entry.lead.origin else ""
    return f"{format_count(entry.count, 'resource')} ({entry.category}{cause})"


def _describe_problem(entry: Entry) -> _Subject:
    lead, summary = entry.lead, entry.lead.summary.partition(". ")[0].rstrip(".")
    if entry.category is Category.PIPELINE:
        return _Subject("Crosscheck is blind: ", summary)
    if entry.count == 1 and (verdict := _format_verdict(lead)):
        return _Subject(what=str(lead.resource), after=verdict)
    if entry.count == 1:
        return _Subject(what=f"{lead.resource}: {summary}")
    if is_mixed(entry):
        noun = "create" if entry.category is Category.CREATE_UNCONFIRMED else "resource"
        return _Subject(
            f"{format_count(entry.count, noun)} are stuck: ", format_verdicts(entry.verdicts, entry.count)
        )
    return _Subject(what=summary, after=f": {format_count(entry.count, 'resource')}")


def _format_verdict(finding: Finding) -> str:
    if finding.verification and finding.verdict in _VERDICTS:
        return _VERDICTS[finding.verdict].format(finding.verification.system_name)
    return " is stuck: it needs a person" if finding.category is Category.CREATE_UNCONFIRMED else ""


def _shorten(text: str, most: int) -> str:
    """Whole words go, unless that would take most of it."""
    line = collapse_whitespace(
        unicodedata.normalize("NFKD", strip_controls(text)).encode("ascii", "ignore").decode()
    )
    if len(line) <= most:
        return line
    start = line[: max(most - 3, 0)]
    words = start.rpartition(" ")[0]
    return (words if len(words) > most // 2 else start) + "..."
