"""The samples of each release, and ways to compare with them that know only stored names."""

import base64
import json
from enum import Enum
from pathlib import Path
from typing import Literal, get_args, get_origin

from pydantic import BaseModel

RELEASED = Path(__file__).parent
V1 = RELEASED / "v1"


def read_items(path):
    """In the form that boto3's client takes."""
    rows = map(json.loads, path.read_text().splitlines())
    return [row | {"body": {"B": base64.b64decode(row["body"]["B"])}} for row in rows]


def cut_to(released, today):
    """`today` without the fields that were added since, so that it should equal `released`."""
    if isinstance(released, dict) and isinstance(today, dict):
        return {key: cut_to(released[key], value) for key, value in today.items() if key in released}
    if isinstance(released, list) and isinstance(today, list) and len(released) == len(today):
        return list(map(cut_to, released, today))
    return today


def walk_types(annotation):
    yield annotation
    for inner in get_args(annotation):
        yield from walk_types(inner)


def walk_fields(annotation):
    """Each model in a type, at any depth, with each of its fields."""
    for model in walk_types(annotation):
        if isinstance(model, type) and issubclass(model, BaseModel):
            model.model_rebuild()
            for field in model.model_fields.values():
                yield model, field
                yield from walk_fields(field.annotation)


def list_choices(field):
    """As `name=value`."""
    for kind in walk_types(field.annotation):
        if get_origin(kind) is Literal or (isinstance(kind, type) and issubclass(kind, Enum)):
            yield from (f"{field.alias}={choice}" for choice in get_args(kind) or kind)
