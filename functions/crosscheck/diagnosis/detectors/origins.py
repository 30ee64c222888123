"""Follows an error to the object that it is really about: a target, a function, a store, a definition."""

import re
from collections.abc import Callable
from dataclasses import replace

from crosscheck.diagnosis.detection import Detection, listing
from crosscheck.diagnosis.graph import Graph, list_mappings
from crosscheck.diagnosis.relations.configs import config_of, credentials_secret, writer_of
from crosscheck.diagnosis.relations.definitions import (
    definition_of,
    function_of_step,
    is_inactive,
    is_unserved,
    mismatched_composition,
)
from crosscheck.diagnosis.relations.packages import find_outage, find_pods, find_provider, package_ref
from crosscheck.diagnosis.relations.references import prerequisite_of, target_of
from crosscheck.diagnosis.states import is_calm, is_ready
from crosscheck.model.resource import Ref, Resource
from crosscheck.model.roles import Role

_Found = re.Match[str]
_Lead = Callable[[Detection, _Found, Resource, Graph], Detection]


def traced(trouble: Detection, resource: Resource, graph: Graph) -> Detection:
    for pattern, follow in _LEADS.get(resource.role, ()):
        if found := pattern.search(trouble.message):
            return follow(trouble, found, resource, graph)
    return trouble


def kind_not_activated(trouble: Detection, mrd: Resource, kind: str) -> Detection:
    facts = {"missing_kind": kind}
    return replace(trouble, rule="kind-not-activated", cause=mrd.ref, related={"mrd": mrd.ref}, facts=facts)


def wrong_composition(trouble: Detection, composite: Resource, graph: Graph) -> Detection:
    if not (composition := mismatched_composition(composite, graph)):
        return trouble
    facts = {
        "written_for": composition.get_text("spec.compositeTypeRef.apiVersion"),
        "needed": composite.api_version,
    }
    related = {"composition": composition.ref}
    return replace(
        trouble, rule="composition-for-another-group", cause=composition.ref, related=related, facts=facts
    )


def _reference(trouble: Detection, _: _Found, resource: Resource, graph: Graph) -> Detection:
    return _waiting_for(target_of(resource, trouble.message, graph), trouble)


def _prerequisite(trouble: Detection, _: _Found, resource: Resource, graph: Graph) -> Detection:
    if resource.deleting_since:
        return trouble
    return _waiting_for(prerequisite_of(resource, trouble.message, graph), trouble)


def _waiting_for(target: Resource | None, trouble: Detection) -> Detection:
    if target is None:
        return trouble
    trouble = replace(trouble, related={"target": target.ref})
    if is_calm(target):
        return trouble
    # A target that is merely on its way is no news. If it never arrives, it has a finding.
    rule = trouble.rule if is_ready(target) else "target-not-ready"
    return replace(trouble, rule=rule, explained_by=target)


def _credentials(trouble: Detection, _: _Found, resource: Resource, graph: Graph) -> Detection:
    config = config_of(resource, graph)
    secret = credentials_secret(config) if config else None
    return replace(trouble, explained_by=writer_of(secret, graph)) if secret else trouble


def _store(trouble: Detection, _: _Found, resource: Resource, graph: Graph) -> Detection:
    return replace(trouble, explained_by=config_of(resource, graph))


def _no_reason_given(trouble: Detection, found: _Found, secret: Resource, graph: Graph) -> Detection:
    """The reason is only ever in an Event, which a dump may lack. A store that fails is reason enough."""
    remote = [entry.get("remoteRef") for entry in list_mappings(secret.get("spec.data"))]
    remote += [entry.get("extract") for entry in list_mappings(secret.get("spec.dataFrom"))]
    keys = list(dict.fromkeys(str(ref["key"]) for ref in list_mappings(remote) if "key" in ref))
    trouble = replace(trouble, rule="external-secret-not-synced", facts={"remote_keys": listing(keys[:3])})
    return _store(trouble, found, secret, graph)


def _own_provider(trouble: Detection, _: _Found, resource: Resource, graph: Graph) -> Detection:
    return _provider_of_group(trouble, resource.group, graph)


def _webhook(trouble: Detection, found: _Found, _: Resource, graph: Graph) -> Detection:
    return _provider_of_group(trouble, found["group"], graph)


def _function(trouble: Detection, found: _Found, _: Resource, graph: Graph) -> Detection:
    return _with_package(trouble, package_ref("Function", found["name"]), graph)


def _step(trouble: Detection, found: _Found, composite: Resource, graph: Graph) -> Detection:
    if not (name := function_of_step(composite, found["step"], graph)):
        return trouble
    function = package_ref("Function", name)
    if "code = Unavailable" in trouble.message or "code = DeadlineExceeded" in trouble.message:
        return _with_package(trouble, function, graph)
    return replace(trouble, related={"function": function})


def _unknown_kind(trouble: Detection, found: _Found, _: Resource, graph: Graph) -> Detection:
    definition = definition_of(found["group"], found["kind"], graph)
    if definition and is_inactive(definition):
        return kind_not_activated(trouble, definition, found["kind"])
    if definition and is_unserved(definition):
        return replace(trouble, explained_by=definition)
    return _provider_of_group(trouble, found["group"], graph)


def _no_composition(trouble: Detection, _: _Found, composite: Resource, graph: Graph) -> Detection:
    return wrong_composition(trouble, composite, graph)


def _provider_of_group(trouble: Detection, group: str, graph: Graph) -> Detection:
    provider = find_provider(group, graph)
    return _with_package(trouble, provider.ref, graph) if provider else trouble


def _with_package(trouble: Detection, ref: Ref, graph: Graph) -> Detection:
    related = {ref.kind.lower(): ref}
    if not (package := graph.get(ref.key)):
        return replace(trouble, related=related)
    if pods := find_pods(package, graph):
        related["pod"] = pods[0].ref
    outage = find_outage(package, graph)
    return replace(trouble, related=related, explained_by=outage.culprit if outage else None)


def _leads(*leads: tuple[str, _Lead]) -> list[tuple[re.Pattern[str], _Lead]]:
    return [(re.compile(pattern), follow) for pattern, follow in leads]


_WEBHOOK = (r"conversion webhook for (?P<group>[\w.-]{1,253})/", _webhook)
_UNKNOWN_KIND = (
    r'no matches for kind \\?"(?P<kind>\w{1,63})\\?" in version \\?"(?P<group>[\w.-]{1,253})/',
    _unknown_kind,
)
_LEADS = {
    Role.MANAGED: _leads(
        ("referenced field was empty", _reference),
        ("cannot get credentials secret", _credentials),
        ("cannot connect to [Pp]rovider", _own_provider),
        _WEBHOOK,
        ("NotFound|not found|does(?: not|n't) exist|[Cc]ould not find", _prerequisite),
    ),
    Role.COMPOSITE: _leads(
        _WEBHOOK,
        _UNKNOWN_KIND,
        (r'(?:cannot run|client connection for) Function \\?"(?P<name>[\w.-]{1,253})', _function),
        (r'pipeline step \\?"(?P<step>[^"\\]{1,253})', _step),
        ("no compatible Compositions|omposition is not (?:compatible|selected)", _no_composition),
    ),
    Role.CLAIM: _leads(_UNKNOWN_KIND),
    Role.EXTERNAL_SECRET: _leads(
        ("Store[^:]{0,300} is not ready", _store),
        ("^could not get secret data from provider$", _no_reason_given),
    ),
}
