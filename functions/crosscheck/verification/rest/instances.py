"""Which of the operator's instances a resource belongs to. A guess could report a live object absent."""

from collections.abc import Sequence
from typing import TypeVar

import orjson

from crosscheck.config.systems import Instance
from crosscheck.verification.evidence import Lookup
from crosscheck.verification.rest.paths import check_name
from crosscheck.verification.system import CannotTellError, identify_provider_config

AnyInstance = TypeVar("AnyInstance", bound=Instance)


def find_instance(lookup: Lookup, instances: Sequence[AnyInstance], setting: str) -> AnyInstance:
    """`setting` is what the entry that is suggested, where none serves the resource, must also hold."""
    name = _name_provider_config(lookup)
    for instance in instances:
        if instance.serves(lookup.run.cluster, name):
            return instance
    reason = f"Nothing was asked, because no entry under `systems` lists ProviderConfig {name}."
    raise CannotTellError(reason, setup=_format_setup(lookup, setting))


def resolve_scope(lookup: Lookup, scope: str, *claims: str | None, default: str | None = None) -> str:
    """The subscription or project on which `claims` and the ProviderConfig agree, if any names one."""
    in_config = lookup.provider_config and lookup.provider_config.get_text(f"spec.{scope}ID")
    named = sorted({check_name(scope, claim).lower() for claim in (*claims, in_config) if claim})
    if len(named) > 1:
        raise CannotTellError(
            f"The cluster and crosscheck.yaml name more than one {scope} for it: {' and '.join(named)}."
        )
    if resolved := named[0] if named else default:
        return resolved
    setup = _format_setup(lookup, f"{scope}: {scope.upper()}_ID")
    raise CannotTellError(f"Nothing that Crosscheck can see names the resource's {scope}.", setup=setup)


def _name_provider_config(lookup: Lookup) -> str:
    """`name`, or `namespace/name` for a namespaced one."""
    return "/".join(filter(None, identify_provider_config(lookup.resource)))


def _format_setup(lookup: Lookup, setting: str) -> str:
    """The entry that would serve this resource, as one line of YAML."""
    name = orjson.dumps(_name_provider_config(lookup)).decode()
    return f"systems: {{{lookup.system}: [{{providerConfigs: [{name}], {setting}}}]}}"
