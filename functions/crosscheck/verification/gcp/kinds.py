"""The GCP kinds, as records. Paths and fields are those of each API's discovery document."""

from typing import NamedTuple

from crosscheck.verification.rest.documents import DocumentSchema, map_to_same


class GcpKind(NamedTuple):
    """`service` is as in `pubsub.googleapis.com`. `path` takes the spec's fields, `project` and `name`."""

    service: str
    path: str
    schema: DocumentSchema = DocumentSchema()

    @property
    def field_mask(self) -> str:
        """The fields that are read. The whole document of a GKE cluster can hold its client key."""
        schema = self.schema
        paths = (schema.required, schema.tags, schema.created, schema.status, *schema.compared.values())
        return ",".join(sorted({path.partition(".")[0] for path in paths if path}))


_BUCKET = DocumentSchema(
    compared=map_to_same("location", "storageClass"), tags="labels", created="timeCreated"
)
_TOPIC = DocumentSchema(compared=map_to_same("kmsKeyName"), tags="labels")
_SUBSCRIPTION = DocumentSchema(
    compared=map_to_same("ackDeadlineSeconds", "enableMessageOrdering"), tags="labels"
)
_SQL_INSTANCE = DocumentSchema(
    compared=map_to_same("region", "databaseVersion"),
    created="createTime",
    status="state",
    deleting="PENDING_DELETE",
)
_CLUSTER = DocumentSchema(
    compared={"enableAutopilot": "autopilot.enabled"},
    tags="resourceLabels",
    created="createTime",
    status="status",
    deleting="STOPPING",
)
_NODE_POOL = DocumentSchema(status="status", deleting="STOPPING")

_PROJECT = "/v1/projects/{project}"
_CLUSTERS = _PROJECT + "/locations/{location}/clusters"

BUCKET = GcpKind("storage", "/storage/v1/b/{name}", _BUCKET)
SERVICE_ACCOUNT = GcpKind(
    "iam",
    _PROJECT + "/serviceAccounts/{name}@{project}.iam.gserviceaccount.com",
    DocumentSchema(compared=map_to_same("displayName", "disabled")),
)
KINDS = {
    "Bucket.storage": BUCKET,
    "Topic.pubsub": GcpKind("pubsub", _PROJECT + "/topics/{name}", _TOPIC),
    "Subscription.pubsub": GcpKind("pubsub", _PROJECT + "/subscriptions/{name}", _SUBSCRIPTION),
    "DatabaseInstance.sql": GcpKind("sqladmin", _PROJECT + "/instances/{name}", _SQL_INSTANCE),
    "Database.sql": GcpKind("sqladmin", _PROJECT + "/instances/{instance}/databases/{name}"),
    "Cluster.container": GcpKind("container", _CLUSTERS + "/{name}", _CLUSTER),
    "NodePool.container": GcpKind("container", _CLUSTERS + "/{cluster}/nodePools/{name}", _NODE_POOL),
    "ServiceAccount.cloudplatform": SERVICE_ACCOUNT,
}
