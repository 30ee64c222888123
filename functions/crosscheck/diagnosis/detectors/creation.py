"""Creates whose outcome Crossplane lost: never recorded, or recorded and then forgotten."""

from collections.abc import Iterator
from datetime import timedelta

from crosscheck.diagnosis.detection import Detection
from crosscheck.diagnosis.events import occurrences_of, warnings_of
from crosscheck.diagnosis.graph import Graph
from crosscheck.diagnosis.relations.packages import container_of, find_pods, find_provider
from crosscheck.diagnosis.states import PATIENCE, earliest
from crosscheck.model.creation import CREATE_INCOMPLETE, is_create_result_unknown
from crosscheck.model.resource import NEVER, Resource

# Every create is unconfirmed while its call runs, which upjet allows three minutes.
_CALL_TIME = timedelta(minutes=5)
_RESTART_WINDOW = timedelta(minutes=10)
_EVENT_LIFE = timedelta(hours=1)


def unconfirmed(resource: Resource, graph: Graph) -> Iterator[Detection]:
    """The provider says so once and never again, so the annotations must do by themselves."""
    if not is_create_result_unknown(resource):
        return
    attempt = resource.create_pending
    said = [(fault.message, fault.since) for fault in resource.faults if CREATE_INCOMPLETE in fault.message]
    said += [
        (w.message, w.first)
        for w in warnings_of(resource, graph)
        if CREATE_INCOMPLETE in w.message and w.last >= attempt
    ]
    message, first_said = said[0] if said else ("", NEVER)
    yield Detection(
        "stuck-create",
        since=earliest(attempt, first_said),
        due=NEVER if said else attempt + _CALL_TIME,
        message=message,
        figures=_restart_near_the_attempt(resource, graph),
        final=bool(said),
    )


def repeated(resource: Resource, graph: Graph) -> Iterator[Detection]:
    """Retries after a failure repeat the Event too, and leave no duplicate."""
    creates = occurrences_of("CreatedExternalResource", resource, graph)
    times, first = sum(create.times for create in creates), earliest(*(create.first for create in creates))
    if times > 1 and resource.create_failed < first and not warnings_of(resource, graph):
        figures = {"creates": str(times), "external_name": resource.external_name}
        yield Detection("created-again", first, expires=creates[0].last + _EVENT_LIFE, figures=figures)


def has_lost_its_name(resource: Resource) -> bool:
    """Only the provider's memory still ties it to its object, and a restart wipes that."""
    if resource.external_name or not resource.body["status"]["atProvider"].get("id"):
        return False
    return resource.create_succeeded > NEVER and not resource.deleting_since


def name_lost(resource: Resource, _: Graph) -> Iterator[Detection]:
    if has_lost_its_name(resource) and (since := resource.get_true_since("Ready")):
        facts = {"external_id": resource.get_text("status.atProvider.id")}
        yield Detection("external-name-lost", since, due=since + PATIENCE, facts=facts)


def _restart_near_the_attempt(resource: Resource, graph: Graph) -> dict[str, str]:
    provider, attempt = find_provider(resource.group, graph), resource.create_pending
    for pod in find_pods(provider, graph) if provider else ():
        for restart in (container_of(pod).died_at, pod.created):
            if NEVER < attempt <= restart <= attempt + _RESTART_WINDOW:
                return {"provider_restarted": f"{restart:%Y-%m-%dT%H:%M:%SZ}"}
    return {}
