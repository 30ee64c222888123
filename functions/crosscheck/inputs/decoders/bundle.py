"""A Snapshot as a file to attach to a support request. It is plain JSON, so its sender can read it first."""

from pathlib import Path

import orjson
from pydantic import ValidationError

from crosscheck.model.base import CrosscheckError, Json
from crosscheck.model.snapshot import Snapshot

FORMAT = "crosscheck-bundle"
VERSION = 1


def pack(snapshot: Snapshot) -> bytes:
    bundle = {"format": FORMAT, "version": VERSION, "snapshot": snapshot.model_dump(mode="json")}
    return orjson.dumps(bundle, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)


def save(snapshot: Snapshot, path: Path) -> None:
    """Never overwrites a file, which may be the only record of an outage."""
    content = pack(snapshot)
    try:
        with path.open("xb") as file:
            file.write(content)
    except OSError as error:
        raise CrosscheckError(f"Cannot write {path}: {error.strerror}. Name another with --output.") from None


def accepts(document: object) -> bool:
    return isinstance(document, dict) and document.get("format") == FORMAT


def decode(bundle: Json, origin: str) -> list[Snapshot]:
    """Trims again: a bundle comes from someone else, and may have been edited on the way."""
    if bundle.get("version") != VERSION:
        raise CrosscheckError(f"{origin} is not a version {VERSION} bundle. Upgrade Crosscheck to read it.")
    try:
        return [Snapshot.model_validate(bundle.get("snapshot"))]
    except CrosscheckError as error:
        raise CrosscheckError(f"{origin} is a damaged bundle: {error}") from None
    except ValidationError as error:
        problem = error.errors()[0]
        place = ".".join(map(str, ("snapshot", *problem["loc"][:1])))
        raise CrosscheckError(f"{origin} is a damaged bundle: {place}: {problem['msg']}.") from None
