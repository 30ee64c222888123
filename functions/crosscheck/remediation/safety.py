"""The conditions under which a step is safe.

Each function lists the doubts about one step. The step is safe only when there are none, and
otherwise they are what a person has to check.
"""

from collections.abc import Iterator
from datetime import timedelta

from crosscheck.model.redaction import REDACTED
from crosscheck.model.resource import Resource
from crosscheck.model.verification import LookupRequest, Ownership, State, Verification

# A create call may still be in flight, and a cloud's reads lag behind its writes.
SETTLING_TIME = timedelta(minutes=5)

_OWNERSHIP_DOUBTS = {
    Ownership.LIKELY: "its tags match, but there is no creation time to show that this attempt made it",
    Ownership.FOREIGN: "it belongs to something else",
    Ownership.UNKNOWN: "nothing shows that this resource created it",
}


def list_adoption_doubts(request: LookupRequest, seen: Verification) -> Iterator[str]:
    """Adopting gives Crossplane the right to change and delete the object, so it must be ours alone."""
    resource = Resource(request.resource)
    yield from _list_lookup_doubts(resource, seen)
    if seen.state is not State.EXISTS or not seen.external_name:
        yield "no one object was found"
    if seen.ownership is not Ownership.OURS:
        yield _OWNERSHIP_DOUBTS[seen.ownership]
    if seen.differences:
        yield f"Crossplane would change it to match the spec ({', '.join(seen.differences)})"
    if has_other_external_name(resource, seen) and resource.create_succeeded >= resource.create_pending:
        # Two clusters that apply one commit make objects with equal tags in the same minute.
        yield f"the resource records {resource.external_name} and lost no create, so this may be a namesake's"
    if request.rivals:
        yield f"{', '.join(request.rivals)} may stand for the same object"
    if resource.deleting_since:
        yield "the resource is being deleted, so Crossplane may delete the object next"


def list_absence_doubts(request: LookupRequest, seen: Verification) -> Iterator[str]:
    """A retry over an object that exists duplicates it, and a dropped finalizer leaks it."""
    resource = Resource(request.resource)
    yield from _list_lookup_doubts(resource, seen)
    if seen.state is not State.ABSENT:
        yield "the lookup did not show it absent"
    if seen.checked_at - max(resource.create_pending, resource.create_succeeded) < SETTLING_TIME:
        yield "the last create began less than five minutes before the check, and may yet finish"


def has_other_external_name(resource: Resource, seen: Verification) -> bool:
    """Its external name is neither Crossplane's default nor that of the object that was found."""
    return resource.external_name not in ("", resource.name, seen.external_name)


def _list_lookup_doubts(resource: Resource, seen: Verification) -> Iterator[str]:
    if seen.system != "aws":
        yield "outside AWS, Crosscheck's lookups are not taken as proof"
    elif not (seen.account and seen.region):
        yield "the account and region are not proven"
    if seen.candidates:
        yield f"it may be one of {', '.join(seen.candidates)}"
    if "uid" not in resource.metadata or REDACTED in (resource.uid, resource.name, resource.external_name):
        yield "the command cannot test that the resource is still the one that was checked"
