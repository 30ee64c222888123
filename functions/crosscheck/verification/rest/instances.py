"""Which of the operator's instances a resource belongs to. A guess could report a live object absent."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

import orjson

from crosscheck.config.systems import Instance
from crosscheck.model.resource import Resource
from crosscheck.model.verification import LookupRequest
from crosscheck.verification.rest.paths import usable
from crosscheck.verification.system import CannotTellError, Run

AnyInstance = TypeVar("AnyInstance", bound=Instance)


def provider_config_of(resource: Resource) -> str:
    """`name`, or `namespace/name` for a namespaced one."""
    name = resource.get_text("spec.providerConfigRef.name") or "default"
    namespaced = resource.namespace and resource.get_text("spec.providerConfigRef.kind") == "ProviderConfig"
    return f"{resource.namespace}/{name}" if namespaced else name


def setup_line(system: str, inquiry: LookupRequest, **fields: str) -> str:
    """The entry that would serve this resource, as one line of YAML."""
    name = orjson.dumps(provider_config_of(Resource(inquiry.resource))).decode()
    entry = ", ".join([f"providerConfigs: [{name}]", *(f"{key}: {value}" for key, value in fields.items())])
    return f"systems: {{{system}: [{{{entry}}}]}}"


def instance_for(
    inquiry: LookupRequest, instances: Sequence[AnyInstance], run: Run, setup: str
) -> AnyInstance:
    name = provider_config_of(Resource(inquiry.resource))
    for instance in instances:
        if instance.serves(run.cluster, name):
            return instance
    reason = f"Nothing was asked, because no entry under `systems` lists ProviderConfig {name}."
    raise CannotTellError(reason, setup=setup)


def provider_setting(inquiry: LookupRequest, field: str) -> str:
    """A field of the ProviderConfig's spec, or nothing where either is missing."""
    return Resource(inquiry.provider_config).get_text(f"spec.{field}") if inquiry.provider_config else ""


def agreed(scope: str, claims: Iterable[str | None], setup: str) -> str:
    """The subscription or project on which all who name one agree."""
    named = sorted({usable(scope, claim).lower() for claim in claims if claim})
    if not named:
        raise CannotTellError(f"Nothing that Crosscheck can see names the resource's {scope}.", setup=setup)
    if len(named) > 1:
        raise CannotTellError(
            f"The cluster and crosscheck.yaml name more than one {scope} for it: {' and '.join(named)}."
        )
    return named[0]
