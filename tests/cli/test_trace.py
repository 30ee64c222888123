import json

import pytest

from tests.support import broken_clusters
from tests.support import builders as b

QUEUES = [
    b.managed(b.QUEUE, "jobs", b.ready()),
    b.managed(b.QUEUE_V2, "jobs", b.ready(), namespace="a"),
    b.managed(b.QUEUE_V2, "jobs", b.ready(), namespace="b"),
]


def names(node):
    return [node["resource"]["name"], *(name for child in node["children"] for name in names(child))]


def causes(node):
    own = [node["resource"]["name"]] if node["rootCause"] else []
    return own + [name for child in node["children"] for name in causes(child)]


def test_the_tree_has_conditions_whole_messages_and_the_diagnosis_below(on):
    *_, database, _, _ = objects = broken_clusters.denied_database()
    run = on([*objects, *broken_clusters.stuck_queue()], "trace", "orderservice/orders")
    tree, diagnosis = run.out.split("●")
    assert [line for line in tree.splitlines() if line.startswith(("SYNCED", "True", "False"))] == [
        "SYNCED  READY   RESOURCE",
        "True    False   OrderService payments/orders  blocked",
        "True    False   └─ XOrderService orders-7xk2p  blocked",
        "False   False      ├─ Instance orders-db  ◀ root cause",
        "True    True       └─ SubnetGroup orders-subnets",
    ]
    message = "".join(database["status"]["conditions"][0]["message"].split())
    assert "".join(tree.replace("│", "").split()).count(message[-120:]) == 1
    assert message in "".join(tree.replace("│", "").split())
    assert "rds:CreateDBInstance" in diagnosis
    assert max(map(len, tree.splitlines())) <= 80


def test_a_cause_outside_the_composition_hangs_in_the_tree(on):
    leaves = [b.managed(b.QUEUE, name, b.expired()) for name in ("first", "second")]
    elsewhere = b.managed(b.QUEUE, "elsewhere", b.expired())
    report = on(
        [*b.claimed(*leaves), elsewhere, b.provider_config()], "trace", "claim/orders", "-o", "json"
    ).json
    assert names(report["tree"]) == ["orders", "orders-7xk2p", "first", "default", "second"]
    assert causes(report["tree"]) == ["default"]
    assert "elsewhere" not in json.dumps(report)


def test_a_healthy_provider_is_not_blamed_for_stuck_creates(on):
    objects = [
        *b.claimed(b.stuck(b.QUEUE, "a"), b.stuck(b.QUEUE, "b")),
        *b.package("provider-aws-sqs", b.QUEUE),
    ]
    assert causes(on(objects, "trace", "claim/orders", "-o", "json").json["tree"]) == ["a", "b"]


def test_a_warning_that_no_condition_repeats_is_shown(on):
    queue = b.managed(b.QUEUE, "jobs", b.denied())
    warning = b.event(queue, "CannotUpdateManagedResource", "the object is too large", count=7)
    shown = " ".join(on([queue, warning], "trace", "queue/jobs").out.replace("│", "").split())
    assert "Warning CannotUpdateManagedResource (7x): the object is too large" in shown


def test_a_child_that_the_dump_lacks_is_named(on):
    claim, composite, database, *_ = broken_clusters.denied_database()
    assert (
        "Not seen: SubnetGroup orders-subnets"
        in on([claim, composite, database], "trace", "claim/orders").out
    )


def test_a_part_names_its_whole(on):
    run = on(broken_clusters.denied_database(), "trace", "instance/orders-db")
    assert "Instance orders-db, part of OrderService payments/orders" in run.prose


def test_owners_that_own_each_other_end(on):
    inner = b.composite("XA", "a", b.unready())
    outer = b.composite("XB", "b", b.unready(), [inner])
    b.owned_by(inner, outer)
    assert names(on([inner, outer], "trace", "xa/a", "-o", "json").json["tree"]) == ["a", "b"]


@pytest.mark.parametrize("output", ["html", "markdown"])
def test_a_page_has_the_whole_tree_of_a_healthy_claim(on, output):
    assert "assets" in on(broken_clusters.healthy(), "trace", "claim/shop", "-o", output).out


@pytest.mark.parametrize(
    "words",
    [
        "Policy/reader",
        "policies/reader",
        "policy reader",
        "policy.iam/reader",
        "policies.iam.aws.upbound.io/reader",
        "Policy.v1beta1.iam.aws.upbound.io/reader",
        "managed/reader",
        "policy/reader -n any",
    ],
)
def test_kinds_are_named_as_for_kubectl(on, words):
    objects = [b.managed("Policy.iam.aws.upbound.io", "reader", b.ready()), *QUEUES]
    assert on(objects, "trace", *words.split(), "-o", "json").json["tree"]["resource"]["kind"] == "Policy"


def test_an_xrd_in_the_dump_gives_short_names(on):
    spec = {"group": "platform.example.org", "claimNames": {"kind": "OrderService", "shortNames": ["osvc"]}}
    xrd = b.kube("apiextensions.crossplane.io/v1", "CompositeResourceDefinition", "xorders", spec=spec)
    assert on([*broken_clusters.healthy(), xrd], "trace", "osvc/shop").status == 0


def test_an_ambiguous_name_lists_choices_that_each_work(on):
    run = on(QUEUES, "trace", "queue/jobs")
    choices = run.err.partition("these: ")[2].removesuffix(".\n").split(", ")
    assert run.status == 2
    chosen = [
        on(QUEUES, "trace", *choice.split(), "-o", "json").json["tree"]["resource"] for choice in choices
    ]
    assert [ref["namespace"] for ref in chosen] == ["a", "b", None]


@pytest.mark.parametrize("words", ["claim/order", "claim/orders -n other", "bucket/orders"])
def test_a_near_miss_gets_a_suggestion(on, words):
    run = on(broken_clusters.denied_database(), "trace", *words.split())
    assert run.status == 2
    assert run.err.endswith("Did you mean orderservice.platform.example.org/orders -n payments?\n")


def test_a_kind_alone_is_a_usage_error(crosscheck):
    run = crosscheck("trace", "queue")
    assert (run.status, "a kind and a name" in run.err) == (2, True)


def test_a_green_tree_is_traced_to_its_dead_provider_however_many_others_that_has(on):
    others = [b.managed(b.QUEUE, f"a-{n}", b.ready()) for n in range(30)]
    tree = b.claimed(b.managed(b.QUEUE, "z-last", b.ready()), conditions=b.ready())
    run = on([*b.out_of_memory("provider-aws-sqs", b.QUEUE), *others, *tree], "trace", "claim/orders")
    assert "Queue z-last blocked" in run.prose
    assert "root cause" in run.prose
    assert "OOMKilled" in run.prose


def test_a_file_is_not_taken_for_a_forgotten_name(crosscheck):
    run = crosscheck("trace", "queue", "dumps/prod.json")
    assert (run.status, "Give a kind and a name" in run.err) == (2, True)
