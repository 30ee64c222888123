"""The part that an object plays in a Crossplane cluster.

A dump comes without API discovery, so the part is read from the object's own shape.
"""

from enum import StrEnum

from crosscheck.model.base import Json


class Role(StrEnum):
    CLAIM = "claim"
    COMPOSITE = "composite"
    MANAGED = "managed"
    PROVIDER_CONFIG = "provider-config"
    PACKAGE = "package"
    REVISION = "revision"
    RUNTIME_CONFIG = "runtime-config"
    POD = "pod"
    XRD = "xrd"
    MRD = "mrd"
    COMPOSITION = "composition"
    USAGE = "usage"
    EXTERNAL_SECRET = "external-secret"
    SECRET_STORE = "secret-store"
    APPLICATION = "application"
    EVENT = "event"
    OTHER = "other"


_BY_KIND = {
    (group, kind): role
    for group, kinds, role in (
        ("", "Event", Role.EVENT),
        ("events.k8s.io", "Event", Role.EVENT),
        ("", "Pod", Role.POD),
        ("pkg.crossplane.io", "Provider Function Configuration", Role.PACKAGE),
        ("pkg.crossplane.io", "ProviderRevision FunctionRevision ConfigurationRevision", Role.REVISION),
        ("pkg.crossplane.io", "DeploymentRuntimeConfig", Role.RUNTIME_CONFIG),
        ("apiextensions.crossplane.io", "CompositeResourceDefinition", Role.XRD),
        ("apiextensions.crossplane.io", "ManagedResourceDefinition", Role.MRD),
        ("apiextensions.crossplane.io", "Composition CompositionRevision", Role.COMPOSITION),
        ("apiextensions.crossplane.io", "Usage", Role.USAGE),
        ("protection.crossplane.io", "Usage ClusterUsage", Role.USAGE),
        ("external-secrets.io", "ExternalSecret PushSecret", Role.EXTERNAL_SECRET),
        ("external-secrets.io", "SecretStore ClusterSecretStore", Role.SECRET_STORE),
        ("argoproj.io", "Application", Role.APPLICATION),
    )
    for kind in kinds.split()
}
_BY_FINALIZER = {
    "finalizer.managedresource.crossplane.io": Role.MANAGED,
    "composite.apiextensions.crossplane.io": Role.COMPOSITE,
    "finalizer.apiextensions.crossplane.io": Role.CLAIM,
}
_COMPOSITE_FIELDS = frozenset({"crossplane", "resourceRefs", "compositionRef", "compositionUpdatePolicy"})


def infer_role_from_kind(group: str, kind: str) -> Role | None:
    """The role that follows from the kind alone."""
    if kind in ("ProviderConfig", "ClusterProviderConfig"):
        return Role.PROVIDER_CONFIG
    return _BY_KIND.get((group, kind))


def infer_role_from_shape(metadata: Json, spec: Json) -> Role | None:
    """The role of an object whose kind a provider or an XRD defined."""
    for finalizer in metadata.get("finalizers", ()):
        if finalizer in _BY_FINALIZER:
            return _BY_FINALIZER[finalizer]
    if "forProvider" in spec:
        return Role.MANAGED
    if "compositeDeletePolicy" in spec:
        return Role.CLAIM
    if not _COMPOSITE_FIELDS.isdisjoint(spec):
        return Role.CLAIM if "namespace" in metadata and "crossplane" not in spec else Role.COMPOSITE
    return None
