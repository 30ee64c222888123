"""The two ways in which a new detector could fail to run."""

import inspect
import pkgutil
from importlib import import_module

import pytest

from crosscheck.diagnosis import detectors
from crosscheck.diagnosis.graph import Graph
from crosscheck.diagnosis.states import is_in_scope
from tests.support.scenarios import SCENARIOS


def test_every_detector_is_registered():
    names = (module.name for module in pkgutil.iter_modules(detectors.__path__))
    written = {
        function
        for name in names
        for _, function in inspect.getmembers(import_module(f"{detectors.__name__}.{name}"))
        if inspect.isfunction(function) and function.__name__.startswith("detect_")
    }
    lists = (*detectors.DETECTORS.values(), detectors.FOR_EVENTS_ALONE, detectors.FOR_NAMESPACES)
    assert written == {detector for listed in lists for detector in listed}


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda scenario: scenario.name)
def test_no_detector_finds_anything_in_an_object_that_is_skipped(scenario):
    graph = Graph.load(scenario.snapshot())
    for resource in filter(is_in_scope, graph):
        if not (detectors.may_be_unhealthy(resource) or graph.find_event_keys(resource)):
            listed = detectors.choose_detectors(resource)
            assert [found for detector in listed for found in detector(resource, graph)] == [], resource
