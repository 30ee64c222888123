"""One notice of each sort. Stuck creates get their steps from the real `advise`."""

from collections import Counter
from datetime import timedelta

from crosscheck.model.base import make_id
from crosscheck.model.finding import Finding, Step
from crosscheck.model.notice import Entry, Notice
from crosscheck.model.resource import Ref
from crosscheck.model.verification import LookupRequest, Verification
from crosscheck.remediation.advice import advise
from tests.support import builders as b

CLAIM = Ref(api_version=b.PLATFORM, kind="OrderService", name="orders", namespace="payments")
CONFIG = Ref(api_version="aws.upbound.io/v1beta1", kind="ProviderConfig", name="aws-prod")


def finding(resource, category, summary, *, minutes=9, severity="critical", **fields):
    return Finding(
        id=make_id(resource.key),
        incident=make_id(category),
        cluster="prod-eu",
        context="prod-eu",
        rule="sample",
        category=category,
        severity=severity,
        resource=resource,
        uid=resource.key,
        cause=category,
        summary=summary,
        since=b.NOW - timedelta(minutes=minutes),
        **fields,
    )


def stuck(name, outcome):
    queue = b.view(b.stuck(b.QUEUE_V2, name, attempt=9, params={"name": name}))
    seen = {
        "ours": {
            "state": "exists",
            "ownership": "ours",
            "external_name": f"https://sqs.{b.REGION}.amazonaws.com/{b.ACCOUNT}/{name}",
            "evidence": ["It exists, and was created 2 s after the attempt began.", "Its tags match."],
            "not_compared": ["policy"],
        },
        "absent": {"state": "absent", "evidence": ["AWS has no queue of this name."]},
        "foreign": {"state": "exists", "ownership": "foreign", "evidence": ["Its tags name another owner."]},
    }[outcome]
    found = finding(
        queue.ref,
        "create-unconfirmed",
        "Crossplane cannot tell whether its create succeeded.",
        affected=[CLAIM],
        team="payments",
        details={"provider": "provider-aws-sqs", "provider_restarted": b.ago(9)},
        lookup_request=LookupRequest(question="creation", resource=queue.body),
    )
    return advise(
        found, Verification(system="aws", checked_at=b.NOW, account=b.ACCOUNT, region=b.REGION, **seen)
    )


def expired(number):
    service, kind = ("ec2", "VPC") if number < 410 else ("iam", "Role") if number < 630 else ("s3", "Bucket")
    resource = Ref(
        api_version=f"{service}.aws.m.upbound.io/v1beta1",
        kind=kind,
        name=f"r{number}",
        namespace=f"n{number % 14}",
    )
    return finding(
        resource,
        "credentials",
        "AWS credentials expired for ProviderConfig aws-prod.",
        origin=CONFIG,
        details={"credentials_source": "Secret crossplane-system/aws-prod, key creds"},
        message="api error ExpiredToken: The security token included in the request is expired",
        steps=[
            Step(text="Renew the credentials wherever that Secret comes from."),
            Step(text="Watch one recover.", command="kubectl --context prod-eu -n n0 get vpc/r0 -w"),
        ],
    )


def entry(findings, news="opened", **fields):
    """As the table would make it of these findings."""
    namespaces = Counter(found.resource.namespace for found in findings if found.resource.namespace)
    blocked = list(dict.fromkeys(ref for found in findings for ref in found.affected))
    lead = findings[0]
    counted = {
        "incident": lead.incident,
        "news": news,
        "severity": lead.severity,
        "category": lead.category,
        "since": lead.since,
        "resolved_at": b.NOW if news == "resolved" else None,
        "findings": findings[:100],
        "count": len(findings),
        "groups": Counter(found.resource.group for found in findings),
        "namespaces": namespaces,
        "namespace_count": len(namespaces),
        "teams": sorted({found.team for found in findings} - {None}),
        "verdicts": Counter(found.verdict for found in findings if found.verdict),
        "blocked": blocked,
        "blocked_count": len(blocked),
    }
    return Entry(**counted | fields)


def notice(*entries, **fields):
    usual = {"id": "k3vq7m2xw5ta", "cluster": "prod-eu", "created_at": b.NOW}
    return Notice(entries=entries, **usual | {"remind_at": b.NOW + timedelta(days=1)} | fields)


def _samples():
    storm = [expired(number) for number in range(800)]
    outcomes = ["ours"] * 5 + ["absent"] * 2 + ["foreign"]
    forty = [stuck(f"jobs-{number}", outcomes[number % 8]) for number in range(40)]
    bucket = Ref(api_version="s3.aws.upbound.io/v1beta2", kind="Bucket", name="exports")
    leak = finding(
        bucket, "orphaned", "This Bucket was deleted in mid-create.", minutes=6000, severity="warning"
    )
    denied = finding(bucket, "permission", "AWS refused s3:PutBucketPolicy.", minutes=200, affected=[CLAIM])
    silent = finding(
        Ref(api_version="crosscheck/v1", kind="Cluster", name="prod-eu"),
        "pipeline",
        "The forwarder has gone silent. Its findings are stale, and new problems go unseen.",
        steps=[Step(text="If the cluster is gone for good, retire it.", command="crosscheck retire prod-eu")],
    )
    adopt = [stuck("orders-events", "ours")]
    return {
        "single": notice(entry(adopt)),
        "needs-a-person": notice(entry([stuck("orders-audit", "foreign")])),
        "storm": notice(entry(storm)),
        "forty-stuck": notice(entry(forty)),
        "leak": notice(entry([leak])),
        "digest": notice(
            *(entry(found, "first-sync") for found in ([leak], adopt, [denied], storm)), omitted=2
        ),
        "reminder": notice(entry([denied], "reminder")),
        "recovery": notice(entry(storm, "resolved")),
        "partial-recovery": notice(entry(storm, "resolved", still_failing=[denied])),
        "blind": notice(entry([silent])),
        "blind-recovery": notice(entry([silent], "resolved")),
        "overflow": notice(entry([denied], "worse"), entry(storm, "resolved"), overflow=True),
        "canary": notice(entry([silent], "canary"), cluster="crosscheck-canary"),
    }


SAMPLES = _samples()
