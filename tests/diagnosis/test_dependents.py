"""After any change, the graph names every object whose evaluation differs. One too few is a silent miss."""

import copy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crosscheck.diagnosis import detectors
from crosscheck.diagnosis.detection import Detection
from crosscheck.diagnosis.diagnose import diagnose
from crosscheck.diagnosis.graph import Graph, GraphIndex
from crosscheck.diagnosis.unhealthy import check_health, is_tied_to_crossplane
from crosscheck.model.resource import Resource
from crosscheck.model.roles import Role
from tests.support import builders as b
from tests.support.scenarios import SCENARIOS
from tests.support.scenarios.supporting import external_secret


class Follower:
    """Evaluates only what the graph names, as the forwarder does."""

    def __init__(self, snapshot):
        self.graph, self.results = Graph.load(snapshot), {}
        self.update(resource.key for resource in self.graph)

    def evaluate(self, resource):
        return is_tied_to_crossplane(resource, self.graph), check_health(resource, self.graph, b.NOW)

    def update(self, keys):
        for resource in self.graph.select(keys):
            self.results[resource.key] = self.graph.track(resource, lambda r=resource: self.evaluate(r))

    def apply(self, key, state):
        self.results.pop(key, None)
        named = {key, *(self.graph.put(state) if state else self.graph.drop(key))}
        self.update(named)
        assert self.results == {resource.key: self.evaluate(resource) for resource in self.graph}, key
        return named

    def diagnose(self):
        objects = [resource.body for resource in self.graph]
        snapshot = b.snapshot(objects, subjects=list(self.results), complete=sorted(self.graph.complete))
        return {f.resource.key: (f.rule, f.category, f.severity) for f in diagnose(snapshot, b.NOW)}


def edit(resource, status=(), **metadata):
    body = copy.deepcopy(resource.body)
    body["metadata"] = {key: value for key, value in (body["metadata"] | metadata).items() if value}
    body["status"].update(status)
    return Resource(body)


CHANGES = {
    "goes": lambda _: None,
    "returns": lambda r: r,
    "heals": lambda r: edit(r, {"conditions": b.ready(), "containerStatuses": []}, deletionTimestamp=None),
    "relapses": lambda r: r,
    "fails": lambda r: edit(r, {"conditions": b.expired()}),
    "stalls": lambda r: edit(r, {"conditions": b.unready(200)}),
    "terminates": lambda r: edit(r, deletionTimestamp=b.ago(200)),
    "is disowned": lambda r: edit(r, ownerReferences=None, labels=None, annotations=None),
}


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda scenario: scenario.name)
def test_every_object_whose_finding_or_digest_changes_is_named(scenario):
    follower = Follower(scenario.snapshot())
    after = follower.diagnose()
    for resource in list(follower.graph):
        for change in ("goes", "returns", "heals", "relapses"):
            named = follower.apply(resource.key, CHANGES[change](resource))
            before, after = after, follower.diagnose()
            assert {key for key, _ in before.items() ^ after.items()} <= named, (resource, change)


@settings(max_examples=200)
@given(
    st.lists(st.sampled_from(SCENARIOS), min_size=1, max_size=2),
    st.lists(st.tuples(st.integers(0, 1000), st.sampled_from(list(CHANGES))), min_size=1, max_size=12),
)
def test_no_run_of_changes_leaves_a_stale_result(scenarios, changes):
    objects = [obj for scenario in scenarios for obj in scenario.objects()]
    follower = Follower(b.snapshot(objects, complete=scenarios[0].snapshot().complete))
    resources = list(follower.graph)
    for position, change in changes:
        resource = resources[position % len(resources)]
        follower.apply(resource.key, CHANGES[change](resource))


BY_NAME = GraphIndex((Role.OTHER,), lambda resource: [resource.name])


@pytest.mark.parametrize(
    "read",
    [
        lambda graph: graph.get("ConfigMap//freeze"),
        lambda graph: graph.select(["ConfigMap//freeze"]),
        lambda graph: graph.find(BY_NAME, "freeze"),
        lambda graph: graph.list_terms(BY_NAME),
        lambda graph: graph.list_keys(Role.OTHER),
        lambda graph: [resource for resource in graph if resource.name == "freeze"],
    ],
)
def test_a_new_detector_declares_nothing_however_it_reads(read, monkeypatch):
    def detect_freeze(_, graph):
        return [Detection("paused")] if read(graph) else []

    monkeypatch.setitem(detectors.DETECTORS, Role.MANAGED, (detect_freeze,))
    queue, freeze = b.managed(b.QUEUE, "jobs", b.unready(1)), b.view(b.kube("v1", "ConfigMap", "freeze"))
    follower = Follower(b.snapshot([queue]))
    for state in (freeze, None):
        follower.apply(freeze.key, state)
        _, health = follower.results[b.view(queue).key]
        assert bool(health.digest) is bool(state)


def test_an_external_secret_is_named_when_crossplane_starts_to_use_its_secret():
    secret = external_secret("token")
    credentials = {"secretRef": {"namespace": "payments", "name": "token", "key": "password"}}
    config = b.view(b.provider_config(spec={"credentials": credentials}))
    assert b.view(secret).key in Follower(b.snapshot([secret])).apply(config.key, config)


def test_unrelated_and_recovered_objects_are_not_named():
    one, other = (b.view(b.managed(b.QUEUE, name, b.expired())) for name in ("one", "other"))
    config = b.view(b.provider_config())
    follower = Follower(b.snapshot([one.body, other.body]))
    assert follower.apply(config.key, config) == {config.key, one.key, other.key}
    assert follower.apply(one.key, CHANGES["heals"](one)) == {one.key}
    assert follower.apply(other.key, None) == {other.key}
    assert follower.apply(config.key, None) == {config.key}


def test_asking_about_an_absence_that_no_forwarder_reports_is_refused():
    with pytest.raises(ValueError, match="ABSENCE_KINDS"):
        Graph().is_complete("ConfigMap")
