"""JFrog: Artifactory, Access, Projects, Xray, webhooks and release bundles.

A Platform is many services behind one router, and says 404 for a service that is not there just as
for an object that is not there. So every lookup starts with a ping, and "not found" needs a second
answer that shows the service to be routed.
"""

from crosscheck.model.base import Json
from crosscheck.model.resource import Resource
from crosscheck.model.verification import State, Verification
from crosscheck.verification.evidence import Lookup
from crosscheck.verification.jfrog.kinds import KINDS, PROJECT_PATH, REPOSITORY, JFrogKind, find_kind
from crosscheck.verification.rest.client import Reply, RestClient, connect
from crosscheck.verification.rest.instances import find_instance
from crosscheck.verification.rest.paths import check_name, fill, list_fields
from crosscheck.verification.system import CannotTellError, Coverage

_REPOSITORIES = "/artifactory/api/repositories"
_ADMINS_ONLY = "/artifactory/api/system/license"


def list_coverage() -> list[Coverage]:
    return [
        kind.schema.make_coverage(
            "jfrog", f"{name} ({product})", kind.named_by or "id", "yes" if kind.named_by else "by id"
        )._replace(note="Absence needs an administrator's token." if kind is REPOSITORY else "")
        for product, kinds in KINDS.items()
        for kind in kinds
        for name in kind.kinds.split()
    ]


def look_up(lookup: Lookup) -> Verification:
    resource = lookup.resource
    if not (kind := find_kind(resource)):
        raise CannotTellError(f"Crosscheck has no lookup for a JFrog {resource.kind}.")
    instance = find_instance(lookup, lookup.run.config.systems.jfrog, 'url: "https://NAME.jfrog.io"')
    values = resource.parameters | {"name": _resolve_name(resource, kind)}
    path = fill(kind.path, values)
    query = {}
    if kind.service.project_query and values.get("projectKey"):
        query[kind.service.project_query] = check_name("projectKey", values["projectKey"])

    api = connect(lookup, instance.url, instance)
    ping = api.get(kind.service.ping)
    if ping.status != 200 or not (ping.content.strip() == b"OK" or ping.json == {"status": "pong"}):
        raise _make_unavailable_error(ping, kind)
    reply = api.get(path, query)
    if reply.status != 200:
        return lookup.conclude(State.ABSENT, reply.summary, _confirm_absence(api, kind, values, reply))
    name = kind.external_name.format_map(values)
    if kind.is_listed:
        document = next((item for item in reply.read_items("@") if item.get("name") == name), None)
        if not document:
            return lookup.conclude(State.ABSENT, f"JFrog's listing at {path} does not have {name}.")
    else:
        document = reply.read_document(kind.schema.required)
    lookup.note(reply.summary)
    keys = (kind.named_by or "", *list_fields(kind.path))
    return kind.schema.describe(lookup, document, resource.external_name or name, *keys)


def _resolve_name(resource: Resource, kind: JFrogKind) -> str:
    """From the spec, the external name or both. Whether a kind defaults to `metadata.name` is not known."""
    recorded = resource.external_name
    if kind.named_by is None:
        if not recorded.isdecimal():
            raise CannotTellError("JFrog numbers each report itself, and the resource has no record of one.")
        return recorded
    project = resource.parameters.get("projectKey")
    if not (given := resource.parameters.get(kind.named_by)):
        prefix = kind.external_name.format(projectKey=project, name="")
        return check_name("name", recorded.removeprefix(prefix))
    name = check_name(kind.named_by, given)
    expected = kind.external_name.format(projectKey=project, name=name)
    if recorded not in ("", name, f"{project}:{name}", expected):
        raise CannotTellError(f"The spec names {name} and the external name is {recorded}. Either may be it.")
    return name


def _make_unavailable_error(reply: Reply, kind: JFrogKind) -> CannotTellError:
    reason = f"{kind.service.name} is not installed, or the configured URL does not route to it."
    return reply.make_error(reason) if reply.status in (200, 404) else reply.make_error()


def _confirm_absence(api: RestClient, kind: JFrogKind, values: Json, reply: Reply) -> str:
    """The second piece of evidence that a refusal means absence. Raises where there is none."""
    if kind is REPOSITORY and reply.status in (400, 404):
        return _confirm_by_listing(api, values["name"], reply)
    if not reply.is_not_found:
        raise reply.make_error()
    if kind.service.probe:
        probe = api.get(kind.service.probe)
        if probe.status != 200 or probe.json is None:
            raise _make_unavailable_error(probe, kind)
    if kind.path.startswith(PROJECT_PATH):
        project = api.get(fill(PROJECT_PATH, values))
        if project.is_not_found:
            return f"Its project, {values['projectKey']}, does not exist either."
        project.read_document("project_key")
        if kind.is_listed:
            raise reply.make_error("Its project exists, so that listing should too.")
    return f"{kind.service.name} is up and answers other requests."


def _confirm_by_listing(api: RestClient, key: str, reply: Reply) -> str:
    """A server with no licence sends the same 400, and only an administrator's listing has them all."""
    licence = api.get(_ADMINS_ONLY)
    if licence.status != 200 or not isinstance(licence.json, dict):
        raise reply.make_error(
            licence.summary, "Only an administrator's token can show that a repository is absent."
        )
    keys = {str(item.get("key")).lower() for item in api.get(_REPOSITORIES).read_items("@")}
    if key.lower() in keys:
        raise reply.make_error(
            f"Yet {key} is in the list of repositories. The server's licence may have lapsed."
        )
    return f"An administrator's list of all repositories does not have {key}."
