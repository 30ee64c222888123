"""Turns a saved file into JSON values, or says in one line why it cannot.

A file's name proves nothing, so its first character decides between JSON and YAML. The limits are
checked before any value is built: libyaml's composer recurses on the C stack, and an alias can stand
for more than memory holds.
"""

import json
import re
from collections.abc import Iterator
from typing import Any

import orjson
import yaml

from crosscheck.model.base import CrosscheckError

MIB = 2**20
MAX_BYTES = 1024 * MIB
MAX_YAML_BYTES = 64 * MIB
MAX_YAML_DEPTH = 200
MAX_ALIASED = 4 * MIB

SAVE_IT = "Save it with `kubectl get ... -o json`."

_BLANK = re.compile(r"\s*")
_LAST_WORD = re.compile(r"[\w.+-]{0,5}\s*")


class CutOffError(CrosscheckError):
    """The file is JSON for as far as it goes."""


def decode_documents(content: bytes, origin: str) -> list[Any]:
    """Each top-level value of a JSON or YAML stream. `origin` names the file in errors."""
    if len(content) > MAX_BYTES:
        raise too_large(origin)
    try:
        text = content.decode(json.detect_encoding(content))
        start = _after_blanks(text, 0)
        if start == len(text):
            raise CrosscheckError(f"{origin} is empty. Did the command that wrote it fail?")
        return _json_documents(text) if text[start] in "{[" else _yaml_documents(text, origin)
    except UnicodeDecodeError as error:
        problem = f"is not UTF-8 or UTF-16 text (byte {error.start}). Unpack it, or save it as UTF-8."
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        if _is_cut_off(error):
            raise CutOffError(f"{origin} is cut off at {place}. Save it again.") from None
        problem = f"is not valid JSON at {place}: {error.msg.removesuffix(' at').lower()}."
    except yaml.MarkedYAMLError as error:
        problem = _why_not_yaml(text, error)
    except (yaml.YAMLError, ValueError, LookupError):
        problem = f"holds a character or a value that JSON and YAML do not allow. {SAVE_IT}"
    raise CrosscheckError(f"{origin} {problem}")


def too_large(origin: str) -> CrosscheckError:
    return CrosscheckError(f"{origin} is over {MAX_BYTES // MIB} MiB. Save one namespace or kind to a file.")


def too_deep(origin: str) -> CrosscheckError:
    return CrosscheckError(f"{origin} is nested deeper than any Kubernetes object. Is it the right file?")


def _json_documents(text: str) -> list[Any]:
    try:
        return [orjson.loads(text)]
    except orjson.JSONDecodeError:  # a stream of values, or a fault that the slower parser will place
        return list(_json_stream(text))


def _json_stream(text: str) -> Iterator[Any]:
    decoder, position = json.JSONDecoder(), 0
    while (position := _after_blanks(text, position)) < len(text):
        value, position = decoder.raw_decode(text, position)
        yield value


def _after_blanks(text: str, position: int) -> int:
    blanks = _BLANK.match(text, position)
    return blanks.end() if blanks else position


def _is_cut_off(error: json.JSONDecodeError) -> bool:
    """The text ends inside a string, inside a bare word such as `true`, or between two values."""
    return error.msg.startswith("Unterminated") or bool(_LAST_WORD.fullmatch(error.doc, error.pos))


def _why_not_yaml(text: str, error: yaml.MarkedYAMLError) -> str:
    """Text that was copied from a terminal or a ticket often brings a prompt or a fence along."""
    if text.lstrip().startswith("```"):
        return "starts with a Markdown fence. Remove the lines with ```."
    if (before := text.partition("\n{")[0]) != text and "---" not in before and len(before) < 2_000:
        return f"has text before its JSON. Remove all up to line {len(before.splitlines())}."
    line = error.problem_mark.line + 1 if error.problem_mark else 1
    return f"is not valid YAML at line {line}: {error.problem}. {SAVE_IT}"


class _Loader(yaml.CSafeLoader):
    """Reads YAML as the API server would: keys and times are text, and a key stands once."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        if len(parts := _split_at_repeated_keys(node)) > 1:
            key = parts[1].value[0][0]
            raise yaml.MarkedYAMLError(problem="a key stands twice in a mapping", problem_mark=key.start_mark)
        return {str(key): value for key, value in super().construct_mapping(node, deep).items()}


for _tag in ("timestamp", "value", "binary"):
    _Loader.add_constructor(f"tag:yaml.org,2002:{_tag}", lambda _, node: str(node.value))


def _yaml_documents(text: str, origin: str) -> list[Any]:
    if len(text) > MAX_YAML_BYTES:
        raise CrosscheckError(f"{origin} is over {MAX_YAML_BYTES // MIB} MiB of YAML. {SAVE_IT}")
    _check_limits(text, origin)
    # `kubectl get -o yaml >> file` writes no `---`. A plain load would keep only the last output.
    return [
        _Loader("").construct_document(part)
        for node in yaml.compose_all(text, _Loader)
        for part in (_split_at_repeated_keys(node) if isinstance(node, yaml.MappingNode) else [node])
    ]


def _split_at_repeated_keys(node: yaml.MappingNode) -> list[yaml.MappingNode]:
    parts: list[dict[str, Any]] = [{}]
    for key, value in node.value:
        if str(key.value) in parts[-1]:
            parts.append({})
        parts[-1][str(key.value)] = key, value
    return [yaml.MappingNode(node.tag, list(part.values())) for part in parts]


def _check_limits(text: str, origin: str) -> None:
    """Measures how deep the document is, and how much longer it would be with its aliases written out."""
    unclosed: list[tuple[str | None, int]] = []
    sizes: dict[str | None, int] = {}
    written = aliased = 0
    for event in yaml.parse(text, _Loader):
        written += 1
        if isinstance(event, yaml.ScalarEvent):
            sizes[event.anchor] = len(event.value) + 1
            written += len(event.value)
        elif isinstance(event, yaml.CollectionStartEvent):
            unclosed.append((event.anchor, written + aliased))
            sizes[event.anchor] = MAX_ALIASED + 1  # an alias inside its own anchor has no end
            if len(unclosed) > MAX_YAML_DEPTH:
                raise too_deep(origin)
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, start = unclosed.pop()
            sizes[anchor] = written + aliased - start
        elif isinstance(event, yaml.AliasEvent):
            aliased += sizes.get(event.anchor, 0)
            if aliased > MAX_ALIASED:
                raise CrosscheckError(f"{origin} has aliases for over {MAX_ALIASED // MIB} MiB. {SAVE_IT}")
