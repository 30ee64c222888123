"""Builders for the supporting objects that only scenarios need: definitions, Usages and neighbours."""

from tests.support.builders import PLATFORM, condition, kube, plural_of, ready


def runtime_config(name, *containers, selector=True):
    deployment = {"template": {"spec": {"containers": list(containers)}}} | (
        {"selector": {}} if selector else {}
    )
    spec = {"deploymentTemplate": {"spec": deployment}}
    return kube("pkg.crossplane.io/v1beta1", "DeploymentRuntimeConfig", name, spec=spec)


def mrd(group_kind, state="Active"):
    kind, _, group = group_kind.partition(".")
    is_active = state == "Active"
    reason = "EstablishedManagedResource" if is_active else "InactiveManagedResource"
    return kube(
        "apiextensions.crossplane.io/v1alpha1",
        "ManagedResourceDefinition",
        plural_of(group_kind),
        [condition("Established", is_active, reason, age=700)],
        spec={"group": group, "names": {"kind": kind}, "state": state},
    )


def xrd(kind, conditions=(), *, claim_kind=None, **rest):
    group = PLATFORM.partition("/")[0]
    spec = {"group": group, "names": {"kind": kind}} | (
        {"claimNames": {"kind": claim_kind}} if claim_kind else {}
    )
    name = plural_of(f"{kind}.{group}")
    return kube(
        "apiextensions.crossplane.io/v1", "CompositeResourceDefinition", name, conditions, spec=spec, **rest
    )


def composition(name, kind, *, api_version=PLATFORM, **function_by_step):
    pipeline = [
        {"step": step, "functionRef": {"name": function}} for step, function in function_by_step.items()
    ]
    spec = {"compositeTypeRef": {"apiVersion": api_version, "kind": kind}, "pipeline": pipeline}
    return kube("apiextensions.crossplane.io/v1", "Composition", name, spec=spec)


def usage(name, of, by=None, *, reason=None, **rest):
    def party(obj):
        return {
            "apiVersion": obj["apiVersion"],
            "kind": obj["kind"],
            "resourceRef": {"name": obj["metadata"]["name"]},
        }

    spec = {"of": party(of)} | ({"by": party(by)} if by else {}) | ({"reason": reason} if reason else {})
    rest.setdefault("finalizers", ["usage.apiextensions.crossplane.io"])
    return kube("protection.crossplane.io/v1beta1", "ClusterUsage", name, ready()[1:], spec=spec, **rest)


def external_secret(name, *, fails=True, store="aws", key="/platform/token", namespace="payments", **rest):
    """It fills the Secret of its own name. The cause of a failure is only ever in an Event."""
    state = condition("Ready", False, "SecretSyncedError", "could not get secret data from provider")
    spec = {
        "secretStoreRef": {"kind": "ClusterSecretStore", "name": store},
        "target": {"name": name},
        "data": [{"secretKey": "token", "remoteRef": {"key": key}}],
    }
    conditions = [state] if fails else ready()[1:]
    return kube(
        "external-secrets.io/v1", "ExternalSecret", name, conditions, spec=spec, namespace=namespace, **rest
    )


def application(name, health, *resources, **marks):
    """An Argo CD Application. `marks` go into each entry of `status.resources`."""
    entries = [
        {"group": obj["apiVersion"].rpartition("/")[0], "kind": obj["kind"], **marks}
        | {field: obj["metadata"][field] for field in ("name", "namespace") if field in obj["metadata"]}
        for obj in resources
    ]
    status = {"health": {"status": health}, "resources": entries}
    return kube("argoproj.io/v1alpha1", "Application", name, status=status, namespace="argocd")
