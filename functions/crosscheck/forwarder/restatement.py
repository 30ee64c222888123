"""Spares `trim` for an object in which only the conditions have changed.

That is most of what a troubled cluster writes: each retry of a failing call brings a new request id.
"""

import orjson

from crosscheck.model.base import Json
from crosscheck.model.resource import Resource
from crosscheck.model.trim import trim_conditions


def fingerprint(obj: Json) -> int | None:
    """A hash of all else that `trim` could keep. Each write also moves a version and a manager's time."""
    metadata, status = obj["metadata"], obj.get("status")
    managers = [
        (entry.get("manager"), entry.get("subresource")) for entry in metadata.get("managedFields", ())
    ]
    rest = {
        "metadata": metadata | {"resourceVersion": None, "managedFields": managers},
        "status": status | {"conditions": None} if isinstance(status, dict) else status,
    }
    try:
        return hash(orjson.dumps(obj | rest))
    except orjson.JSONEncodeError:  # orjson reads deeper than it writes
        return None


def restated(known: Resource, obj: Json) -> Resource:
    """What `trim` would make of an object that has the fingerprint of one that it has seen."""
    return Resource(known.body | {"status": known.body["status"] | {"conditions": trim_conditions(obj)}})
