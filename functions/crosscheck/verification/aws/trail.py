"""Creates that CloudTrail saw. They can give a time or a lost id. Finding none proves nothing."""

import json
from datetime import datetime, timedelta
from typing import NamedTuple

from jmespath.exceptions import JMESPathTypeError

from crosscheck.model.resource import NEVER
from crosscheck.verification.aws.access import Reader
from crosscheck.verification.aws.actions import get_iam_prefix
from crosscheck.verification.aws.catalog import AwsKind
from crosscheck.verification.aws.expressions import evaluate
from crosscheck.verification.ownership import CLOCK_SKEW, is_during_attempt

SEARCH = ("cloudtrail", "LookupEvents")
MAX_PAGES = 10


class Creation(NamedTuple):
    name: str
    time: datetime
    request: str


def list_creations(reader: Reader, kind: AwsKind, attempt: datetime) -> list[Creation]:
    """The successful creates of this kind that the attempt may have made, nearest first."""
    if kind.trail is None or attempt == NEVER:
        return []
    # CloudTrail allows two calls a second. Whole hours let the creates of one restart share a call.
    start = (attempt - CLOCK_SKEW).replace(minute=0, second=0, microsecond=0)
    query = {
        "LookupAttributes": [{"AttributeKey": "EventName", "AttributeValue": kind.trail.event}],
        "StartTime": start,
        "EndTime": start + timedelta(hours=2) + CLOCK_SKEW,
    }
    source = f"{get_iam_prefix(kind.service)}.amazonaws.com"
    found = [
        creation
        for event in reader.read_pages(*SEARCH, query, MAX_PAGES).get("Events", [])
        if event.get("EventSource") == source and is_during_attempt(event["EventTime"], attempt)
        for creation in _parse_event(event["CloudTrailEvent"], event["EventTime"], kind.trail.id)
    ]
    return sorted(found, key=lambda creation: abs(creation.time - attempt))


def _parse_event(text: str, time: datetime, where: str) -> list[Creation]:
    event = json.loads(text)
    try:
        name = None if event.get("errorCode") else evaluate(where, event)
    except JMESPathTypeError:  # CloudTrail leaves out a reply that is too large
        return []
    return [Creation(name, time, json.dumps(event.get("requestParameters")))] if name else []
