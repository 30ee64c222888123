"""Ids and kinds as people type them. An id may be in capitals, cut short, or followed by a full stop."""

import re
from collections.abc import Iterable

from crosscheck.model.base import CrosscheckError
from crosscheck.store.schema import ID_PREFIX

# No id has these digits, so each can only be the letter that it looks like.
_LOOKALIKES = str.maketrans("0189", "olbg")
_ID = re.compile(rf"[a-z2-7]{{{ID_PREFIX},12}}")


def parse_id_prefix(typed: str) -> str:
    start = re.sub(r"[\W_]", "", typed).lower().translate(_LOOKALIKES)
    if not _ID.fullmatch(start):
        raise CrosscheckError(
            f"{typed[:40]!r} is not an id. Give its 12 letters, or at least the first {ID_PREFIX}."
        )
    return start


def choose_id(ids: Iterable[str], typed: str, *, what: str, listed_by: str) -> str:
    match sorted(set(ids)):
        case [only]:
            return only
        case []:
            raise CrosscheckError(f"No {what} has the id {typed!r}. `{listed_by}` lists them.")
        case several:
            raise CrosscheckError(f"{typed!r} could be {' or '.join(several[:5])}. Give more of it.")


def list_kind_names(kind: str) -> tuple[str, ...]:
    """The kind in lower case, and each plural that it may have."""
    word = kind.lower()
    return word, f"{word}s", f"{word}es", f"{word.removesuffix('y')}ies"
