"""Providers and functions that do not run, and what they take down with them."""

from tests.support import builders as b
from tests.support.scenarios.scenario import scenario
from tests.support.scenarios.supporting import composition, runtime_config


def crashing(name, words="", *, restarts=14, age=700, **rest):
    pod = b.package_pod(
        name, b.waiting("CrashLoopBackOff"), b.terminated(message=words), restarts=restarts, age=age, **rest
    )
    backing_off = b.event(
        pod, "BackOff", "Back-off restarting failed container package-runtime", first=min(age, 15)
    )
    return [*b.package(name, healthy=False, age=age), pod, backing_off]


@scenario(
    {
        "provider-aws-ecr": "pod-out-of-memory",
        "image-new": "provider-down",
        "image-old": "deletion-provider-down",
    },
    says=["memory", "3 resources"],
    blocks={
        "provider-aws-ecr",
        "provider-aws-ecr-5f1c0de9a7b3",
        "image-new",
        "image-old",
        "image-green",
        "images",
        "images-7xk2p",
    },
)
def a_provider_out_of_memory_and_its_frozen_resources():
    kind = "Repository.ecr.aws.upbound.io"
    return [
        *b.out_of_memory("provider-aws-ecr", kind),
        b.managed(kind, "image-new", finalizers=[]),
        b.managed(kind, "image-old", b.ready(), deleting=60),
        *b.claimed(b.managed(kind, "image-green", b.ready()), name="images", conditions=b.ready()),
    ]


@scenario({"provider-gasping": "pod-out-of-memory"})
def a_provider_that_is_ready_between_two_kills():
    pod = b.package_pod("provider-gasping", b.running(2), b.terminated("OOMKilled", 137, age=3), restarts=4)
    return [*b.package("provider-gasping"), pod]


@scenario({"provider-aws-efs": "package-has-no-pods"}, says=["1 resource"], rests_on_absence=True)
def a_healthy_looking_provider_with_no_pods():
    kind = "FileSystem.efs.aws.upbound.io"
    return [*b.package("provider-aws-efs", kind), b.managed(kind, "evergreen", b.ready())]


@scenario({"provider-helm": "package", "chart": "provider-down"}, uninstalled=True)
def a_provider_that_will_not_unpack_and_is_known_by_its_name():
    error = "cannot unpack package: failed to fetch package digest from remote: MANIFEST_UNKNOWN"
    failed = [b.condition("Installed", False, "UnpackingPackage", error)]
    spec = {"package": "registry.example.org/provider-helm:v9"}
    return [
        b.kube("pkg.crossplane.io/v1", "Provider", "provider-helm", failed, spec=spec),
        b.managed("Release.helm.crossplane.io", "chart"),
    ]


@scenario({"unserved": "provider-missing"}, uninstalled=True, rests_on_absence=True)
def a_resource_that_no_provider_serves():
    return [b.managed("Record.dns.absent.upbound.io", "unserved", finalizers=[])]


@scenario({"provider-clash-5f1c0de9a7b3": "package"}, blocks={"provider-clash"})
def a_revision_that_says_why_its_package_is_unhealthy():
    package, revision = b.package("provider-clash", healthy=False)
    package["status"]["conditions"][1].pop("message")
    error = "cannot establish control of object: buckets.s3.aws.upbound.io is already controlled by another"
    revision["status"]["conditions"] = [b.condition("Healthy", False, "UnhealthyPackageRevision", error)]
    return [
        package,
        revision,
        b.event(package, "InstallPackageRevision", "current package revision is unhealthy"),
    ]


@scenario({"function-kcl": "pod-out-of-memory", "by-name": "runtime", "by-step": "runtime"})
def a_dead_function_and_the_composites_that_call_it():
    step = 'cannot compose resources: cannot run Composition pipeline step "render": '
    down = "rpc error: code = Unavailable desc = connection refused"
    return [
        *b.out_of_memory("function-kcl"),
        composition("rendered", "XPage", render="function-kcl"),
        b.composite("XPage", "by-name", b.erring(f'{step}cannot run Function "function-kcl": {down}', 30)),
        b.composite("XPage", "by-step", b.erring(step + down), composition="rendered"),
    ]


@scenario({"provider-panics": "pod-crash-loop"}, says=["--previous", "--poll"])
def a_crash_loop():
    return crashing("provider-panics", args=["--poll=1m"])


@scenario({"provider-flagged": "pod-bad-flag"}, says=["--turbo"])
def a_bad_flag_on_a_first_start():
    return crashing(
        "provider-flagged", "provider: error: unknown long flag '--turbo', try --help", restarts=2, age=2
    )


@scenario({"provider-barred": "pod-lacks-rbac"}, says=["list providerconfigs"])
def a_provider_without_its_rbac():
    return crashing(
        "provider-barred",
        'User "system:serviceaccount:x:y" cannot list resource "providerconfigs" in API group',
    )


@scenario({"provider-artifactory": "pod-first-start"}, info=True)
def the_harmless_restarts_of_a_first_start():
    return crashing(
        "provider-artifactory", 'no matches for kind "ProviderConfig" in version', restarts=6, age=4
    )


@scenario({"provider-never-settles": "pod-crash-loop"})
def first_start_restarts_that_never_end():
    return crashing("provider-never-settles", 'no matches for kind "ProviderConfig" in version', age=40)


@scenario({"provider-private": "pod-cannot-pull"}, says=["imagePullSecrets"])
def an_image_that_cannot_be_pulled():
    pod = b.package_pod("provider-private", b.waiting("ImagePullBackOff", "Back-off pulling image"))
    return [*b.package("provider-private", healthy=False), pod]


@scenario({"provider-unmounted": "pod-cannot-start"}, says=["proxy-settings"])
def a_container_that_cannot_be_created():
    pod = b.package_pod(
        "provider-unmounted", b.waiting("CreateContainerConfigError", 'secret "proxy-settings" not found')
    )
    return [*b.package("provider-unmounted", healthy=False), pod]


@scenario({"provider-homeless": "pod-unschedulable"}, says=["nodes are available"])
def a_pod_that_no_node_takes():
    pod = b.package_pod("provider-homeless")
    pending = b.condition(
        "PodScheduled", False, "Unschedulable", "0/3 nodes are available: 3 Insufficient memory.", 20
    )
    pod["status"] = {"phase": "Pending", "conditions": [pending]}
    return [*b.package("provider-homeless", healthy=False), pod]


@scenario({"provider-dozing": "pod-not-ready"})
def a_pod_that_never_starts():
    return [
        *b.package("provider-dozing", healthy=False),
        b.package_pod("provider-dozing", b.waiting("ContainerCreating")),
    ]


@scenario(
    {"misnamed": "runtime-config-container-misnamed"}, says=["package-runtime"], blocks={"provider-tuned"}
)
def a_runtime_config_for_a_container_that_does_not_exist():
    package = b.package("provider-tuned", spec={"runtimeConfigRef": {"name": "misnamed"}})
    return [
        runtime_config("misnamed", {"name": "provider", "args": ["--debug"]}),
        *package,
        b.package_pod("provider-tuned"),
    ]


@scenario({"selectorless": "runtime-config-without-selector"})
def a_runtime_config_without_a_selector():
    return [runtime_config("selectorless", {"name": "package-runtime"}, selector=False)]


@scenario({"provider-mistyped": "runtime-config-ref-dangling"}, says=["big-memory does"])
def a_typo_in_the_runtime_config_ref():
    package = b.package("provider-mistyped", spec={"runtimeConfigRef": {"name": "big-memroy"}})
    return [
        runtime_config("big-memory", {"name": "package-runtime"}),
        *package,
        b.package_pod("provider-mistyped"),
    ]


@scenario({"provider-mute": "package-stalled"})
def a_package_that_never_gets_a_revision():
    return [
        b.kube("pkg.crossplane.io/v1", "Provider", "provider-mute", spec={"package": "example.org/mute:v1"})
    ]


@scenario({"function-lone": "pod-out-of-memory"}, blocks={"function-lone"})
def a_package_and_its_pod_without_the_revision():
    package, _, pod = b.out_of_memory("function-lone")
    return [package, pod]


@scenario(
    {"crossplane-6b8f": "pod-out-of-memory", "unheard": "crossplane-down", "edited": "crossplane-down"},
    alone=True,
)
def crossplane_itself_out_of_memory():
    *_, pod = b.out_of_memory("crossplane-6b8f")
    pod["metadata"]["labels"] = {"app": "crossplane"}
    edited = b.edited(b.composite("XQueue", "edited", b.ready()), age=45)
    return [pod, b.claim("Database", "unheard", finalizers=[]), edited]


@scenario(dict.fromkeys(["unseen-a", "unseen-b"], "edit-not-reconciled"), says=["hangs"])
def a_provider_that_is_ready_but_hangs():
    ages = {"unseen-a": 90, "unseen-b": 45, "just-edited": 1}
    return [b.edited(b.managed(b.TOPIC, name, b.ready()), age) for name, age in ages.items()]


@scenario({"endless": "operation-never-ends"})
def an_update_that_has_been_running_for_hours():
    return [
        b.managed(b.QUEUE, name, [*b.ready(), b.condition("AsyncOperation", False, "Ongoing", age=age)])
        for name, age in (("endless", 150), ("busy", 50))
    ]
