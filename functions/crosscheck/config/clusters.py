"""What the operator says about a cluster."""

import re

from pydantic import field_validator

from crosscheck.model.base import Typed

_ROLE = re.compile(r"arn:aws[a-z-]*:iam::\d{12}:role/[\w+=,.@/-]+|(?:AROA|AIDA)[A-Z0-9]{12,}")


class Cluster(Typed):
    """One entry of the `clusters` section.

    Attributes:
        context: The kubeconfig context for suggested commands, where it is not the cluster's name.
        role: The only IAM role that may send under this cluster's name: its ARN, or its unique
            id. For an access key, the unique id of its IAM user.
    """

    context: str | None = None
    role: str | None = None

    @field_validator("role")
    @classmethod
    def _check_role(cls, role: str | None) -> str | None:
        if role is not None and not _ROLE.fullmatch(role):
            raise ValueError(
                "must be an IAM role's ARN, or the unique id of a role (AROA...) or user (AIDA...)"
            )
        return role
