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
from crosscheck.remediation.kubectl import Kubectl, format_target

_PLACEHOLDER = re.compile(r"\{(?P<names>[a-z]\w*(?:\|[a-z]\w*)*)(?:\|'(?P<fallback>[^']*)')?\}")
_OPTIONAL = re.compile(r"\[\[(.+?)\]\](?!\])")
_PIPE = "|"

Values = Mapping[str, str]


def list_placeholders(template: str) -> set[str]:
    return {name for found in _PLACEHOLDER.finditer(template) for name in found["names"].split("|")}


def fill_sentence(template: str, values: Values) -> str | None:
    """None where a value that it needs is unknown."""
    template = _drop_unknown_parts(template, values)
    return _substitute(template, values) if _is_known(template, values) else None


def fill_with_gaps(template: str, values: Values) -> str:
    """For a summary, which a finding cannot do without."""
    return _substitute(_drop_unknown_parts(template, values), values)


def fill_command(template: str, values: Values, refs: Mapping[str, Ref], kubectl: Kubectl) -> str | None:
    """A line to paste. A word that is just an object's placeholder becomes its full kind, name and namespace.

    None where a value is unknown, was redacted, holds a line break or would be taken for a flag.
    """
    line: list[str] = []
    for word in _split_words(_drop_unknown_parts(template, values)):
        if word == _PIPE:
            line.append(word)
        elif word == "kubectl" and line[-1:] in ([], [_PIPE]):
            line.append(kubectl.format())
        elif (whole := _PLACEHOLDER.fullmatch(word)) and (ref := refs.get(_choose_name(whole, values))):
            scope = ["-n", ref.namespace] if ref.namespace else []
            line.append(shlex.join([format_target(ref), *scope]))
        else:
            text = _substitute(word, values)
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
def _split_words(template: str) -> tuple[str, ...]:
    return tuple(shlex.split(template))


def _drop_unknown_parts(template: str, values: Values) -> str:
    return _OPTIONAL.sub(lambda part: part[1] if _is_known(part[1], values) else "", template)


def _is_known(template: str, values: Values) -> bool:
    return all(
        found["fallback"] is not None or _choose_name(found, values)
        for found in _PLACEHOLDER.finditer(template)
    )


def _choose_name(placeholder: re.Match[str], values: Values) -> str:
    return next((name for name in placeholder["names"].split("|") if values.get(name)), "")


def _substitute(template: str, values: Values) -> str:
    def replace(found: re.Match[str]) -> str:
        name = _choose_name(found, values)
        return values[name] if name else found["fallback"] if found["fallback"] is not None else "(unknown)"

    return _PLACEHOLDER.sub(replace, template)
