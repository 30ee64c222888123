"""Green conditions over something wrong: update loops, Argo CD, and JFrog's silent known issues."""

from crosscheck.model.resource import EXTERNAL_NAME
from tests.support import builders as b
from tests.support.scenarios.scenario import scenario
from tests.support.scenarios.supporting import application

ARTIFACTORY = "artifactory.m.crossplane.io"
ARGO_LABEL = {"app.kubernetes.io/instance": "shop"}


def looping(resource, count=30, first=30, last=1):
    message = "Successfully requested update of external resource"
    return [
        resource,
        b.event(
            resource, "UpdatedExternalResource", message, normal=True, count=count, first=first, last=last
        ),
    ]


@scenario({"restless": "update-loop"}, says=["delaySeconds"])
def an_update_at_each_ten_minute_poll():
    queue = b.managed(b.QUEUE, "restless", b.ready(), params={"delaySeconds": 5}, seen={"delaySeconds": 0})
    return looping(queue, count=7, first=68, last=8)


@scenario({"hook": "jfrog-update-loop"}, says=["eventTypes", "initProvider"])
def a_webhook_whose_event_types_jfrog_sorts():
    params, seen = {"eventTypes": ["moved", "copied"]}, {"eventTypes": ["copied", "moved"]}
    return looping(
        b.managed(f"ArtifactWebhook.webhook.{ARTIFACTORY}", "hook", b.ready(), params=params, seen=seen)
    )


@scenario(dict.fromkeys(["readers", "ada"], "two-owners"), says=["User payments/ada", "User.groups"])
def a_user_and_group_members_that_own_one_membership():
    user = b.managed(
        f"User.user.{ARTIFACTORY}", "ada", b.ready(), params={"groups": ["readers"]}, seen={"groups": []}
    )
    members = b.managed(
        "GroupMembers.platform.m.crossplane.io", "readers", b.ready(), params={"members": ["bob"]}
    )
    return [*looping(members, first=40), *looping(user)]


@scenario(dict.fromkeys(["admins", "grace"], "two-owners"), says=["User payments/grace"])
def a_membership_that_the_user_does_not_list():
    params, seen = {"groups": ["guests"]}, {"groups": ["guests", "admins"]}
    user = b.managed(f"User.user.{ARTIFACTORY}", "grace", b.ready(), params=params, seen=seen)
    members = b.managed("GroupMembers.platform.m.crossplane.io", "admins", b.ready())
    return [*looping(members, first=40), *looping(user)]


@scenario(dict.fromkeys(["twin-a", "twin-b"], "two-resources-one-object"), says=["twin-b"])
def two_resources_for_one_bucket():
    twins = [
        b.managed(b.BUCKET, name, b.ready(), annotations={EXTERNAL_NAME: "twins"})
        for name in ("twin-a", "twin-b")
    ]
    return [obj for twin in twins for obj in looping(twin)]


@scenario({"okta": "sso-enforced"}, says=["createOnly"], blocks={"okta"})
def enforced_sso_settings():
    settings = b.managed(
        "SsoSettings.oss.grafana.m.crossplane.io", "okta", b.ready(), params={"providerName": "saml"}
    )
    spec = {"sso": {"mode": "enforced"}}
    request = b.composite("StackRequest", "okta", b.ready(), [settings], namespace="payments", spec=spec)
    return [request, *looping(settings, count=3, first=50)]


def argo_settings(**data):
    settings = b.kube("v1", "ConfigMap", "argocd-cm", namespace="argocd")
    del settings["spec"]
    return settings | {"data": {f"application.{name}": value for name, value in data.items()}}


def written_by_argo(name):
    managers = [
        {
            "manager": manager,
            "operation": "Apply",
            "apiVersion": "sqs.aws.upbound.io/v1beta1",
            "fieldsType": "FieldsV1",
        }
        for manager in ("argocd-controller", "apiextensions.crossplane.io/composed/9f2c")
    ]
    queue = b.managed(b.QUEUE, name, b.ready(), labels=ARGO_LABEL, managedFields=managers)
    return [queue, b.composite("XQueue", f"{name}-parent", b.ready(), [queue])]


@scenario(dict.fromkeys(["fought-a", "fought-b"], "argo-tracks-by-label"), says=["resourceTrackingMethod"])
def argo_cd_that_tracks_by_label_by_default():
    return [*written_by_argo("fought-a"), *written_by_argo("fought-b"), argo_settings()]


@scenario()
def argo_cd_that_has_moved_to_annotations():
    settings = argo_settings(resourceTrackingMethod="annotation")
    return [*written_by_argo("at-peace"), application("at-peace", "Healthy"), settings]


@scenario({"pruner": "argo-tracks-by-label"})
def an_application_that_wants_to_prune_a_composed_resource():
    queue = b.managed(b.QUEUE, "stray", b.ready(), labels=ARGO_LABEL)
    parent = b.composite("XQueue", "stray-parent", b.ready(), [queue])
    return [queue, parent, application("pruner", "Healthy", queue, requiresPruning=True), argo_settings()]


@scenario({"claim-pruner": "argo-tracks-by-label"})
def an_application_that_wants_to_prune_the_composite_of_its_claim():
    label = "argocd.argoproj.io/instance"  # unlike the default label, a claim hands this one down
    claim, composite = b.claimed(name="handed-down", conditions=b.ready())
    composite["metadata"]["labels"] = {label: "shop"}
    pruner = application("claim-pruner", "Healthy", composite, requiresPruning=True)
    return [claim, composite, pruner, argo_settings(instanceLabelKey=label)]


@scenario({"vending": "argo-cannot-read-health"}, says=["resource.customizations", "StackRequest"])
def an_application_stuck_progressing_over_ready_resources():
    request = b.composite("StackRequest", "vended", b.ready(), namespace="payments")
    return [request, application("vending", "Progressing", request)]


@scenario()
def applications_that_progress_for_a_reason():
    young = b.composite("StackRequest", "young", b.unready(3), namespace="payments", age=3)
    old = b.composite("StackRequest", "old", b.ready(), namespace="payments")
    web = b.kube("apps/v1", "Deployment", "web", namespace="payments")
    return [
        young,
        old,
        application("new", "Progressing", young, old),
        application("rolling", "Progressing", old, web),
    ]


@scenario({"props": "jfrog-item-properties-hang"}, says=["jf rt set-props"])
def item_properties_that_never_complete():
    return [b.managed(f"ItemProperties.artifact.{ARTIFACTORY}", "props", b.unready())]


@scenario({"devs": "jfrog-group-members-ignored"}, says=["GroupMembers"])
def a_group_with_the_ignored_members_field():
    return [b.managed("Group.platform.m.crossplane.io", "devs", b.ready(), params={"members": ["ada"]})]


@scenario({"legacy-target": "jfrog-kind-deprecated"}, info=True, says=["Permission"])
def a_deprecated_jfrog_kind():
    return [b.managed(f"PermissionTarget.security.{ARTIFACTORY}", "legacy-target", b.ready())]


@scenario({"moved": "jfrog-assignment-unchanged"}, says=["recreate", "projectKey"])
def a_changed_assignment_that_has_no_effect():
    params, seen = {"projectKey": "new"}, {"projectKey": "old"}
    return [b.managed("Repository.project.m.crossplane.io", "moved", b.ready(), params=params, seen=seen)]
