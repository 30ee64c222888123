"""The GCP kinds, as records. Paths and fields are those of each API's discovery document."""

import re
from typing import NamedTuple

from crosscheck.verification.rest.documents import DocumentSchema


class GcpKind(NamedTuple):
    """One kind.

    Attributes:
        service: The API's name in its host, as in `pubsub.googleapis.com`.
        path: Filled from the spec's fields, `project` and `name`.
    """

    service: str
    path: str
    schema: DocumentSchema

    @property
    def field_mask(self) -> str:
        """The fields that are read. The whole document of a GKE cluster can hold its client key."""
        schema = self.schema
        paths = (schema.required, schema.tags, schema.created, schema.status, *schema.compared.values())
        return ",".join(sorted({path.partition(".")[0] for path in paths if path}))

    @property
    def keys(self) -> tuple[str, ...]:
        return ("project", *re.findall(r"{(\w+)}", self.path))


def _map_to_same(*fields: str) -> dict[str, str]:
    return {field: field for field in fields}


_PROJECT = "/v1/projects/{project}"
_CLUSTERS = _PROJECT + "/locations/{location}/clusters"

BUCKET = GcpKind(
    "storage",
    "/storage/v1/b/{name}",
    DocumentSchema(compared=_map_to_same("location", "storageClass"), tags="labels", created="timeCreated"),
)
SERVICE_ACCOUNT = GcpKind(
    "iam",
    _PROJECT + "/serviceAccounts/{name}@{project}.iam.gserviceaccount.com",
    DocumentSchema(compared=_map_to_same("displayName", "disabled")),
)
KINDS = {
    "Bucket.storage": BUCKET,
    "Topic.pubsub": GcpKind(
        "pubsub",
        _PROJECT + "/topics/{name}",
        DocumentSchema(compared=_map_to_same("kmsKeyName"), tags="labels"),
    ),
    "Subscription.pubsub": GcpKind(
        "pubsub",
        _PROJECT + "/subscriptions/{name}",
        DocumentSchema(compared=_map_to_same("ackDeadlineSeconds", "enableMessageOrdering"), tags="labels"),
    ),
    "DatabaseInstance.sql": GcpKind(
        "sqladmin",
        _PROJECT + "/instances/{name}",
        DocumentSchema(
            compared=_map_to_same("region", "databaseVersion"),
            created="createTime",
            status="state",
            deleting="PENDING_DELETE",
        ),
    ),
    "Database.sql": GcpKind(
        "sqladmin", _PROJECT + "/instances/{instance}/databases/{name}", DocumentSchema()
    ),
    "Cluster.container": GcpKind(
        "container",
        _CLUSTERS + "/{name}",
        DocumentSchema(
            compared={"enableAutopilot": "autopilot.enabled"},
            tags="resourceLabels",
            created="createTime",
            status="status",
            deleting="STOPPING",
        ),
    ),
    "NodePool.container": GcpKind(
        "container",
        _CLUSTERS + "/{cluster}/nodePools/{name}",
        DocumentSchema(status="status", deleting="STOPPING"),
    ),
    "ServiceAccount.cloudplatform": SERVICE_ACCOUNT,
}
