"""What all of Crosscheck's data has in common."""

import base64
import hashlib
from typing import Any

from pydantic import BaseModel, ConfigDict
from pydantic.alias_generators import to_camel

Json = dict[str, Any]


class CrosscheckError(Exception):
    """Something that the user can mend. The message is one line that says what to do."""


class Model(BaseModel):
    """Immutable, and camelCase on the wire. Unknown fields pass, so a newer writer breaks no reader."""

    model_config = ConfigDict(
        frozen=True,
        alias_generator=to_camel,
        validate_by_name=True,
        serialize_by_alias=True,
        hide_input_in_errors=True,
        defer_build=True,
    )


class Typed(Model):
    """Written by a person, so an unknown field is a typo."""

    model_config = ConfigDict(extra="forbid")


def make_id(*parts: str) -> str:
    """Sixty bits: short enough to type, long enough that a million of them do not collide."""
    digest = hashlib.blake2s("\0".join(parts).encode(), digest_size=10).digest()
    return base64.b32encode(digest)[:12].decode().lower()
