"""JFrog: Artifactory, Access, Projects, Xray, webhooks and release bundles.

A Platform is many services behind one router, and says 404 for a service that is not there just as
for an object that is not there. So every lookup starts with a ping, and "not found" needs a second
answer that shows the service to be routed.
"""

import re

from crosscheck.model.base import Json
from crosscheck.model.resource import Resource
from crosscheck.model.verification import LookupRequest, Verification
from crosscheck.verification.jfrog.kinds import KINDS, PROJECT_PATH, REPOSITORY, JFrogKind, Service
from crosscheck.verification.rest.answers import Lookup
from crosscheck.verification.rest.api import Reply, RestClient
from crosscheck.verification.rest.instances import instance_for, setup_line
from crosscheck.verification.rest.paths import fill, usable
from crosscheck.verification.rest.tokens import token_for
from crosscheck.verification.system import CannotTellError, Coverage, Run

_REPOSITORIES = "/artifactory/api/repositories"
_ADMINS_ONLY = "/artifactory/api/system/license"


def coverage() -> list[Coverage]:
    return [
        Coverage(
            system="jfrog",
            kind=f"{name} ({kind.product})",
            found_by=kind.named_by or "id",
            absence="yes" if kind.named_by else "by id",
            ownership=kind.reading.best_ownership,
            compared=kind.reading.fields,
            note="Absence needs an administrator's token." if kind is REPOSITORY else "",
        )
        for kind in KINDS
        for name in kind.kinds.split()
    ]


def look_up(inquiry: LookupRequest, run: Run) -> Verification:
    resource = Resource(inquiry.resource)
    if not (kind := next((kind for kind in KINDS if kind.covers(resource)), None)):
        raise CannotTellError(f"Crosscheck has no lookup for a JFrog {resource.kind}.")
    setup = setup_line("jfrog", inquiry, url='"https://NAME.jfrog.io"')
    instance = instance_for(inquiry, run.config.systems.jfrog, run, setup)
    values = resource.parameters | {"name": _name(resource, kind)}
    path = fill(kind.path, values)
    query = {}
    if kind.project_query and values.get("projectKey"):
        query[kind.project_query] = usable("projectKey", values["projectKey"])

    key = ("jfrog", instance.url, instance.token_name)
    api = run.once(key, lambda: RestClient("JFrog", instance.url, instance, token_for(instance, run), run))
    _ping(api, kind.service)
    reply = api.get(path, query)
    in_path = re.findall(r"{(\w+)}", kind.path)
    lookup = Lookup("jfrog", resource, run.now, identity=(kind.named_by or "", *in_path))

    if reply.status != 200:
        return lookup.absent(reply.told, _confirm_absence(api, kind, values, reply))
    if kind.listed_as:
        wanted = kind.listed_as.format_map(values)
        if not (document := next((item for item in reply.items("@") if item.get("name") == wanted), None)):
            return lookup.absent(f"JFrog's listing at {path} does not have {wanted}.")
    else:
        document = reply.document(kind.reading.proof)
    external_name = resource.external_name or kind.external_name.format_map(values)
    return lookup.found(document, kind.reading, external_name, reply.told)


def _name(resource: Resource, kind: JFrogKind) -> str:
    """From the spec, the external name or both. Whether a kind defaults to `metadata.name` is not known."""
    recorded = resource.external_name
    if kind.named_by is None:
        if not recorded.isdecimal():
            raise CannotTellError("JFrog numbers each report itself, and the resource has no record of one.")
        return recorded
    project = resource.parameters.get("projectKey")
    if not (given := resource.parameters.get(kind.named_by)):
        prefix = kind.external_name.format(projectKey=project, name="")
        return usable("name", recorded.removeprefix(prefix))
    name = usable(kind.named_by, given)
    if recorded not in (
        "",
        name,
        f"{project}:{name}",
        kind.external_name.format(projectKey=project, name=name),
    ):
        raise CannotTellError(f"The spec names {name} and the external name is {recorded}. Either may be it.")
    return name


def _ping(api: RestClient, service: Service) -> None:
    reply = api.get(service.ping)
    if reply.status != 200 or not (reply.content.strip() == b"OK" or reply.json == {"status": "pong"}):
        raise _unavailable(reply, service)


def _unavailable(reply: Reply, service: Service) -> CannotTellError:
    if reply.status in (200, 404):
        return reply.doubt(f"{service.name} is not installed, or the configured URL does not route to it.")
    return reply.doubt()


def _confirm_absence(api: RestClient, kind: JFrogKind, values: Json, reply: Reply) -> str:
    """The second piece of evidence that a refusal means absence. Raises where there is none."""
    if kind is REPOSITORY and reply.status in (400, 404):
        return _confirm_by_listing(api, values["name"], reply)
    if not reply.not_found:
        raise reply.doubt()
    if kind.service.witness:
        witness = api.get(kind.service.witness)
        if witness.status != 200 or witness.json is None:
            raise _unavailable(witness, kind.service)
    if kind.path.startswith(PROJECT_PATH):
        project = api.get(fill(PROJECT_PATH, values))
        if project.not_found:
            return f"Its project, {values['projectKey']}, does not exist either."
        project.document("project_key")
        if kind.listed_as:
            raise reply.doubt("Its project exists, so that listing should too.")
    return f"{kind.service.name} is up and answers other requests."


def _confirm_by_listing(api: RestClient, key: str, reply: Reply) -> str:
    """A server with no licence sends the same 400, and only an administrator's listing has them all."""
    licence = api.get(_ADMINS_ONLY)
    if licence.status != 200 or not isinstance(licence.json, dict):
        raise reply.doubt(licence.told, "Only an administrator's token can show that a repository is absent.")
    keys = {str(item.get("key")).lower() for item in api.get(_REPOSITORIES).items("@")}
    if key.lower() in keys:
        raise reply.doubt(f"Yet {key} is in the list of repositories. The server's licence may have lapsed.")
    return f"An administrator's list of all repositories does not have {key}."
