"""Broken clusters for the terminal's tests and screenshots."""

from tests.support import builders as b


def listed(objects):
    return {"apiVersion": "v1", "items": objects, "kind": "List", "metadata": {"resourceVersion": ""}}


def denied_database():
    """`[claim, composite, database, subnets, event]`."""
    database = b.managed(b.DATABASE, "orders-db", b.denied(age=42))
    subnets = b.managed("SubnetGroup.rds.aws.upbound.io", "orders-subnets", b.ready())
    error = database["status"]["conditions"][0]["message"].removeprefix("create failed: ")
    return [*b.claimed(database, subnets), b.event(database, "CannotCreateExternalResource", error)]


def storm(size=800):
    """One expired credential under many resources."""
    kinds = [b.QUEUE_V2] * 5 + ["Bucket.s3.aws.m.upbound.io"] * 3 + ["Topic.sns.aws.m.upbound.io"] * 2
    config = b.provider_config("aws-prod", account=None, group="aws.m.upbound.io")
    return [config] + [
        b.managed(kinds[n % 10], f"app-{n:03}", b.expired(28), config="aws-prod", namespace=f"team-{n % 14}")
        for n in range(size)
    ]


def stuck_queue(name="invoices", **fields):
    queue = b.stuck(b.QUEUE, f"{name}-jobs", params={"name": f"{name}-jobs"}, **fields)
    return b.claimed(queue, kind="Worker", name=name)


def bad_night():
    return [*storm(), *denied_database(), *stuck_queue(), b.provider_config()]


def healthy():
    return b.claimed(b.managed(b.BUCKET, "assets", b.ready()), name="shop", conditions=b.ready())
