"""The last lines that a provider or function wrote. They are read only on request."""

from crosscheck.kube.client import ApiError, KubeClient
from crosscheck.model.base import Json
from crosscheck.model.redaction import redact
from crosscheck.model.resource import Resource

CONTAINER = "package-runtime"
TAIL_LINES = 40
MAX_BYTES = 250_000


def is_crashing(pod: Resource) -> bool:
    status = _get_runtime_status(pod)
    return not status.get("ready") and (_has_ended(status, "state") or _has_ended(status, "lastState"))


def attach_logs(api: KubeClient, pod: Resource) -> ApiError | None:
    """Fills in `status.logs`, from the run that crashed if there is one. Returns what prevented it."""
    previous = is_crashing(pod) and not _has_ended(_get_runtime_status(pod), "state")
    query: dict[str, str | int] = {"container": CONTAINER, "tailLines": TAIL_LINES, "limitBytes": MAX_BYTES}
    path = f"/api/v1/namespaces/{pod.namespace}/pods/{pod.name}/log"
    try:
        text = api.get(path, query | {"previous": str(previous).lower()}).data.decode(errors="replace")
    except ApiError as error:
        return error
    pod.body["status"]["logs"] = redact(text)
    return None


def _get_runtime_status(pod: Resource) -> Json:
    statuses = pod.get("status.containerStatuses", [])
    return next((status for status in statuses if status.get("name") == CONTAINER), {})


def _has_ended(status: Json, run: str) -> bool:
    return "terminated" in status.get(run, {})
