"""Objects on the real clock, and identities with narrow rights."""

from datetime import UTC, datetime

from tests.support import builders as b

RBAC = "/apis/rbac.authorization.k8s.io/v1"


def live(*objects):
    return b.rebased(list(objects), datetime.now(UTC))


def healthy(name, kind=b.QUEUE, **rest):
    return live(b.managed(kind, name, b.ready(), **rest))[0]


def denied(name, kind=b.QUEUE, **rest):
    """Its finding's category is `permission`."""
    return live(b.managed(kind, name, b.denied("sqs:CreateQueue"), **rest))[0]


def expired(name, kind=b.QUEUE, **rest):
    """Its finding's category is `credentials`."""
    return live(b.managed(kind, name, b.expired(), **rest))[0]


def stuck(name):
    return live(b.stuck(b.QUEUE, name))[0]


def may_read(group, *resources, **more):
    return {"apiGroups": [group], "resources": list(resources), "verbs": ["list", "watch"], **more}


def create_account(cluster, name, rules, namespace=None):
    """The token of a new service account that has these rights, in one namespace or in all."""
    cluster.api("POST", "/api/v1/namespaces/default/serviceaccounts", {"metadata": {"name": name}})
    cluster.api("POST", f"{RBAC}/clusterroles", {"metadata": {"name": name}, "rules": rules})
    binding = {
        "metadata": {"name": name},
        "roleRef": {"kind": "ClusterRole", "name": name},
        "subjects": [{"kind": "ServiceAccount", "name": name, "namespace": "default"}],
    }
    bindings = f"namespaces/{namespace}/rolebindings" if namespace else "clusterrolebindings"
    cluster.api("POST", f"{RBAC}/{bindings}", binding)
    return cluster.create_token("default", name)


def set_rights(cluster, name, rules):
    cluster.api("PATCH", f"{RBAC}/clusterroles/{name}", {"rules": rules})
