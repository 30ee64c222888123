"""Fetches what Crosscheck signs in with. No error from here quotes what it found."""

import os
import re
from collections.abc import Callable
from contextlib import suppress

import orjson

from crosscheck.config.systems import Instance
from crosscheck.model.base import Json
from crosscheck.verification.system import CannotTellError, Run

SECRET_PREFIX = "crosscheck/tokens/"
VARIABLE_PREFIX = "CROSSCHECK_TOKEN_"

_BEARER_TOKEN = re.compile(r"[\w.~+/=-]+", re.ASCII)


def token_for(instance: Instance, run: Run) -> str:
    """The token of a system that has no sign-in."""
    return _checked(*_stored(instance.token_name, run))


def signed_in(instance: Instance, run: Run, fields: tuple[str, ...], sign_in: Callable[[Json], str]) -> str:
    """An access token: the stored one, or what `sign_in` makes of a stored JSON key with these fields."""
    place, text = _stored(instance.token_name, run)
    if not text.startswith("{"):
        return _checked(place, text)
    key: Json = {}
    with suppress(orjson.JSONDecodeError):
        key = orjson.loads(text)
    if not all(isinstance(key.get(field), str) for field in fields):
        raise CannotTellError(f"{place} must hold an access token, or valid JSON with {', '.join(fields)}.")
    return _checked(
        "The answer to the sign-in", run.once(("sign-in", instance.url, place), lambda: sign_in(key))
    )


def _checked(place: str, token: str) -> str:
    if not _BEARER_TOKEN.fullmatch(token):
        raise CannotTellError(f"{place} must hold the token alone, with no JSON, quotes or prefix around it.")
    return token


def _stored(name: str, run: Run) -> tuple[str, str]:
    """Where the text is kept, and the text."""
    if "AWS_LAMBDA_FUNCTION_NAME" in os.environ:
        secret = SECRET_PREFIX + name
        place, text = f"The secret {secret}", run.once(("token", name), lambda: _secret_value(secret, run))
    else:
        variable = VARIABLE_PREFIX + name.upper().replace("-", "_")
        place, text = f"The environment variable {variable}", os.environ.get(variable, "")
    if not (text := text.strip()):
        raise CannotTellError(f"{place} should hold Crosscheck's token, but has no value.")
    return place, text


def _secret_value(secret: str, run: Run) -> str:
    from crosscheck.verification.aws.access import RefusedError, own_reader

    try:
        reply = own_reader(None, run).call("secretsmanager", "GetSecretValue", SecretId=secret)
    except RefusedError as refusal:
        reason = f"The secret {secret} should hold Crosscheck's token, but reading it gave {refusal.code}."
        raise CannotTellError(reason) from None
    return str(reply.get("SecretString", ""))
