"""What makes a forwarder send, what does not, and how much goes along."""

from datetime import timedelta

import orjson
import pytest

from crosscheck.diagnosis.context import collect_context
from crosscheck.diagnosis.diagnose import diagnose
from crosscheck.diagnosis.graph import Graph
from crosscheck.diagnosis.unhealthy import check_health, is_tied_to_crossplane
from crosscheck.model.resource import CREATE_FAILED, CREATE_PENDING, EXTERNAL_NAME
from tests.support import builders as b
from tests.support.scenarios.supporting import application, external_secret


def load_graph(*objects):
    return Graph.load(b.snapshot(objects))


def compute_digest(subject, *others, now=b.NOW):
    return check_health(b.view(subject), load_graph(subject, *others), now).digest


def make_failing(message, **rest):
    return b.managed(b.QUEUE, "jobs", b.erring(message), **rest)


@pytest.mark.parametrize(
    ("template", "one", "other"),
    [
        (
            "StatusCode: 403, RequestID: {}, api error",
            "abcdefab-abcd-abcd-abcd-abcdefabcdef",
            "0a1b2c3d-0000-5111",
        ),
        ("RequestID: {}, HostID: x", "QWERTYUIOPASDFGH", "8XZ1K2"),
        ("status code: 400, request id: {}", "a1", "b2"),
        ("assumed-role/crossplane/{} is not authorized", "1717171717", "1818181818"),
        ("read tcp {}: connection reset", "10.0.0.200:51234", "10.0.1.7:443"),
        ("token expired at {}", "2026-03-14T03:02:11.403Z", "2026-03-14T03:07:59.5Z"),
        ("Trace ID: {} Timestamp", "f00d", "beef"),
        ("timed out after {}", "30.002s", "29.9s"),
    ],
)
def test_what_moves_by_itself_keeps_the_digest(template, one, other):
    assert compute_digest(make_failing(template.format(one))) == compute_digest(
        make_failing(template.format(other))
    )


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("StatusCode: 401", "StatusCode: 403"),
        ("perform: ec2:CreateVpc", "perform: ec2:CreateTags"),
        ("s3:Get", "s4:Get"),
    ],
)
def test_another_error_changes_the_digest(one, other):
    assert compute_digest(make_failing(one)) != compute_digest(make_failing(other))


def test_retries_keep_the_digest():
    def retried(age, count):
        marks = {CREATE_PENDING: b.ago(age), CREATE_FAILED: b.ago(age)}
        queue = b.managed(b.QUEUE, "jobs", b.denied(age=age), annotations=marks)
        said = (b.denied()[0]["message"] for _ in range(count))
        return compute_digest(
            queue, *(b.event(queue, "CannotCreateExternalResource", text, count=count) for text in said)
        )

    assert retried(9, 0) == retried(5, 1) == retried(1, 9) is not None


def test_warnings_that_differ_only_in_their_request_id_are_one():
    queue = b.managed(b.QUEUE, "jobs", b.unready(5)[1:])
    warnings = [b.event(queue, "CannotCreateExternalResource", b.denied()[0]["message"]) for _ in range(3)]
    assert compute_digest(queue, *warnings) == compute_digest(queue, warnings[0]) is not None


@pytest.mark.parametrize(
    "changed",
    [
        [b.stuck(b.QUEUE, "jobs", attempt=8)],
        [b.stuck(b.QUEUE, "jobs", generation=2)],
        [b.stuck(b.QUEUE, "jobs", annotations={EXTERNAL_NAME: "jobs"})],
        [b.stuck(b.QUEUE, "jobs"), b.managed(b.QUEUE_V2, "jobs", b.ready())],
        [b.stuck(b.QUEUE, "jobs"), b.provider_config(account="444455556666")],
    ],
)
def test_what_a_safe_command_rests_on_changes_the_digest(changed):
    subject, *others = changed
    assert compute_digest(subject, b.provider_config(), *others) != compute_digest(
        b.stuck(b.QUEUE, "jobs"), b.provider_config()
    )


def test_a_parent_gets_its_own_finding_when_its_leaf_recovers_and_it_does_not():
    claim, composite, queue = map(b.view, b.claimed(b.managed(b.QUEUE, "jobs", b.denied())))
    graph = load_graph(claim.body, composite.body, queue.body)
    assert graph.track(composite, lambda: check_health(composite, graph, b.NOW)) == (None, None)

    recovered = b.view(b.claimed(b.managed(b.QUEUE, "jobs", b.ready(0)))[2])
    assert composite.key in graph.put(recovered)
    waiting = check_health(composite, graph, b.NOW)
    assert waiting == (None, b.NOW + timedelta(minutes=5))
    assert check_health(composite, graph, waiting.recheck_at).digest
    assert not check_health(claim, graph, waiting.recheck_at).digest


def test_a_dead_provider_says_how_many_it_blocks_in_a_small_message():
    provider = b.out_of_memory("provider-aws-sqs", b.QUEUE)
    graph = load_graph(*provider, *(b.managed(b.QUEUE, f"queue-{n}", b.ready()) for n in range(5000)))
    (pod,) = [resource for resource in graph if check_health(resource, graph, b.NOW).digest]
    objects = [member.body for member in (pod, *collect_context(pod, graph))]
    assert len(orjson.dumps(objects)) < 30_000
    (found,) = diagnose(b.snapshot(objects, subjects=[pod.key]), b.NOW)
    assert "blocks 5,000 resources" in found.summary
    assert found.details["blocked_resources"] == "5000"


def test_a_huge_tree_sends_only_the_way_up():
    leaves = [b.managed(b.QUEUE, f"queue-{n}", b.expired()) for n in range(300)]
    graph = load_graph(*b.claimed(*leaves), b.provider_config())
    context = collect_context(b.view(leaves[7]), graph)
    assert {member.kind for member in context} == {"OrderService", "XOrderService", "ProviderConfig"}


STORE = b.kube("external-secrets.io/v1", "ClusterSecretStore", "aws")
PASSWORD = {"passwordSecretRef": {"namespace": "payments", "name": "token", "key": "password"}}


@pytest.mark.parametrize(
    ("user", "is_tied"),
    [
        (b.managed(b.DATABASE, "orders", params=PASSWORD), True),
        (b.provider_config(spec={"credentials": {"secretRef": PASSWORD["passwordSecretRef"]}}), True),
        (b.composite("App", "shop", children=[external_secret("token")], namespace="payments"), True),
        (b.provider_config(account=None), False),
    ],
)
def test_an_external_secret_and_its_store_count_when_crossplane_uses_the_secret(user, is_tied):
    graph = load_graph(external_secret("token"), STORE, user)
    assert is_tied_to_crossplane(b.view(external_secret("token")), graph) is is_tied
    assert is_tied_to_crossplane(b.view(STORE), graph) is is_tied


@pytest.mark.parametrize(
    ("deployed", "is_tied"),
    [
        (b.managed(b.QUEUE, "jobs"), True),
        (b.claim("Cache", "hot"), True),
        (b.kube("apps/v1", "Deployment", "web"), False),
    ],
)
def test_an_application_counts_when_it_deploys_something_of_crossplanes(deployed, is_tied):
    shop = application("shop", "Healthy", deployed)
    assert is_tied_to_crossplane(b.view(shop), load_graph(shop, deployed)) is is_tied
