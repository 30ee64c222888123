"""Signs in to Google as a service account.

The key is explicit, because google-auth's default chain would probe a metadata address. Only its
identity is taken from it: where to sign in is for `crosscheck.yaml` to say.
"""

from typing import Any

from pydantic import Field

from crosscheck.config.systems import Gcp
from crosscheck.verification.rest.tokens import SignInKey
from crosscheck.verification.rest.transport import open_restricted_session
from crosscheck.verification.system import CannotTellError, Run

_SCOPES = ["https://www.googleapis.com/auth/cloud-platform"]  # GKE and IAM accept no read-only scope


def get_url(service: str, instance: Gcp) -> str:
    return instance.url.replace("{service}", service)


class ServiceAccountKey(SignInKey):
    client_email: str
    private_key: str = Field(repr=False)

    def sign_in(self, instance: Gcp, run: Run) -> str:
        from google.auth.exceptions import GoogleAuthError
        from google.auth.transport.requests import Request
        from google.oauth2 import service_account

        url = get_url("oauth2", instance)
        info = self.model_dump() | {"token_uri": f"{url}/token"}
        credentials: Any = service_account.Credentials
        with open_restricted_session(url, instance.ca_bundle, run.budget) as session:
            try:
                credentials = credentials.from_service_account_info(info, scopes=_SCOPES)
                credentials.refresh(Request(session))
            except (GoogleAuthError, ValueError):
                key = f"The service account key in token {instance.token_name}"
                raise CannotTellError(f"{key} is damaged, or Google refused it.") from None
        return str(credentials.token)
