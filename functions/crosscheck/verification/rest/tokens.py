"""Fetches what Crosscheck signs in with. No error from here quotes what it found."""

import os
from abc import abstractmethod
from typing import Annotated, Any

from pydantic import BaseModel, Json, StringConstraints, TypeAdapter, ValidationError

from crosscheck.config.systems import Instance
from crosscheck.verification.system import CannotTellError, Run

SECRET_PREFIX = "crosscheck/tokens/"
VARIABLE_PREFIX = "CROSSCHECK_TOKEN_"

# RFC 6750's characters. No JSON object fits, so a stored text is never both a token and a key.
_BearerToken = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_.~+/=-]+$")]
_TOKEN_ALONE = "the token alone, with no JSON, quotes or prefix around it"


class SignInKey(BaseModel):
    """A JSON key that may be stored in place of a token."""

    @abstractmethod
    def sign_in(self, instance: Any, run: Run) -> str:
        """Exchanges the key for an access token."""


KeyType = type[SignInKey] | None  # None for a system that has no sign-in


def obtain_token(instance: Instance, run: Run, key_type: KeyType) -> str:
    """The stored token, or the one that a stored key gets."""
    place, text = _read_stored(instance.token_name, run)
    if key_type is None:
        return str(_validate(place, text, _BearerToken, _TOKEN_ALONE))
    fields = ", ".join(field.alias or name for name, field in key_type.model_fields.items())
    wanted = f"valid JSON with {fields}, or an access token with no quotes or prefix around it"
    stored = _validate(place, text, _BearerToken | Annotated[key_type, Json], wanted)
    if isinstance(stored, str):
        return stored
    token = run.call_once(("sign-in", instance.url, place), lambda: stored.sign_in(instance, run))
    return str(_validate("The answer to the sign-in", token, _BearerToken, _TOKEN_ALONE))


def _validate(place: str, text: str, shape: Any, wanted: str) -> Any:
    try:
        return TypeAdapter(shape).validate_python(text)
    except ValidationError:
        raise CannotTellError(f"{place} must hold {wanted}.") from None


def _read_stored(name: str, run: Run) -> tuple[str, str]:
    """Where the text is kept, and the text."""
    if "AWS_LAMBDA_FUNCTION_NAME" in os.environ:  # Lambda reserves this variable and always sets it
        secret = SECRET_PREFIX + name
        place, text = f"The secret {secret}", run.call_once(secret, lambda: _read_secret(secret, run))
    else:
        variable = VARIABLE_PREFIX + name.upper().replace("-", "_")
        place, text = f"The environment variable {variable}", os.environ.get(variable, "")
    if not (text := text.removeprefix("\N{BYTE ORDER MARK}").strip()):
        raise CannotTellError(f"{place} should hold Crosscheck's token, but has no value.")
    return place, text


def _read_secret(secret: str, run: Run) -> str:
    from crosscheck.verification.aws.access import RefusedError, make_own_reader

    try:
        reply = make_own_reader(None, run).call("secretsmanager", "GetSecretValue", SecretId=secret)
    except RefusedError as refusal:
        reason = f"The secret {secret} should hold Crosscheck's token, but reading it gave {refusal.code}."
        raise CannotTellError(reason) from None
    return str(reply.get("SecretString", ""))
