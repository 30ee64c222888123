"""A bad payload for the invoke function gets an error that names the fault."""

import pytest

from crosscheck.config import Config
from crosscheck.model.base import CrosscheckError
from crosscheck.service import on_demand
from tests.support import builders as b


def answered(payload):
    return on_demand.answer(on_demand.parse_request(payload), None, None, Config())


@pytest.mark.parametrize(
    ("payload", "words"),
    [
        ({}, '"action" must be analyze, findings'),
        (None, '"action" must be'),
        ("analyze", '"action" must be'),
        ({"action": "analyse"}, '"action" must be'),
        ({"action": "show"}, "id: Field required"),
        ({"action": "show", "id": "x", "version": 2}, "version: Input should be 1"),
        ({"action": "findings", "cluster": "prod-eu"}, "cluster: Extra inputs are not permitted"),
        ({"action": "findings", "severities": ["fatal"]}, "'critical', 'warning' or 'info'"),
        ({"action": "findings", "since": "2026-01-01T00:00:00"}, "since: Input should have timezone"),
        ({"action": "analyze"}, "dump: Field required"),
        ({"action": "analyze", "dump": {"password": "hunter2"}}, "holds no Kubernetes objects"),
        ({"action": "analyze", "dump": None}, "holds no Kubernetes objects"),
    ],
)
def test_the_error_names_the_fault_and_repeats_no_value(payload, words):
    with pytest.raises(CrosscheckError) as refusal:
        answered(payload)
    assert words in str(refusal.value)
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    "wrap", [lambda obj: obj, lambda obj: [obj], lambda obj: {"action": "analyze", "dump": obj}]
)
def test_an_object_may_come_alone_in_a_list_or_wrapped(wrap):
    [finding] = answered(wrap(b.managed(b.DATABASE, "orders", b.denied())))["findings"]
    assert finding["category"] == "permission"


def test_an_answer_that_lambda_would_drop_is_refused_with_a_reason(monkeypatch):
    monkeypatch.setattr(on_demand, "MAX_REPLY", 500)
    with pytest.raises(CrosscheckError, match="Ask for less"):
        answered(b.managed(b.DATABASE, "orders", b.denied()))
