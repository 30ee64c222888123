"""Says where a lasting fix goes. An edit to an object that something else writes is soon undone."""

from collections.abc import Mapping

from crosscheck.config.rules import FixIn
from crosscheck.model.resource import Ref, Resource
from crosscheck.model.roles import Role

# The marks that each tool leaves on what it applies: labels, annotations and field managers.
_APPLIERS = {
    "Argo CD": {"argocd.argoproj.io/tracking-id", "argocd.argoproj.io/instance", "argocd-controller"},
    "Flux": {"kustomize.toolkit.fluxcd.io/name", "helm.toolkit.fluxcd.io/name", "kustomize-controller"},
}


def say_where_to_fix(place: FixIn, resource: Resource | None, related: Mapping[str, Ref]) -> str:
    if place == "platform":
        return (
            "The platform team needs to fix this, in Git if the set-up is kept there. Send them this finding."
        )
    if resource and is_composed(resource):
        source = related.get("claim") or related.get("composite") or "its claim or composite"
        composition = related.get("composition", "the Composition")
        return (
            f"Crossplane writes {resource.ref} and would undo an edit. Change the value in Git, in {source}. "
            f"If it is not set there, the platform team must change {composition}."
        )
    if resource and (tool := find_applier(resource)):
        return f"{tool} applies {resource.ref} and would undo an edit, so make the change in Git."
    return "Make the change in the manifest, in Git if it is kept there, or the next apply will undo it."


def is_composed(resource: Resource) -> bool:
    """A composite carries the composite label too, with its own name. Its claim writes its spec."""
    if resource.role is Role.COMPOSITE and resource.get("spec.claimRef"):
        return True
    if resource.controllers and resource.role in (Role.MANAGED, Role.COMPOSITE):
        return True
    return resource.labels.get("crossplane.io/composite", resource.name) != resource.name


def find_applier(resource: Resource) -> str | None:
    marks = {*resource.labels, *resource.annotations, *resource.managers}
    return next((tool for tool, signs in _APPLIERS.items() if signs & marks), None)
