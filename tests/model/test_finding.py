"""`Finding.lookup_request` was released as `inquiry`, and is stored under that name."""

from crosscheck import Finding
from crosscheck.diagnosis.diagnose import diagnose
from tests.support import builders as b


def test_the_lookup_request_answers_to_its_released_name():
    (finding,) = diagnose(b.snapshot([b.stuck(b.QUEUE, "jobs")]), b.NOW)
    fields = dict(finding)
    request = fields.pop("lookup_request")
    assert request is not None
    assert Finding(**fields, inquiry=request).inquiry == request
    assert finding.model_dump()["inquiry"] == request.model_dump()
    assert Finding.model_validate_json(finding.model_dump_json()) == finding
    assert finding.public().keys().isdisjoint({"inquiry", "lookupRequest", "lookup_request"})
