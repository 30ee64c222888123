"""Counts, ages and times in the words that every report uses."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime

from crosscheck.model.redaction import strip_controls
from crosscheck.model.resource import NEVER


def collapse_whitespace(text: object) -> str:
    return " ".join(strip_controls(str(text)).split())


def format_count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def format_time(time: datetime) -> str:
    return time.astimezone(UTC).strftime("%Y-%m-%d %H:%M UTC")


def format_age(since: datetime, now: datetime) -> str:
    """Empty where the start is unknown, which the diagnosis may give as the present."""
    minutes = int((now - since).total_seconds() // 60)
    if since <= NEVER or minutes < 1:
        return ""
    if minutes < 120:
        return f"{minutes} min"
    return f"{minutes // 60} h" if minutes < 48 * 60 else f"{minutes // (24 * 60)} days"


def format_list(things: Sequence[object], most: int = 3) -> str:
    """Names the first few. One more name is no longer than `and 1 more`."""
    if len(things) <= most + 1:
        return ", ".join(map(str, things))
    return f"{', '.join(map(str, things[:most]))} and {len(things) - most:,} more"


def format_tally(words: Iterable[str], most: int = 3) -> str:
    """`410 Instance, 220 Role, 170 other`."""
    counts = Counter(words).most_common()
    if len(counts) > most + 1:
        counts[most:] = [("other", sum(count for _, count in counts[most:]))]
    return ", ".join(f"{count:,} {word}" for word, count in counts)


def join_with_dots(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))
