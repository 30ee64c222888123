"""The IAM action behind an API operation. Mostly they share a name."""

_PREFIXES = {
    "efs": "elasticfilesystem",
    "elbv2": "elasticloadbalancing",
    "opensearch": "es",
    "resourcegroupstaggingapi": "tag",
}
_RENAMED = {"s3:ListBuckets": "s3:ListAllMyBuckets"}


def get_iam_prefix(service: str) -> str:
    """What IAM and CloudTrail call one of botocore's services."""
    return _PREFIXES.get(service, service)


def get_iam_action(service: str, operation: str) -> str:
    action = f"{get_iam_prefix(service)}:{operation}"
    return _RENAMED.get(action, action)
