"""The objects of a JFrog Platform, as records.

The paths, and the ids that adoption needs, are those of JFrog's Terraform providers, from which the
Crossplane providers are generated. A kind goes by the product in its API group, because the official
and the community providers arrange the rest of the group differently.
"""

import re
from typing import NamedTuple

from crosscheck.model.resource import Resource
from crosscheck.verification.rest.documents import DocumentSchema, map_to_same


class JFrogService(NamedTuple):
    """A part of the Platform. One that is not installed or not routed answers 404 to everything.

    Attributes:
        ping: Answers while the service is up.
        probe: Answers with JSON while the service is routed, where the ping is another service's.
        project_query: The query parameter that takes the spec's `projectKey`.
    """

    name: str
    ping: str
    probe: str | None = None
    project_query: str | None = None


ARTIFACTORY = JFrogService("Artifactory", "/artifactory/api/system/ping")
XRAY = JFrogService("Xray", "/xray/api/v1/system/ping", project_query="projectKey")
ACCESS = JFrogService("Access", "/access/api/v1/system/ping")
PROJECTS = JFrogService("Projects", ACCESS.ping, "/access/api/v1/projects")
EVENT = JFrogService("Event", ACCESS.ping, "/event/api/v1/subscriptions")
_BUNDLES = "/lifecycle/api/v2/release_bundle"
LIFECYCLE = JFrogService("Release Lifecycle", ARTIFACTORY.ping, _BUNDLES + "/names", project_query="project")


class JFrogKind(NamedTuple):
    """One kind, or a family of them.

    Attributes:
        kinds: Their names, with `*` for any text.
        path: Filled from the spec's fields, and `name`.
        named_by: The spec's field with the object's name. None where the server assigns a number.
        external_name: What the provider records for the object.
        is_listed: It has no path of its own, and goes by its external name in the listing at `path`.
    """

    kinds: str
    service: JFrogService
    path: str
    schema: DocumentSchema = DocumentSchema()
    named_by: str | None = "name"
    external_name: str = "{name}"
    is_listed: bool = False


PROJECT_PATH = "/access/api/v1/projects/{projectKey}"

_SAME_NAME = ("projectKey", "repositories", "xrayIndex", "blackedOut", "handleReleases", "handleSnapshots")
_REPOSITORY = DocumentSchema("key", map_to_same(*_SAME_NAME))
_USER = DocumentSchema("username", {"admin": "admin", "profileUpdatable": "profile_updatable"})
_GROUP = DocumentSchema(compared={"autoJoin": "auto_join", "adminPrivileges": "admin_privileges"})
_WEBHOOK = DocumentSchema("key", {"enabled": "enabled", "eventTypes": "event_filter.event_types"})
_BUNDLE = DocumentSchema("created", created="created")
_PROJECT = DocumentSchema("project_key", {"displayName": "display_name"})
_ROLE = DocumentSchema(compared=map_to_same("type", "environments"))
_MEMBER = DocumentSchema(compared=map_to_same("roles"))
_POLICY = DocumentSchema(compared=map_to_same("type"), created="created")
_WATCH = DocumentSchema("general_data.name", {"active": "general_data.active"})
_REPORT = DocumentSchema(compared=map_to_same("name"), status="status")

REPOSITORY = JFrogKind("*Repository", ARTIFACTORY, "/artifactory/api/repositories/{name}", _REPOSITORY, "key")
KINDS = {
    "artifactory": (
        REPOSITORY,
        JFrogKind("User ManagedUser UnmanagedUser", ACCESS, "/access/api/v2/users/{name}", _USER),
        JFrogKind("Group", ACCESS, "/access/api/v2/groups/{name}", _GROUP),
        JFrogKind("*Webhook", EVENT, "/event/api/v1/subscriptions/{name}", _WEBHOOK, named_by="key"),
        JFrogKind("ReleaseBundleV2", LIFECYCLE, _BUNDLES + "/records/{name}/{version}", _BUNDLE),
    ),
    "platform": (
        JFrogKind("Group", ACCESS, "/access/api/v2/groups/{name}", _GROUP),
        # As for the provider, the members are a part of the group's document and exist while it does.
        JFrogKind("GroupMembers", ACCESS, "/access/api/v2/groups/{name}"),
        JFrogKind("Permission", ACCESS, "/access/api/v2/permissions/{name}"),
        JFrogKind("GlobalRole", ACCESS, "/access/api/v1/roles/{name}", _ROLE),
    ),
    "project": (
        JFrogKind("Project", PROJECTS, "/access/api/v1/projects/{name}", _PROJECT, named_by="key"),
        JFrogKind(
            "Environment",
            PROJECTS,
            PROJECT_PATH + "/environments",
            external_name="{projectKey}-{name}",
            is_listed=True,
        ),
        JFrogKind("Role", PROJECTS, PROJECT_PATH + "/roles/{name}", _ROLE),
        JFrogKind("User", PROJECTS, PROJECT_PATH + "/users/{name}", _MEMBER, "name", "{projectKey}:{name}"),
        JFrogKind("Group", PROJECTS, PROJECT_PATH + "/groups/{name}", _MEMBER, "name", "{projectKey}:{name}"),
    ),
    "xray": (
        JFrogKind(
            "SecurityPolicy LicensePolicy OperationalRiskPolicy",
            XRAY,
            "/xray/api/v2/policies/{name}",
            _POLICY,
        ),
        JFrogKind("Watch", XRAY, "/xray/api/v2/watches/{name}", _WATCH),
        JFrogKind("*Report", XRAY, "/xray/api/v1/reports/{name}", _REPORT, named_by=None),
    ),
}


def find_kind(resource: Resource) -> JFrogKind | None:
    product = re.search(r"(artifactory|platform|project|xray)s?\.(jfrog\.)?(m\.)?\w+\.\w+$", resource.group)
    for kind in KINDS[product[1]] if product else ():
        if re.fullmatch(kind.kinds.replace(" ", "|").replace("*", ".+"), resource.kind):
            return kind
    return None
