"""Compares what a spec sets with what the external object has, and says which fields it could not compare."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from crosscheck.model.base import Json
from crosscheck.model.redaction import REDACTED

MAX_SHOWN = 80

_REFERENCE = re.compile(r"(.+\.)?\w+(Refs?|Selector)(\..+)?")


class Difference(NamedTuple):
    path: str
    in_spec: Any
    observed: Any

    def describe(self, system_name: str) -> str:
        in_spec = _normalise(self.in_spec)
        observed = "unset" if self.observed is None else _normalise(self.observed)
        if "{" in in_spec + observed or max(len(in_spec), len(observed)) > MAX_SHOWN:
            return f"{self.path} differs"
        return f"{self.path} is {observed} in {system_name} and {in_spec} in the spec"


class Comparison(NamedTuple):
    differences: list[Difference]
    not_compared: list[str]
    compared: list[str]


def compare_spec(
    spec: Json,
    observed: Json,
    tags: Mapping[str, Json],
    is_ignored: Callable[[str], object],
    *,
    ignore_case: bool = False,
) -> Comparison:
    """Compares each field that the spec sets, unless it was redacted.

    Args:
        spec: The resource's `forProvider`.
        observed: The object's values, by dotted path in the spec. None is a value that the object lacks.
        tags: The object's tags under the spec's field for them, if they were read. They must match exactly.
        is_ignored: True of a path that is no property of the object, so is not listed as not compared.
        ignore_case: For servers that answer `westeurope` and `EU` for `West Europe` and `eu`.
    """
    result, skipped = Comparison([], [], []), []
    for path, in_spec in _flatten(spec):
        field, _, key = path.partition(".")
        is_tag = bool(key) and field in tags
        if REDACTED in str(in_spec) or not (is_tag or path in observed):
            skipped.append(path)
            continue
        result.compared.append(path)
        value = tags[field].get(key) if is_tag else observed[path]
        if not (str(in_spec) == value if is_tag else _is_equal(path, in_spec, value, ignore_case)):
            result.differences.append(Difference(path, in_spec, value))
    skipped = [path for path in skipped if not (_REFERENCE.fullmatch(path) or is_ignored(path))]
    # A block of which nothing was compared goes by its own name.
    opened = {path.partition(".")[0] for path in result.compared}
    names = {path if (block := path.partition(".")[0]) in opened else block for path in skipped}
    return result._replace(not_compared=sorted(names))


def _flatten(fields: Json, prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Older API versions wrap a block in a list of one, and newer ones do not."""
    for key, value in fields.items():
        block = value[0] if isinstance(value, list) and len(value) == 1 else value
        if isinstance(block, dict):
            yield from _flatten(block, f"{prefix}{key}.")
        elif value is not None:
            yield f"{prefix}{key}", value


def _is_equal(path: str, in_spec: Any, observed: Any, ignore_case: bool) -> bool:
    if observed is None:
        return not in_spec  # AWS leaves out what is off or empty
    if ignore_case:
        in_spec, observed = _fold_case(in_spec), _fold_case(observed)
    if path.endswith("Version"):
        return f"{observed}.".startswith(f"{in_spec}.")  # 16 asks for any 16.x
    short, long = sorted((_normalise(in_spec), _normalise(observed)), key=len)
    is_same_kms_key = long.startswith("arn:") and long.endswith(f":key/{short}")  # by its id and by its ARN
    return short == long or is_same_kms_key


def _fold_case(value: Any) -> Any:
    if isinstance(value, list):
        return [_fold_case(item) for item in value]
    return value.replace(" ", "").lower() if isinstance(value, str) else value


def _normalise(value: Any) -> str:
    """Equal for what a cloud takes as equal: 5 and "5", a list in any order, a policy in any layout."""
    if isinstance(value, str) and value.lstrip().startswith("{"):
        try:
            value = json.loads(value)
        except ValueError:
            return str(value)
    if isinstance(value, dict):
        return json.dumps(
            {key: _normalise(item) for key, item in value.items() if item != ""}, sort_keys=True
        )
    if isinstance(value, list):
        items = sorted(map(_normalise, value))
        return items[0] if len(items) == 1 else f"[{', '.join(items)}]"
    if isinstance(value, bool):
        return str(value).lower()
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
