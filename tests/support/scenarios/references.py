"""Resources that wait for others: references, selectors, prerequisites and Secrets."""

from crosscheck.model.resource import EXTERNAL_NAME
from tests.support import builders as b
from tests.support.scenarios.scenario import scenario
from tests.support.scenarios.supporting import external_secret

ROUTE_TABLE_LINK = "RouteTableAssociation.ec2.aws.upbound.io"
REPOSITORIES = "repository.artifactory.m.crossplane.io"


def unresolved(field, age=10):
    return b.erring(
        f"cannot resolve references: mg.Spec.ForProvider.{field}: referenced field was empty "
        "(referenced resource may not yet be ready)",
        age,
    )


def over_quota():
    return b.erring(
        b.aws_error("VpcLimitExceeded", "The maximum number of VPCs has been reached.", phase="create")
    )


@scenario({"chain-vpc": "quota", "chain-subnet": "target-not-ready", "chain-link": "target-not-ready"})
def a_chain_of_references_to_a_failing_target():
    return [
        b.managed(
            ROUTE_TABLE_LINK,
            "chain-link",
            unresolved("SubnetID"),
            params={"subnetIdRef": {"name": "chain-subnet"}},
        ),
        b.managed(
            b.SUBNET, "chain-subnet", unresolved("VPCID", 15), params={"vpcIdRef": {"name": "chain-vpc"}}
        ),
        b.managed(b.VPC, "chain-vpc", over_quota()),
    ]


@scenario({"own-vpc": "quota", "own-subnet": "target-not-ready"})
def a_selector_among_the_siblings_of_one_composite():
    subnet = b.managed(
        b.SUBNET, "own-subnet", unresolved("VPCID"), params={"vpcIdSelector": {"matchControllerRef": True}}
    )
    gateway = b.managed("InternetGateway.ec2.aws.upbound.io", "own-gateway", b.unready(5))
    return b.claimed(subnet, gateway, b.managed(b.VPC, "own-vpc", over_quota()), kind="Network", name="own")


@scenario({"labelled-b": "permission", "labelled-group": "target-not-ready"})
def a_selector_for_many_of_which_one_fails():
    wanted = {"subnetIdSelector": {"matchLabels": {"tier": "data"}}}
    return [
        b.managed("SubnetGroup.rds.aws.upbound.io", "labelled-group", unresolved("SubnetIds"), params=wanted),
        b.managed(b.SUBNET, "labelled-a", b.ready(), labels={"tier": "data"}),
        b.managed(b.SUBNET, "labelled-b", b.denied("ec2:CreateSubnet"), labels={"tier": "data"}),
    ]


@scenario({"namesake-subnet": "dependency", "namesake": "permission"}, incidents=2)
def a_failing_namesake_of_another_kind_is_no_target():
    return [
        b.managed(
            b.SUBNET, "namesake-subnet", unresolved("VPCID", 20), params={"vpcIdRef": {"name": "namesake"}}
        ),
        b.managed(b.BUCKET, "namesake", b.denied("s3:CreateBucket")),
    ]


@scenario({"eager-subnet": "target-not-ready"}, info=True)
def a_reference_to_a_target_that_is_on_its_way():
    subnet = b.managed(
        b.SUBNET, "eager-subnet", unresolved("VPCID", 1), params={"vpcIdRef": {"name": "eager-vpc"}}
    )
    return [subnet, b.managed(b.VPC, "eager-vpc", b.unready(1), age=1)]


@scenario(dict.fromkeys(["circle-a", "circle-b"], "target-not-ready"))
def references_that_wait_for_each_other():
    kind = "SecurityGroup.ec2.aws.upbound.io"
    return [
        b.managed(kind, name, unresolved("SecurityGroupID"), params={"securityGroupIdRef": {"name": other}})
        for name, other in (("circle-a", "circle-b"), ("circle-b", "circle-a"))
    ]


@scenario({"libs-local": "permission", "libs": "target-not-ready"})
def a_virtual_repository_whose_member_cannot_be_made():
    missing = b.erring(
        "create failed: failed to create the resource: [{0 400 Repository libs-local does not exist  []}]"
    )
    refused = b.erring(
        "create failed: failed to create the resource: [{0 403 Forbidden: Insufficient permissions  []}]"
    )
    return [
        b.managed(
            f"VirtualGenericRepository.{REPOSITORIES}",
            "libs",
            missing,
            params={"repositories": ["libs-local"]},
        ),
        b.managed(f"LocalGenericRepository.{REPOSITORIES}", "libs-local", refused),
    ]


@scenario({"homeless": "dependency"})
def a_prerequisite_that_looks_green_and_is_gone():
    error = b.aws_error("InvalidVpcID.NotFound", "The vpc ID 'vpc-0dead' does not exist", phase="create")
    vpc = b.managed(b.VPC, "vanished", b.ready(), annotations={EXTERNAL_NAME: "vpc-0dead"})
    return [
        b.managed(b.SUBNET, "homeless", b.erring(error), params={"vpcId": "vpc-0dead"}),
        vpc,
        b.provider_config(),
    ]


def remote_key_missing(secret, key):
    return b.event(
        secret, "UpdateFailed", f"error processing spec.data[0] (key: {key}), err: Secret does not exist"
    )


@scenario({"sso-profile": "dependency"}, says=["/profiles/sso"], blocks={"sso-request"})
def a_composed_external_secret_whose_remote_key_is_missing():
    secret = external_secret("sso-profile", key="/profiles/sso")
    parent = b.composite("StackRequest", "sso-request", b.unready(), [secret], namespace="payments")
    return [parent, secret, remote_key_missing(secret, "/profiles/sso")]


@scenario({"fed-credentials": "dependency", "starved": "credentials"})
def a_provider_config_whose_secret_is_never_written():
    secret = external_secret("fed-credentials", namespace=b.SYSTEM)
    error = 'connect failed: cannot get credentials secret: Secret "fed-credentials" not found'
    queue = b.managed(b.QUEUE, "starved", b.erring(error, 30), config="fed")
    return [
        queue,
        b.provider_config("fed", account=None),
        secret,
        remote_key_missing(secret, "/platform/token"),
    ]


@scenario({"vault": "credentials", "locked-credentials": "credentials"})
def a_secret_store_that_cannot_log_in():
    invalid = b.condition("Ready", False, "InvalidProviderConfig", "unable to create client")
    store = b.kube("external-secrets.io/v1", "ClusterSecretStore", "vault", [invalid])
    secret = external_secret("locked-credentials", store="vault", namespace=b.SYSTEM)
    cause = (
        'error processing spec.data[0] (key: /platform/token), err: ClusterSecretStore "vault" is not ready'
    )
    return [store, secret, b.event(secret, "UpdateFailed", cause), b.provider_config("locked", account=None)]


@scenario({"reasonless": "external-secret-not-synced"}, says=["/profiles/saml"])
def an_external_secret_whose_events_are_not_there():
    secret = external_secret("reasonless", key="/profiles/saml")
    return [b.composite("StackRequest", "saml-request", b.unready(), [secret], namespace="payments"), secret]


@scenario({"sealed": "credentials", "shut-out": "external-secret-not-synced"})
def a_failing_store_explains_an_external_secret_without_events():
    invalid = b.condition("Ready", False, "InvalidProviderConfig", "unable to create client")
    store = b.kube("external-secrets.io/v1", "ClusterSecretStore", "sealed", [invalid])
    secret = external_secret("shut-out", store="sealed")
    return [store, b.composite("StackRequest", "shut", b.unready(), [secret], namespace="payments"), secret]


@scenario({"pushed": "provider-bug"}, says=["2.6.0"])
def a_push_secret_with_the_empty_replica_regression():
    error = (
        "set secret failed: operation error Secrets Manager: ReplicateSecretToRegions, api error "
        "ValidationException: Value '[]' at 'addReplicaRegions' failed to satisfy constraint"
    )
    spec = {"secretStoreRefs": [{"name": "aws"}], "selector": {"secret": {"name": "token-out"}}}
    failed = [b.condition("Ready", False, "Errored", error)]
    push = b.kube(
        "external-secrets.io/v1alpha1", "PushSecret", "pushed", failed, spec=spec, namespace="payments"
    )
    writes = {"writeConnectionSecretToRef": {"name": "token-out"}}
    return [
        push,
        b.managed("AccessPolicyToken.cloud.grafana.m.crossplane.io", "pushed-token", b.ready(), spec=writes),
    ]
