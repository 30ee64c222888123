"""Works out which account a resource is in, the way its provider would.

A lookup in the wrong account finds nothing and looks like absence. So the account must follow from
the ProviderConfig or from the operator's word, and anything that points elsewhere ends the lookup.
"""

import json
from typing import NamedTuple

from crosscheck.config.accounts import ROLE_ARN
from crosscheck.model.resource import Resource
from crosscheck.model.verification import LookupRequest
from crosscheck.verification.aws.access import Reader, account_of_arn, reader_for
from crosscheck.verification.system import CannotTellError, Run

# For each source of credentials, where it names its role. The community provider's comes last.
_ROLE_OF_SOURCE = {
    "WebIdentity": "spec.credentials.webIdentity.roleARN",
    "Upbound": "spec.credentials.upbound.webIdentity.roleARN",
    "InjectedIdentity": "spec.assumeRoleWithWebIdentity.roleARN",
}
_SOURCES_OF_THE_POD = ("IRSA", "InjectedIdentity")


class _ConfigName(NamedTuple):
    group: str
    namespace: str | None
    name: str


def provider_config_name(resource: Resource) -> str:
    return resource.get_text("spec.providerConfigRef.name") or "default"


def proven_reader(inquiry: LookupRequest, region: str, run: Run) -> Reader:
    resource = Resource(inquiry.resource)
    config = Resource(inquiry.provider_config) if inquiry.provider_config else None
    named = _config_name(resource)
    if config and config.get("spec.endpoint") and config.get_text("spec.endpoint.url.type") != "Auto":
        raise CannotTellError(
            f"ProviderConfig {named.name} sets its own endpoint, which may not be AWS and is never called."
        )
    role = ROLE_ARN.fullmatch(_role(config, inquiry.pod_role)) if config else None
    said = run.config.accounts.find_accounts(run.cluster, *named) | ({role["account"]} if role else set())
    seen = {*inquiry.sibling_accounts, account_of_arn(resource.get_text("status.atProvider.arn")) or ""} - {
        ""
    }
    if not said:
        why = "does not show its account" if config else "was not seen, so its account is not known"
        raise CannotTellError(f"ProviderConfig {named.name} {why}.", setup=_setup(named, run.cluster, seen))
    if len(accounts := said | seen) > 1:
        raise CannotTellError(
            f"The signs of ProviderConfig {named.name}'s account disagree: {', '.join(sorted(accounts))}."
        )
    reader = reader_for(said.pop(), region, run)
    if role and role["partition"] != reader.partition:
        raise CannotTellError(f"The resource is in partition {role['partition']}, and Crosscheck is not.")
    return reader


def _config_name(resource: Resource) -> _ConfigName:
    is_local = resource.get_text("spec.providerConfigRef.kind") == "ProviderConfig"
    group = resource.group.partition(".")[2]
    return _ConfigName(group, resource.namespace if is_local else None, provider_config_name(resource))


def _role(config: Resource, pod_role: str | None) -> str:
    """The last role that the provider assumes. If that is unreadable, no earlier one stands in for it."""
    if chain := config.get("spec.assumeRoleChain"):
        last = chain[-1] if isinstance(chain, list) else None
        return str(last.get("roleARN")) if isinstance(last, dict) else ""
    if config.get("spec.assumeRole") or config.get("spec.assumeRoleARN"):
        return config.get_text("spec.assumeRole.roleARN") or config.get_text("spec.assumeRoleARN")
    source = config.get_text("spec.credentials.source")
    if source in _ROLE_OF_SOURCE and (role := config.get_text(_ROLE_OF_SOURCE[source])):
        return role
    return (pod_role or "") if source in _SOURCES_OF_THE_POD else ""


def _setup(named: _ConfigName, cluster: str, seen: set[str]) -> str:
    """ARNs in the cluster prove nothing, but where they agree they save the operator a search."""
    account = next(iter(seen)) if len(seen) == 1 else "ACCOUNT_ID"
    fields = {"cluster": cluster, **named._asdict(), "account": account}
    entry = ", ".join(f"{key}: {json.dumps(value)}" for key, value in fields.items() if value)
    return f"accounts: {{providerConfigs: [{{{entry}}}]}}"
