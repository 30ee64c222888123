"""Signs in to Microsoft Entra as a service principal.

The credential is explicit: azure-identity's default chain would probe a metadata address.
"""

import logging

from crosscheck.config.systems import Azure
from crosscheck.model.base import Json
from crosscheck.verification.rest.tokens import signed_in
from crosscheck.verification.rest.transport import fenced_session
from crosscheck.verification.system import CannotTellError, Run

# The names in provider-azure's own credentials Secret, and in `az ad sp create-for-rbac --json-auth`.
_FIELDS = ("tenantId", "clientId", "clientSecret")


def access_token(instance: Azure, run: Run) -> str:
    return signed_in(instance, run, _FIELDS, lambda key: _sign_in(key, instance, run))


def _sign_in(key: Json, instance: Azure, run: Run) -> str:
    from azure.core.exceptions import AzureError
    from azure.core.pipeline.transport import RequestsTransport
    from azure.identity import ClientSecretCredential

    logging.getLogger("azure.identity").setLevel(logging.ERROR)  # its warnings quote the server's answer
    with fenced_session(instance.authority, instance.ca_bundle, run.budget) as session:
        try:
            credential = ClientSecretCredential(
                *(key[field] for field in _FIELDS),
                authority=instance.authority,
                disable_instance_discovery=True,
                transport=RequestsTransport(session=session, session_owner=False),
                retry_total=0,
            )
            return credential.get_token(f"{instance.url}/.default").token
        except (AzureError, ValueError) as error:
            if isinstance(error.__cause__, CannotTellError):
                raise error.__cause__ from None
            reason = f"Microsoft Entra did not accept the service principal in token {instance.token_name}."
            raise CannotTellError(reason) from None
