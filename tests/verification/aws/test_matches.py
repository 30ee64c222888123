"""The evidence about an object that was found, and how it departs from the spec."""

import json

import pytest

from crosscheck.model.redaction import REDACTED
from tests.support.builders import DATABASE, QUEUE
from tests.verification.aws import specimens
from tests.verification.aws.cloud import is_safe
from tests.verification.aws.specimens import make


def test_the_evidence_reads_like_the_mail(cloud):
    spec, _ = make(cloud, QUEUE)
    cloud.answers["sqs:GetQueueAttributes"] = {
        "Attributes": {"CreatedTimestamp": str(cloud.attempt.timestamp() + 2), "DelaySeconds": "5"}
    }
    assert cloud.look(cloud.stuck(QUEUE, spec | {"policy": REDACTED})).evidence == [
        "The queue exists and was created 2 s after the attempt began.",
        "Its crossplane-kind, -name and -providerconfig tags match.",
        "It matches the spec. Not compared: policy.",
    ]


def test_differences_are_named_and_what_was_redacted_is_not_compared(cloud):
    spec, _ = make(cloud, QUEUE, tags=cloud.tags(QUEUE) | {"team": "edge", "api-token": "canary"})
    tags = cloud.tags(QUEUE) | {"team": "core", "api-token": "another"}
    wanted = spec | {"delaySeconds": 90.0, "policy": specimens.READ, "tags": tags, "nameRef": {"name": "x"}}
    finding = cloud.advise(cloud.stuck(QUEUE, wanted | {"novelBlock": [{"size": 1}]}))
    assert finding.verification.differences == [
        "delaySeconds is 5 in AWS and 90 in the spec",
        "policy differs",
        "tags.team is edge in AWS and core in the spec",
    ]
    assert finding.verification.not_compared == ["novelBlock", "tags.api-token"]
    assert not is_safe(finding)
    assert "canary" not in finding.model_dump_json()


@pytest.mark.parametrize(
    ("service", "differs"), [(["ec2.amazonaws.com"], False), ("ecs.amazonaws.com", True)]
)
def test_policies_are_compared_as_json(cloud, service, differs):
    make(cloud, role := "Role.iam.aws.upbound.io")
    statement = {
        "Principal": {"Service": service},
        "Action": ["sts:AssumeRole"],
        "Effect": "Allow",
        "Sid": "",
    }
    trust = json.dumps({"Statement": statement, "Version": "2012-10-17"}, indent=4)
    assert bool(cloud.look(cloud.stuck(role, {"assumeRolePolicy": trust})).differences) == differs


@pytest.mark.parametrize(
    ("wanted", "differs"), [("16", False), ("16.4", False), ("1", True), ("16.40", True)]
)
def test_a_major_version_asks_for_any_minor(cloud, wanted, differs):
    database = {"DbiResourceId": "db-ABCDEFGHIJ", "EngineVersion": "16.4"}
    cloud.answers["rds:DescribeDBInstances"] = {"DBInstances": [database]}
    seen = cloud.look(cloud.stuck(DATABASE, {"identifier": "orders", "engineVersion": wanted}))
    assert bool(seen.differences) == differs
