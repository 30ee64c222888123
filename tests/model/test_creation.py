"""Where the predicates about an unknown create result agree, and where they must not."""

import pytest

from crosscheck.model import creation
from crosscheck.model.resource import CREATE_FAILED, CREATE_PENDING, CREATE_SUCCEEDED
from crosscheck.model.verification import Question
from tests.support import builders as b


@pytest.mark.parametrize(
    ("ages", "conditions", "incomplete", "unconfirmed", "unknown"),
    [
        ({}, [], False, False, False),
        ({CREATE_PENDING: 10}, [], True, True, True),
        ({CREATE_PENDING: 10, CREATE_SUCCEEDED: 10}, [], False, False, False),
        ({CREATE_PENDING: 10, CREATE_SUCCEEDED: 20}, [], True, True, True),
        ({CREATE_PENDING: 10, CREATE_SUCCEEDED: 20, CREATE_FAILED: 9}, [], False, False, False),
        ({CREATE_PENDING: 10}, b.ready(5), True, False, False),
        ({CREATE_PENDING: 10}, b.ready(60), True, True, True),
        ({}, b.erring(b.STUCK), False, False, True),
    ],
)
def test_each_predicate(ages, conditions, incomplete, unconfirmed, unknown):
    annotations = {name: b.ago(age) for name, age in ages.items()}
    queue = b.view(b.managed(b.QUEUE, "jobs", conditions, annotations=annotations))
    assert creation.is_external_create_incomplete(queue) is incomplete
    assert creation.is_create_unconfirmed(queue) is unconfirmed
    assert creation.is_create_result_unknown(queue) is unknown
    assert creation.is_create_in_doubt(queue, Question.DELETION) is incomplete
    assert creation.is_create_in_doubt(queue, Question.NAME_TAKEN)


def test_times_with_offsets_are_compared_as_times():
    annotations = {CREATE_PENDING: "2026-03-14T01:00:00-05:00", CREATE_SUCCEEDED: "2026-03-14T02:00:00Z"}
    assert creation.is_external_create_incomplete(b.view(b.managed(b.QUEUE, "jobs", annotations=annotations)))
