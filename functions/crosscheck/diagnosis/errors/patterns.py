"""Searches cluster text with RE2, whose time is linear in the text whatever the pattern."""

from collections.abc import Iterable

from crosscheck.config.rules import compile_pattern

Groups = dict[str, str]


def search(patterns: Iterable[str], text: str) -> Groups | None:
    """The named groups of the first pattern that is found, or None if none is."""
    data = text.encode(errors="replace")
    for pattern in patterns:
        if found := compile_pattern(pattern).search(data):
            groups = found.groupdict().items()
            return {name.decode(): value.decode(errors="replace") for name, value in groups if value}
    return None


def is_found(patterns: Iterable[str], text: str) -> bool:
    return search(patterns, text) is not None


def is_whole(patterns: Iterable[str], text: str) -> bool:
    data = text.encode(errors="replace")
    return any(compile_pattern(pattern).fullmatch(data) for pattern in patterns)


def find_all(pattern: str, text: str) -> list[str]:
    """What the pattern's one group holds, at each place."""
    return [
        value.decode(errors="replace")
        for value in compile_pattern(pattern).findall(text.encode(errors="replace"))
    ]


def remove(pattern: str, text: str) -> str:
    return str(compile_pattern(pattern).sub(b"", text.encode(errors="replace")).decode(errors="replace"))


def list_group_names(pattern: str) -> set[str]:
    return {name.decode() for name in compile_pattern(pattern).groupindex}
