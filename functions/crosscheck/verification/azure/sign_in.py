"""Signs in to Microsoft Entra as a service principal.

The credential is explicit: azure-identity's default chain would probe a metadata address.
"""

import logging

from pydantic import Field

from crosscheck.config.systems import Azure
from crosscheck.verification.rest.tokens import SignInKey
from crosscheck.verification.rest.transport import open_restricted_session
from crosscheck.verification.system import CannotTellError, Run


class ServicePrincipal(SignInKey):
    """As in provider-azure's own credentials Secret, and in `az ad sp create-for-rbac --json-auth`."""

    tenant: str = Field(alias="tenantId")
    client: str = Field(alias="clientId")
    secret: str = Field(alias="clientSecret", repr=False)

    def sign_in(self, instance: Azure, run: Run) -> str:
        from azure.core.exceptions import AzureError
        from azure.core.pipeline.transport import RequestsTransport
        from azure.identity import ClientSecretCredential

        logging.getLogger("azure.identity").setLevel(logging.ERROR)  # its warnings quote the server's answer
        with open_restricted_session(instance.authority, instance.ca_bundle, run.budget) as session:
            try:
                credential = ClientSecretCredential(
                    self.tenant,
                    self.client,
                    self.secret,
                    authority=instance.authority,
                    disable_instance_discovery=True,
                    transport=RequestsTransport(session=session, session_owner=False),
                    retry_total=0,
                )
                return credential.get_token(f"{instance.url}/.default").token
            except (AzureError, ValueError) as error:
                if isinstance(error.__cause__, CannotTellError):
                    raise error.__cause__ from None
                principal = f"the service principal in token {instance.token_name}"
                raise CannotTellError(f"Microsoft Entra did not accept {principal}.") from None
