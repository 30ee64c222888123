"""Creates whose outcome Crossplane lost: never recorded, or recorded and then forgotten."""

from collections.abc import Iterator
from datetime import timedelta

from crosscheck.diagnosis.detection import Detection
from crosscheck.diagnosis.events import list_occurrences, list_warnings
from crosscheck.diagnosis.graph import Graph
from crosscheck.diagnosis.relations.packages import (
    find_provider_pods,
    get_container,
)
from crosscheck.diagnosis.states import STALL_TIME, pick_earliest
from crosscheck.model.creation import CREATE_INCOMPLETE, is_create_result_unknown
from crosscheck.model.resource import NEVER, Resource

# Every create is unconfirmed while its call runs, which upjet allows three minutes.
_CALL_TIME = timedelta(minutes=5)
_RESTART_WINDOW = timedelta(minutes=10)
_EVENT_LIFE = timedelta(hours=1)


def detect_unconfirmed(resource: Resource, graph: Graph) -> Iterator[Detection]:
    """The provider reports it only once, so the annotations must be enough without the error."""
    if not is_create_result_unknown(resource):
        return
    attempt = resource.create_pending
    said = [(fault.message, fault.since) for fault in resource.faults if CREATE_INCOMPLETE in fault.message]
    said += [
        (w.message, w.first)
        for w in list_warnings(resource, graph)
        if CREATE_INCOMPLETE in w.message and w.last >= attempt
    ]
    message, first_said = said[0] if said else ("", NEVER)
    yield Detection(
        "stuck-create",
        since=pick_earliest(attempt, first_said),
        due=NEVER if said else attempt + _CALL_TIME,
        message=message,
        figures=_find_provider_restart(resource, graph),
        final=bool(said),
    )


def detect_repeated(resource: Resource, graph: Graph) -> Iterator[Detection]:
    """Retries after a failure repeat the Event too, and leave no duplicate."""
    creates = list_occurrences("CreatedExternalResource", resource, graph)
    times, first = (
        sum(create.times for create in creates),
        pick_earliest(*(create.first for create in creates)),
    )
    if times > 1 and resource.create_failed < first and not list_warnings(resource, graph):
        figures = {"creates": str(times), "external_name": resource.external_name}
        yield Detection("created-again", first, expires=creates[0].last + _EVENT_LIFE, figures=figures)


def has_lost_its_name(resource: Resource) -> bool:
    """The external name is empty, so only the provider's memory ties it to its object, until a restart."""
    if resource.external_name or not resource.body["status"]["atProvider"].get("id"):
        return False
    return resource.create_succeeded > NEVER and not resource.deleting_since


def detect_lost_name(resource: Resource, _: Graph) -> Iterator[Detection]:
    if has_lost_its_name(resource) and (since := resource.get_true_since("Ready")):
        facts = {"external_id": resource.get_text("status.atProvider.id")}
        yield Detection("external-name-lost", since, due=since + STALL_TIME, facts=facts)


def _find_provider_restart(resource: Resource, graph: Graph) -> dict[str, str]:
    attempt = resource.create_pending
    for pod in find_provider_pods(resource, graph):
        for restart in (get_container(pod).terminated_at, pod.created):
            if NEVER < attempt <= restart <= attempt + _RESTART_WINDOW:
                return {"provider_restarted": f"{restart:%Y-%m-%dT%H:%M:%SZ}"}
    return {}
