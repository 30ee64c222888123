"""The catalog's expressions: JMESPath, alone or between braces in a parameter.

Expressions come only from the catalog. Text from a cluster or a cloud is data to them, never source.
"""

import re
from datetime import UTC, datetime
from typing import Any

import jmespath
from jmespath.functions import Functions, signature

from crosscheck.model.base import Json

PLACEHOLDER = re.compile(r"\{([^{}]+)\}")


class _Functions(Functions):
    @signature({"types": ["string"]}, {"types": ["string"]})
    def _func_after(self, text: str, separator: str) -> str:
        """What follows the last separator."""
        return text.rpartition(separator)[2]

    @signature({"types": ["string"]})
    def _func_lower(self, text: str) -> str:
        return text.lower()

    @signature({"types": ["string"]})
    def _func_dns(self, name: str) -> str:
        """Route 53 answers in lower case, with a final dot, and with `*` as an octal escape."""
        return re.sub(r"\\([0-7]{3})", lambda code: chr(int(code[1], 8)), name).lower().removesuffix(".")

    @signature({"types": ["string"]}, {"types": ["string"]})
    def _func_in_zone(self, name: str, zone: str) -> str:
        """A record's whole name, which a spec may give relative to its zone."""
        name, zone = self._func_dns(name), self._func_dns(zone)
        return name if f".{name}".endswith(f".{zone}") else f"{name}.{zone}".lstrip(".")

    @signature({"types": ["string", "number", "null"]}, {"types": ["number"]})
    def _func_epoch(self, count: str | float | None, per_second: float) -> datetime | None:
        return datetime.fromtimestamp(float(count) / per_second, UTC) if count else None


_OPTIONS = jmespath.Options(custom_functions=_Functions())


def evaluate(expression: str | None, fields: Json) -> Any:
    return jmespath.search(expression, fields, _OPTIONS) if expression else None


def fill_parameters(template: Any, fields: Json) -> Any:
    """A call's parameters, with each `{expression}` replaced by its value."""
    if isinstance(template, dict):
        return {key: fill_parameters(value, fields) for key, value in template.items()}
    if isinstance(template, list):
        return [fill_parameters(item, fields) for item in template]
    if isinstance(template, str):
        return PLACEHOLDER.sub(lambda found: str(evaluate(found[1], fields)), template)
    return template
