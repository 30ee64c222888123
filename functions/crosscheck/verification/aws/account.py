"""Works out which account a resource is in, the way its provider would.

A lookup in the wrong account finds nothing and looks like absence. So the account must follow from
the ProviderConfig or from the operator's word, and anything that points elsewhere ends the lookup.
"""

import json

from crosscheck.config.accounts import ROLE_ARN
from crosscheck.model.resource import Resource
from crosscheck.verification.aws.access import Reader, make_reader, parse_account
from crosscheck.verification.evidence import Lookup
from crosscheck.verification.system import CannotTellError, identify_provider_config

# For each source of credentials, where it names its role. The community provider's comes last.
_ROLE_OF_SOURCE = {
    "WebIdentity": "spec.credentials.webIdentity.roleARN",
    "Upbound": "spec.credentials.upbound.webIdentity.roleARN",
    "InjectedIdentity": "spec.assumeRoleWithWebIdentity.roleARN",
}
_SOURCES_OF_THE_POD = ("IRSA", "InjectedIdentity")


def make_proven_reader(lookup: Lookup, region: str) -> Reader:
    """A reader in the resource's account, which it also records in `lookup`."""
    resource, config, request, run = lookup.resource, lookup.provider_config, lookup.request, lookup.run
    namespace, name = identify_provider_config(resource)
    group = resource.group.partition(".")[2]
    if config and config.get("spec.endpoint") and config.get_text("spec.endpoint.url.type") != "Auto":
        raise CannotTellError(
            f"ProviderConfig {name} sets its own endpoint, which may not be AWS and is never called."
        )
    role = ROLE_ARN.fullmatch(_find_role(config, request.pod_role)) if config else None
    mapped = run.config.accounts.find_accounts(run.cluster, group, namespace, name)
    stated = mapped | {role["account"]} if role else mapped
    own_account = parse_account(resource.get_text("status.atProvider.arn"))
    seen = set(filter(None, [*request.sibling_accounts, own_account]))
    if not stated:
        setup = _format_setup(seen, cluster=run.cluster, group=group, namespace=namespace, name=name)
        why = "does not show its account" if config else "was not seen, so its account is not known"
        raise CannotTellError(f"ProviderConfig {name} {why}.", setup=setup)
    if len(accounts := stated | seen) > 1:
        raise CannotTellError(
            f"The signs of ProviderConfig {name}'s account disagree: {', '.join(sorted(accounts))}."
        )
    reader = make_reader(stated.pop(), region, run)
    if role and role["partition"] != reader.partition:
        raise CannotTellError(f"The resource is in partition {role['partition']}, and Crosscheck is not.")
    lookup.account, lookup.region = reader.account, region
    return reader


def _find_role(config: Resource, pod_role: str | None) -> str:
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


def _format_setup(seen: set[str], **fields: str | None) -> str:
    """ARNs in the cluster prove nothing, but where they agree they save the operator a search."""
    fields["account"] = next(iter(seen)) if len(seen) == 1 else "ACCOUNT_ID"
    entry = ", ".join(f"{key}: {json.dumps(value)}" for key, value in fields.items() if value)
    return f"accounts: {{providerConfigs: [{{{entry}}}]}}"
