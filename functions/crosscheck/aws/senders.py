"""Holds a cluster's name to the IAM role that the configuration gives it.

SQS says who sent a message by the role's unique id (`AROA...:session`), never by its ARN, so an ARN is
looked up. A role that is deleted and made again has a new id, so a mismatch is looked up afresh.

Once one name has a role, every name needs one. Otherwise any cluster could still send as the others, or
under names of its own making.
"""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

import boto3
from botocore.exceptions import ClientError

from crosscheck.config.clusters import Cluster
from crosscheck.model.base import CrosscheckError
from crosscheck.model.stored import CANARY_CLUSTER
from crosscheck.store.items import PROMPT


class Senders:
    def __init__(self, clusters: Mapping[str, Cluster]) -> None:
        self._roles = {name: cluster.role for name, cluster in clusters.items() if cluster.role}
        self._ids: dict[str, str] = {}

    def check(self, cluster: str, sender_id: str) -> None:
        """Raises CrosscheckError unless this sender may speak for the cluster."""
        if not self._roles or cluster == CANARY_CLUSTER:
            return
        if (role := self._roles.get(cluster)) is None:
            raise CrosscheckError(
                f"Other clusters have a role in crosscheck.yaml, so {cluster} needs one too."
            )
        sender = sender_id.partition(":")[0]
        if self._ids.get(role) != sender:
            self._ids[role] = self._fetch_id(role) if role.startswith("arn:") else role
        if self._ids[role] != sender:
            raise CrosscheckError(f"Only {role} may send as {cluster}, and {sender} is not that role.")

    def _fetch_id(self, arn: str) -> str:
        try:
            role = self._iam.get_role(RoleName=arn.rpartition("/")[2])["Role"]
        except ClientError as error:
            if error.response["Error"]["Code"] != "NoSuchEntity":
                raise
            role = {}
        if role.get("Arn") != arn:  # a namesake in this account is another role
            raise CrosscheckError(f"{arn} is not a role in this account. Configure its unique id instead.")
        return str(role["RoleId"])

    @cached_property
    def _iam(self) -> Any:
        return boto3.client("iam", config=PROMPT)
