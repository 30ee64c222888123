"""One JSON value, or a stream of them."""

import json
import re
from collections.abc import Iterator
from typing import Any

import orjson

from crosscheck.inputs.text import SAVE_IT, CutOffError, FileText
from crosscheck.model.base import CrosscheckError

_START = re.compile(r"\s*[{\[]")
_NOT_BLANK = re.compile(r"\S")
_LAST_WORD = re.compile(r"[\w.+-]{0,5}\s*")


def accepts(value: object) -> bool:
    return isinstance(value, FileText) and bool(_START.match(value.text))


def decode(file: FileText, origin: str) -> list[Any]:
    try:
        return list(_parse_values(file.text))
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        if _is_cut_off(error):
            raise CutOffError(f"{origin} is cut off at {place}. Save it again.") from None
        problem = f"is not valid JSON at {place}: {error.msg.removesuffix(' at').lower()}."
    except ValueError:
        problem = f"holds a number that is too long. {SAVE_IT}"
    raise CrosscheckError(f"{origin} {problem}")


def _parse_values(text: str) -> Iterator[Any]:
    try:
        yield orjson.loads(text)
    except orjson.JSONDecodeError:  # a stream of values, or a fault that the slower parser will place
        decoder, position = json.JSONDecoder(), 0
        while start := _NOT_BLANK.search(text, position):
            value, position = decoder.raw_decode(text, start.start())
            yield value


def _is_cut_off(error: json.JSONDecodeError) -> bool:
    """The text ends inside a string, inside a bare word such as `true`, or between two values."""
    return error.msg.startswith("Unterminated") or bool(_LAST_WORD.fullmatch(error.doc, error.pos))
