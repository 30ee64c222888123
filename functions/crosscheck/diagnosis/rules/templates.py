"""Fills a rule's sentences and commands.

The language is too small to do harm: `{name}`, `{name|other|'fallback'}`, and `[[a part]]` that is
left out when a name in it is unknown. There are no attributes and no calls, and a value is never
read as a template. A command is split into words before it is filled, so a value stays in its word.
"""

import re
import shlex
from collections.abc import Mapping
from functools import lru_cache

from crosscheck.model.redaction import REDACTED
from crosscheck.model.resource import Ref
from crosscheck.remediation.kubectl import Kubectl

_PLACEHOLDER = re.compile(r"\{(?P<names>[a-z]\w*(?:\|[a-z]\w*)*)(?:\|'(?P<fallback>[^']*)')?\}")
_OPTIONAL = re.compile(r"\[\[(.+?)\]\](?!\])")
_PIPE = "|"

Values = Mapping[str, str]


def names_in(template: str) -> set[str]:
    return {name for found in _PLACEHOLDER.finditer(template) for name in found["names"].split("|")}


def sentence(template: str, values: Values) -> str | None:
    """None where a value that it needs is unknown."""
    template = _without_unknown_parts(template, values)
    return _filled(template, values) if _is_known(template, values) else None


def sentence_with_gaps(template: str, values: Values) -> str:
    """For a summary, which a finding cannot do without."""
    return _filled(_without_unknown_parts(template, values), values)


def command(template: str, values: Values, refs: Mapping[str, Ref], kubectl: Kubectl) -> str | None:
    """A line to paste. A word that is just an object's placeholder becomes its full kind, name and namespace.

    None where a value is unknown, was redacted, holds a line break or would be taken for a flag.
    """
    line: list[str] = []
    for word in _words(_without_unknown_parts(template, values)):
        if word == _PIPE:
            line.append(word)
        elif word == "kubectl" and line[-1:] in ([], [_PIPE]):
            line.append(kubectl.run())
        elif (whole := _PLACEHOLDER.fullmatch(word)) and (ref := refs.get(_chosen(whole, values))):
            scope = ["-n", ref.namespace] if ref.namespace else []
            line.append(shlex.join([f"{ref.group_kind.lower().lstrip('-')}/{ref.name}", *scope]))
        else:
            text = _filled(word, values)
            if not _is_known(word, values) or (text[:1] == "-" and word[0] != "-"):
                return None
            line.append(shlex.quote(text))
    whole_line = " ".join(line)
    return whole_line if whole_line.isprintable() and REDACTED not in whole_line else None


def format_for_docs(template: str) -> str:
    """A template as the docs show it."""
    return _PLACEHOLDER.sub(
        lambda found: found["fallback"] or f"<{found['names'].partition('|')[0]}>",
        _OPTIONAL.sub("", template),
    )


@lru_cache(maxsize=1024)
def _words(template: str) -> tuple[str, ...]:
    return tuple(shlex.split(template))


def _without_unknown_parts(template: str, values: Values) -> str:
    return _OPTIONAL.sub(lambda part: part[1] if _is_known(part[1], values) else "", template)


def _is_known(template: str, values: Values) -> bool:
    return all(
        found["fallback"] is not None or _chosen(found, values) for found in _PLACEHOLDER.finditer(template)
    )


def _chosen(placeholder: re.Match[str], values: Values) -> str:
    return next((name for name in placeholder["names"].split("|") if values.get(name)), "")


def _filled(template: str, values: Values) -> str:
    def value(found: re.Match[str]) -> str:
        name = _chosen(found, values)
        return values[name] if name else found["fallback"] if found["fallback"] is not None else "(unknown)"

    return _PLACEHOLDER.sub(value, template)
