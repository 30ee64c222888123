"""The objects of a JFrog Platform, as records.

The paths, and the ids that adoption needs, are those of JFrog's Terraform providers, from which the
Crossplane providers are generated. A kind goes by the product in its API group, because the official
and the community providers arrange the rest of the group differently.
"""

import re
from typing import NamedTuple

from crosscheck.model.resource import Resource
from crosscheck.verification.rest.documents import DocumentSchema


class JFrogService(NamedTuple):
    """A part of the Platform. One that is not installed or not routed answers 404 to everything.

    Attributes:
        ping: Answers while the service is up.
        probe: Answers with JSON while the service is routed, where the ping is another service's.
    """

    name: str
    ping: str
    probe: str | None = None


ARTIFACTORY = JFrogService("Artifactory", "/artifactory/api/system/ping")
XRAY = JFrogService("Xray", "/xray/api/v1/system/ping")
ACCESS = JFrogService("Access", "/access/api/v1/system/ping")
PROJECTS = JFrogService("Projects", ACCESS.ping, "/access/api/v1/projects")
EVENT = JFrogService("Event", ACCESS.ping, "/event/api/v1/subscriptions")
LIFECYCLE = JFrogService("Release Lifecycle", ARTIFACTORY.ping, "/lifecycle/api/v2/release_bundle/names")


class JFrogKind(NamedTuple):
    """One kind, or a family of them.

    Attributes:
        kinds: Their names, with `*` for any text.
        path: Filled from the spec's fields, and `name`.
        named_by: The spec's field with the object's name. None where the server assigns a number.
        external_name: What the provider records for the object.
        listed_as: Its name in the listing at `path`, for an object with no path of its own.
        project_query: The query parameter that takes the spec's `projectKey`.
    """

    product: str
    kinds: str
    service: JFrogService
    path: str
    schema: DocumentSchema = DocumentSchema()
    named_by: str | None = "name"
    external_name: str = "{name}"
    listed_as: str | None = None
    project_query: str | None = None

    def is_kind_of(self, resource: Resource) -> bool:
        pattern = self.kinds.replace(" ", "|").replace("*", ".+")
        return self.product == _find_product(resource) and bool(re.fullmatch(pattern, resource.kind))


def _find_product(resource: Resource) -> str | None:
    found = re.search(r"(artifactory|platform|project|xray)s?\.(jfrog\.)?(m\.)?\w+\.\w+$", resource.group)
    return found[1] if found else None


PROJECT_PATH = "/access/api/v1/projects/{projectKey}"

_SAME_NAME = ("projectKey", "repositories", "xrayIndex", "blackedOut", "handleReleases", "handleSnapshots")
_REPOSITORY = DocumentSchema("key", {field: field for field in _SAME_NAME})
_USER = DocumentSchema("username", {"admin": "admin", "profileUpdatable": "profile_updatable"})
_GROUP = DocumentSchema(compared={"autoJoin": "auto_join", "adminPrivileges": "admin_privileges"})
_ROLE = DocumentSchema(compared={"type": "type", "environments": "environments"})
_MEMBER = DocumentSchema(compared={"roles": "roles"})

REPOSITORY = JFrogKind(
    "artifactory", "*Repository", ARTIFACTORY, "/artifactory/api/repositories/{name}", _REPOSITORY, "key"
)
KINDS = (
    REPOSITORY,
    JFrogKind("artifactory", "User ManagedUser UnmanagedUser", ACCESS, "/access/api/v2/users/{name}", _USER),
    JFrogKind("artifactory", "Group", ACCESS, "/access/api/v2/groups/{name}", _GROUP),
    JFrogKind(
        "artifactory",
        "*Webhook",
        EVENT,
        "/event/api/v1/subscriptions/{name}",
        DocumentSchema("key", {"enabled": "enabled", "eventTypes": "event_filter.event_types"}),
        named_by="key",
    ),
    JFrogKind(
        "artifactory",
        "ReleaseBundleV2",
        LIFECYCLE,
        "/lifecycle/api/v2/release_bundle/records/{name}/{version}",
        DocumentSchema("created", created="created"),
        project_query="project",
    ),
    JFrogKind("platform", "Group", ACCESS, "/access/api/v2/groups/{name}", _GROUP),
    # As for the provider, the members are a part of the group's document and exist while it does.
    JFrogKind("platform", "GroupMembers", ACCESS, "/access/api/v2/groups/{name}"),
    JFrogKind("platform", "Permission", ACCESS, "/access/api/v2/permissions/{name}"),
    JFrogKind("platform", "GlobalRole", ACCESS, "/access/api/v1/roles/{name}", _ROLE),
    JFrogKind(
        "project",
        "Project",
        PROJECTS,
        "/access/api/v1/projects/{name}",
        DocumentSchema("project_key", {"displayName": "display_name"}),
        named_by="key",
    ),
    JFrogKind(
        "project",
        "Environment",
        PROJECTS,
        PROJECT_PATH + "/environments",
        external_name="{projectKey}-{name}",
        listed_as="{projectKey}-{name}",
    ),
    JFrogKind("project", "Role", PROJECTS, PROJECT_PATH + "/roles/{name}", _ROLE),
    JFrogKind(
        "project", "User", PROJECTS, PROJECT_PATH + "/users/{name}", _MEMBER, "name", "{projectKey}:{name}"
    ),
    JFrogKind(
        "project", "Group", PROJECTS, PROJECT_PATH + "/groups/{name}", _MEMBER, "name", "{projectKey}:{name}"
    ),
    JFrogKind(
        "xray",
        "SecurityPolicy LicensePolicy OperationalRiskPolicy",
        XRAY,
        "/xray/api/v2/policies/{name}",
        DocumentSchema(compared={"type": "type"}, created="created"),
        project_query="projectKey",
    ),
    JFrogKind(
        "xray",
        "Watch",
        XRAY,
        "/xray/api/v2/watches/{name}",
        DocumentSchema("general_data.name", {"active": "general_data.active"}),
        project_query="projectKey",
    ),
    JFrogKind(
        "xray",
        "*Report",
        XRAY,
        "/xray/api/v1/reports/{name}",
        DocumentSchema(compared={"name": "name"}, status="status"),
        named_by=None,
        project_query="projectKey",
    ),
)
