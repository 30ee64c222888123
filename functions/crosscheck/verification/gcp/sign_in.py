"""Signs in to Google as a service account.

The key is explicit, because google-auth's default chain would probe a metadata address. Only its
identity is taken from it: where to sign in is for `crosscheck.yaml` to say.
"""

from typing import Any

from crosscheck.config.systems import Gcp
from crosscheck.model.base import Json
from crosscheck.verification.rest.tokens import signed_in
from crosscheck.verification.rest.transport import fenced_session
from crosscheck.verification.system import CannotTellError, Run

_FIELDS = ("client_email", "private_key")
_SCOPES = ["https://www.googleapis.com/auth/cloud-platform"]  # GKE and IAM accept no read-only scope


def url_of(service: str, instance: Gcp) -> str:
    return instance.url.replace("{service}", service)


def access_token(instance: Gcp, run: Run) -> str:
    return signed_in(instance, run, _FIELDS, lambda key: _sign_in(key, instance, run))


def _sign_in(key: Json, instance: Gcp, run: Run) -> str:
    from google.auth.exceptions import GoogleAuthError
    from google.auth.transport.requests import Request
    from google.oauth2 import service_account

    url = url_of("oauth2", instance)
    info = {field: key[field] for field in _FIELDS} | {"token_uri": f"{url}/token"}
    credentials: Any = service_account.Credentials
    with fenced_session(url, instance.ca_bundle, run.budget) as session:
        try:
            credentials = credentials.from_service_account_info(info, scopes=_SCOPES)
            credentials.refresh(Request(session))
        except (GoogleAuthError, ValueError):
            reason = (
                f"The service account key in token {instance.token_name} is damaged, or Google refused it."
            )
            raise CannotTellError(reason) from None
    return str(credentials.token)
