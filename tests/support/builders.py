"""Builds Kubernetes objects as a Crossplane cluster holds them.

Each builder returns a plain, untrimmed dict. Ages are minutes before `NOW`; `rebased` moves finished
objects to another clock. Keyword arguments that a builder does not name go into `metadata`.
"""

import json
import re
import uuid
from datetime import UTC, datetime, timedelta

from crosscheck.model.resource import (
    CREATE_PENDING,
    MANAGED_FINALIZER,
    Resource,
)
from crosscheck.model.snapshot import Snapshot
from crosscheck.model.trim import trim

NOW = datetime(2026, 3, 14, 3, 30, tzinfo=UTC)
ACCOUNT = "111122223333"
REGION = "eu-west-1"
PLATFORM = "platform.example.org/v1"
SYSTEM = "crossplane-system"
STUCK = f"cannot determine creation result - remove the {CREATE_PENDING} annotation if it is safe to proceed"

QUEUE = "Queue.sqs.aws.upbound.io"
TOPIC = "Topic.sns.aws.upbound.io"
BUCKET = "Bucket.s3.aws.upbound.io"
VPC = "VPC.ec2.aws.upbound.io"
SUBNET = "Subnet.ec2.aws.upbound.io"
DATABASE = "Instance.rds.aws.upbound.io"
QUEUE_V2 = "Queue.sqs.aws.m.upbound.io"

_STAMP = "%Y-%m-%dT%H:%M:%SZ"


def ago(minutes):
    return (NOW - timedelta(minutes=minutes)).strftime(_STAMP)


def rebased(objects, now):
    """Copies of the objects, as old at `now` as they were at `NOW`."""

    def move(found):
        return (datetime.fromisoformat(found[0]) + (now - NOW)).strftime(_STAMP)

    return json.loads(re.sub(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ", move, json.dumps(objects)))


def snapshot(objects, **fields):
    return Snapshot(**{"observed_at": NOW, "objects": objects, **fields})


def view(obj):
    """The object as the engine sees it."""
    return Resource(trim(obj))


# Conditions


def condition(name, status, reason="", message="", age=10):
    fields = {"type": name, "status": str(status), "reason": reason, "lastTransitionTime": ago(age)}
    return {**fields, "message": message} if message else fields


def ready(age=600):
    return [
        condition("Synced", True, "ReconcileSuccess", age=age),
        condition("Ready", True, "Available", age=age),
    ]


def unready(age=60, reason="Creating", message=""):
    """No error, and not Ready."""
    return [ready(age)[0], condition("Ready", False, reason, message, age)]


def erring(message, age=10, was_ready=False):
    """Synced is False. Ready stays frozen at True for a resource that `was_ready`."""
    frozen = ready()[1] if was_ready else unready(age)[1]
    return [condition("Synced", False, "ReconcileError", message, age), frozen]


def aws_error(code, text, status=400, phase="observe"):
    """An AWS error in upjet's wrappers, with a new request id each time."""
    return (
        f"{phase} failed: failed to {phase} the resource: [{{0 operation error, https response error "
        f"StatusCode: {status}, RequestID: {uuid.uuid4()}, api error {code}: {text}  []}}]"
    )


def expired(age=10):
    text = "The security token included in the request is expired"
    return erring(aws_error("ExpiredToken", text, 403), age, was_ready=True)


def denied(action="rds:CreateDBInstance", age=10):
    text = f"User: arn:aws:sts::{ACCOUNT}:assumed-role/crossplane/1 is not authorized to perform: {action}"
    return erring(aws_error("AccessDenied", text, 403, "create"), age)


# Objects


def kube(
    api_version, kind, name, conditions=(), *, spec=None, status=None, age=720, deleting=None, **metadata
):
    """Any object. `deleting` is the age of its deletionTimestamp."""
    address = f"{api_version.rpartition('/')[0]}/{kind}/{metadata.get('namespace')}/{name}"
    own = {"name": name, "uid": str(uuid.uuid5(uuid.NAMESPACE_DNS, address)), "generation": 1}
    own["creationTimestamp"] = ago(age)
    if deleting is not None:
        own["deletionTimestamp"] = ago(deleting)
    obj = {"apiVersion": api_version, "kind": kind, "metadata": own | metadata, "spec": spec or {}}
    if status := (status or {}) | ({"conditions": list(conditions)} if conditions else {}):
        obj["status"] = status
    return obj


def ref_to(obj):
    return {"apiVersion": obj["apiVersion"], "kind": obj["kind"], "name": obj["metadata"]["name"]}


def owned_by(owner, obj):
    obj["metadata"]["ownerReferences"] = [
        {**ref_to(owner), "uid": owner["metadata"]["uid"], "controller": True}
    ]
    return obj


def managed(group_kind, name, conditions=(), *, params=None, seen=None, config="default", spec=None, **rest):
    """A managed resource. `params` is `forProvider`, `seen` is `atProvider`. A `.m.` group is namespaced."""
    kind, _, group = group_kind.partition(".")
    regional = ".aws." in group and not group.startswith("iam.")
    fields = {
        "forProvider": ({"region": REGION} if regional else {}) | (params or {}),
        "providerConfigRef": {"name": config},
        "managementPolicies": ["*"],
    }
    if ".m." in group:
        fields["providerConfigRef"]["kind"] = "ClusterProviderConfig"
        rest.setdefault("namespace", "payments")
    else:
        fields["deletionPolicy"] = "Delete"
    rest.setdefault("finalizers", [MANAGED_FINALIZER])
    status = {"atProvider": seen} if seen else None
    return kube(f"{group}/v1beta1", kind, name, conditions, spec=fields | (spec or {}), status=status, **rest)


def edited(obj, age):
    """Its spec was changed `age` minutes ago, and its conditions are from before."""
    write = {"manager": "kubectl-edit", "operation": "Update", "time": ago(age), "fieldsType": "FieldsV1"}
    obj["metadata"] |= {"generation": 2, "managedFields": [write | {"apiVersion": obj["apiVersion"]}]}
    for stale in obj["status"]["conditions"]:
        stale["observedGeneration"] = 1
    return obj


def crossplane_tags(group_kind, name, config="default"):
    return {
        "crossplane-kind": group_kind.lower(),
        "crossplane-name": name,
        "crossplane-providerconfig": config,
    }


def stuck(group_kind, name, *, attempt=10, params=None, annotations=None, **rest):
    """A managed resource whose create, begun `attempt` minutes ago, was never recorded."""
    tags = crossplane_tags(group_kind, name, rest.get("config", "default"))
    return managed(
        group_kind,
        name,
        erring(STUCK, max(attempt - 0.5, 0)),
        params={"tags": tags} | (params or {}),
        annotations={CREATE_PENDING: ago(attempt)} | (annotations or {}),
        **{"age": attempt, **rest},
    )


def composite(kind, name, conditions=(), children=(), *, composition=None, spec=None, **rest):
    """A legacy composite, or a v2 one when it has a namespace. It takes ownership of the children."""
    wiring = {"resourceRefs": [ref_to(child) for child in children]}
    if composition:
        wiring["compositionRef"] = {"name": composition}
    fields = {"crossplane": wiring} if "namespace" in rest else wiring
    rest.setdefault("finalizers", ["composite.apiextensions.crossplane.io"])
    parent = kube(PLATFORM, kind, name, conditions, spec=fields | (spec or {}), **rest)
    for child in children:
        owned_by(parent, child)
    return parent


def claim(kind, name, conditions=(), bound=None, *, namespace="payments", **rest):
    spec = {"compositeDeletePolicy": "Background"}
    rest.setdefault("finalizers", ["finalizer.apiextensions.crossplane.io"])
    obj = kube(PLATFORM, kind, name, conditions, spec=spec, namespace=namespace, **rest)
    if bound:
        spec["resourceRef"] = ref_to(bound)
        bound["spec"]["claimRef"] = {**ref_to(obj), "namespace": namespace}
    return obj


def claimed(*leaves, kind="OrderService", name="orders", conditions=None, **claim_fields):
    """A claim and its composite over the leaves, as `[claim, composite, *leaves]`. Both wait by default."""
    above = unready(reason="Waiting", message="Claim is waiting for composite resource to become Ready")
    below = unready(message="Unready resources: " + ", ".join(leaf["kind"].lower() for leaf in leaves))
    parent = composite(f"X{kind}", f"{name}-7xk2p", conditions or below, leaves)
    return [claim(kind, name, conditions or above, parent, **claim_fields), parent, *leaves]


def provider_config(name="default", *, account=ACCOUNT, group="aws.upbound.io", kind=None, **rest):
    """It assumes a role in `account`. With None it reads a Secret, which tells no account."""
    if account:
        chain = [{"roleARN": f"arn:aws:iam::{account}:role/crossplane"}]
        spec = {"credentials": {"source": "IRSA"}, "assumeRoleChain": chain}
    else:
        secret = {"namespace": SYSTEM, "name": f"{name}-credentials", "key": "creds"}
        spec = {"credentials": {"source": "Secret", "secretRef": secret}}
    kind = kind or (
        "ClusterProviderConfig" if ".m." in group and "namespace" not in rest else "ProviderConfig"
    )
    return kube(f"{group}/v1beta1", kind, name, **{"spec": spec, **rest})


def event(about, reason, message, *, normal=False, count=5, first=10, last=1):
    """`first` and `last` are the ages of its first and latest occurrence."""
    home = about["metadata"]
    name = f"{home['name']}.{uuid.uuid5(uuid.NAMESPACE_DNS, about['kind'] + reason + message).hex[:16]}"
    obj = kube("v1", "Event", name, age=first, namespace=home.get("namespace", "default"))
    del obj["spec"], obj["metadata"]["generation"]
    return obj | {
        "involvedObject": ref_to(about)
        | {field: home[field] for field in ("uid", "namespace") if field in home},
        "type": "Normal" if normal else "Warning",
        "reason": reason,
        "message": message,
        "count": count,
        "firstTimestamp": ago(first),
        "lastTimestamp": ago(last),
    }


# Packages


def running(age=700):
    return {"running": {"startedAt": ago(age)}}


def waiting(reason, message=""):
    return {"waiting": {"reason": reason, "message": message}}


def terminated(reason="Error", code=1, message="", age=1):
    return {"terminated": {"reason": reason, "exitCode": code, "message": message, "finishedAt": ago(age)}}


def package_pod(package, state=None, last=None, *, restarts=0, age=700, suffix="x4v9q", args=()):
    """The pod of a package's revision. It is Ready when its container runs."""
    state, revision = state or running(age), f"{package}-5f1c0de9a7b3"
    is_up = "running" in state
    container = {"name": "package-runtime", "image": f"registry.example.org/{package}:v2.1.0"}
    status = {
        "ready": is_up,
        "restartCount": restarts,
        "imageID": "",
        "state": state,
        "lastState": last or {},
    }
    return kube(
        "v1",
        "Pod",
        f"{revision}-7c9d8f6b54-{suffix}",
        [
            condition(
                "Ready", is_up, "" if is_up else "ContainersNotReady", age=min(age, 700 if is_up else 15)
            )
        ],
        spec={"serviceAccountName": revision, "containers": [{**container, "args": list(args)}]},
        status={"phase": "Running", "containerStatuses": [container | status]},
        age=age,
        namespace=SYSTEM,
        labels={"pkg.crossplane.io/revision": revision},
    )


def package(name, *serves, healthy=True, spec=None, age=700):
    """`[package, revision]`, a Function if it is named like one. `serves` are the kinds that it installs."""
    kind = "Function" if name.startswith("function-") else "Provider"
    image = f"registry.example.org/{name}:v2.1.0"
    reason = "HealthyPackageRevision" if healthy else "UnhealthyPackageRevision"
    error = (
        ""
        if healthy
        else "post establish runtime hook failed: Deployment does not have minimum availability."
    )
    since = age if healthy else min(age, 15)
    top = kube(
        "pkg.crossplane.io/v1",
        kind,
        name,
        [
            condition("Installed", True, "ActivePackageRevision", age=age),
            condition("Healthy", healthy, reason, error, since),
        ],
        spec={"package": image} | (spec or {}),
        status={"currentRevision": f"{name}-5f1c0de9a7b3"},
        age=age,
    )
    definitions = [
        {
            "apiVersion": "apiextensions.k8s.io/v1",
            "kind": "CustomResourceDefinition",
            "name": plural_of(served),
        }
        for served in serves
    ]
    revision = kube(
        "pkg.crossplane.io/v1",
        f"{kind}Revision",
        f"{name}-5f1c0de9a7b3",
        [condition("RuntimeHealthy", healthy, reason, error, since)],
        spec={"desiredState": "Active", "image": image, "revision": 1},
        status={"objectRefs": definitions},
        age=age,
        labels={"pkg.crossplane.io/package": name},
    )
    return [top, owned_by(top, revision)]


def out_of_memory(name, *serves):
    """`[package, revision, pod]`, the pod killed again and again for its memory."""
    pod = package_pod(name, waiting("CrashLoopBackOff"), terminated("OOMKilled", 137), restarts=12)
    return [*package(name, *serves, healthy=False), pod]


def service_account(package_name, role_arn):
    annotations = {"eks.amazonaws.com/role-arn": role_arn}
    return kube(
        "v1", "ServiceAccount", f"{package_name}-5f1c0de9a7b3", namespace=SYSTEM, annotations=annotations
    )


def plural_of(group_kind):
    kind, _, group = group_kind.lower().partition(".")
    return f"{kind[:-1]}ies.{group}" if kind.endswith("y") else f"{kind}s.{group}"
