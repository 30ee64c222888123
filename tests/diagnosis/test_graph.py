"""The graph's links, and that its indexes keep up with any run of changes."""

from hypothesis import given
from hypothesis import strategies as st

from crosscheck.diagnosis.graph import Graph, GraphIndex
from crosscheck.model.roles import Role
from tests.support import builders as b


def load_graph(*objects):
    return Graph.load(b.snapshot(objects))


def list_names(resources):
    return [resource.name for resource in resources]


def test_a_tree_is_linked_by_owners_alone_or_by_references_alone():
    for cut in ("owners", "references"):
        claim, composite, queue = b.claimed(b.managed(b.QUEUE, "jobs"))
        if cut == "owners":
            del queue["metadata"]["ownerReferences"], composite["spec"]["claimRef"]
        else:
            del composite["spec"]["resourceRefs"], claim["spec"]["resourceRef"]
        graph = load_graph(queue, claim, composite)
        assert list_names(graph.list_ancestors(b.view(queue))) == ["orders-7xk2p", "orders"]
        assert list_names(graph.list_children(b.view(claim))) == ["orders-7xk2p"]
        assert list_names(graph.list_children(b.view(composite))) == ["jobs"]


def test_a_pod_belongs_to_its_revision_and_package():
    package, revision, pod = b.out_of_memory("provider-aws-sqs")
    graph = load_graph(package, revision, pod)
    assert [above.kind for above in graph.list_ancestors(b.view(pod))] == ["ProviderRevision", "Provider"]
    assert list_names(graph.list_children(b.view(revision))) == [pod["metadata"]["name"]]


def test_events_come_newest_first():
    queue = b.managed(b.QUEUE, "jobs")
    graph = load_graph(queue, *(b.event(queue, "Reason", f"{age} ago", last=age) for age in (5, 1, 9)))
    assert [event.body["message"] for event in graph.list_events(b.view(queue))] == [
        "1 ago",
        "5 ago",
        "9 ago",
    ]


BY_LABEL = GraphIndex((Role.MANAGED,), lambda resource: resource.labels)
CHANGES = st.lists(
    st.tuples(st.sampled_from("abc"), st.none() | st.sets(st.sampled_from("xyz"))), max_size=12
)


@given(before=CHANGES, after=CHANGES)
def test_an_index_is_right_whenever_it_was_first_asked(before, after):
    graph = Graph()
    for changes in (before, after):
        for name, labels in changes:
            queue = b.view(b.managed(b.QUEUE, name, labels=dict.fromkeys(labels or (), "")))
            graph.drop(queue.key) if labels is None else graph.put(queue)
        for label in "xyz":
            assert set(graph.find(BY_LABEL, label)) == {queue.key for queue in graph if label in queue.labels}
