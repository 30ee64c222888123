"""Whose an object is, and how it departs from the spec."""

import json
from datetime import timedelta

import pytest

from crosscheck.model.redaction import REDACTED
from crosscheck.model.resource import Resource
from crosscheck.model.trim import trim
from crosscheck.model.verification import Ownership
from crosscheck.verification.aws.ownership import judge
from tests.support import builders
from tests.support.builders import DATABASE, NOW, QUEUE
from tests.verification.aws import specimens
from tests.verification.aws.cloud import is_safe
from tests.verification.aws.specimens import make

OURS = builders.crossplane_tags(QUEUE, "jobs")


@pytest.mark.parametrize(
    ("tags", "seconds_after_attempt", "expected"),
    [
        (OURS, -60, Ownership.OURS),
        (OURS, 3600, Ownership.OURS),
        (OURS, -61, Ownership.LIKELY),  # during an earlier attempt
        (OURS, 3601, Ownership.UNKNOWN),
        (OURS, -86400, Ownership.UNKNOWN),  # before the resource
        (OURS, None, Ownership.LIKELY),
        (OURS | {"crossplane-name": "other"}, 2, Ownership.FOREIGN),
        (OURS | {"crossplane-providerconfig": "other"}, 2, Ownership.FOREIGN),
        (OURS | {"crossplane-namespace": "other"}, 2, Ownership.FOREIGN),
        ({"crossplane-name": "jobs"}, 2, Ownership.UNKNOWN),
        ({}, 2, Ownership.UNKNOWN),  # the call that tags it may never have come
        ({}, None, Ownership.UNKNOWN),
        ({}, -86400, Ownership.FOREIGN),
    ],
)
def test_ownership(tags, seconds_after_attempt, expected):
    resource = Resource(trim(builders.stuck(QUEUE, "jobs", attempt=10, age=120)))
    created = seconds_after_attempt and NOW + timedelta(minutes=-10, seconds=seconds_after_attempt)
    assert judge(resource, tags, created, creating=True).ownership is expected


def test_an_imported_object_is_not_foreign_for_being_old():
    resource = Resource(trim(builders.managed(QUEUE, "jobs")))
    assert judge(resource, {}, NOW - timedelta(days=99), creating=False).ownership is Ownership.UNKNOWN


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
