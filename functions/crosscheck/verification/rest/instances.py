"""Which of the operator's instances a resource belongs to. A guess could report a live object absent."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

import orjson

from crosscheck.config.systems import Instance
from crosscheck.model.resource import Resource
from crosscheck.model.verification import LookupRequest
from crosscheck.verification.rest.paths import check_name
from crosscheck.verification.system import CannotTellError, Run, identify_provider_config

AnyInstance = TypeVar("AnyInstance", bound=Instance)


def _name_provider_config(resource: Resource) -> str:
    """`name`, or `namespace/name` for a namespaced one."""
    return "/".join(filter(None, identify_provider_config(resource)))


def format_setup(system: str, request: LookupRequest, **fields: str) -> str:
    """The entry that would serve this resource, as one line of YAML."""
    name = orjson.dumps(_name_provider_config(Resource(request.resource))).decode()
    entry = ", ".join([f"providerConfigs: [{name}]", *(f"{key}: {value}" for key, value in fields.items())])
    return f"systems: {{{system}: [{{{entry}}}]}}"


def find_instance(
    request: LookupRequest, instances: Sequence[AnyInstance], run: Run, setup: str
) -> AnyInstance:
    name = _name_provider_config(Resource(request.resource))
    for instance in instances:
        if instance.serves(run.cluster, name):
            return instance
    reason = f"Nothing was asked, because no entry under `systems` lists ProviderConfig {name}."
    raise CannotTellError(reason, setup=setup)


def get_provider_setting(request: LookupRequest, field: str) -> str:
    """A field of the ProviderConfig's spec, or nothing where either is missing."""
    return Resource(request.provider_config).get_text(f"spec.{field}") if request.provider_config else ""


def resolve_scope(scope: str, claims: Iterable[str | None], setup: str) -> str:
    """The subscription or project that is named. Raises unless all who name one agree."""
    named = sorted({check_name(scope, claim).lower() for claim in claims if claim})
    if not named:
        raise CannotTellError(f"Nothing that Crosscheck can see names the resource's {scope}.", setup=setup)
    if len(named) > 1:
        raise CannotTellError(
            f"The cluster and crosscheck.yaml name more than one {scope} for it: {' and '.join(named)}."
        )
    return named[0]
