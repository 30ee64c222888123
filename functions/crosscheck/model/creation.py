"""Whether the result of a create is unknown.

Crossplane writes `external-create-pending` before it calls the external API, and `-succeeded` or `-failed`
after. A provider that dies in between cannot tell whether the object exists, and refuses to go on. The
predicates below differ because their callers pay differently for a mistake.
"""

import re
from typing import TYPE_CHECKING

from crosscheck.model.finding import Category
from crosscheck.model.resource import CREATE_PENDING, CREATE_SUCCEEDED, NEVER, Resource
from crosscheck.model.verification import Question

if TYPE_CHECKING:
    from crosscheck.model.stored import FindingState

CREATE_INCOMPLETE = "cannot determine creation result"  # how the reconciler's errCreateIncomplete begins
_TWO_UTC_TIMES = re.compile(r"(\d{4}-[\d:T-]{14}Z){2}")


def is_external_create_incomplete(resource: Resource) -> bool:
    """crossplane-runtime's `meta.ExternalCreateIncomplete`: pending is the newest annotation."""
    annotations = resource.annotations
    pending, succeeded = annotations.get(CREATE_PENDING), annotations.get(CREATE_SUCCEEDED, "")
    if not pending or (pending <= succeeded and _TWO_UTC_TIMES.fullmatch(pending + succeeded)):
        return False  # nearly every resource, and without parsing a time
    return resource.create_pending > max(resource.create_succeeded, resource.create_failed)


def is_create_unconfirmed(resource: Resource) -> bool:
    """Narrower, so as not to alert on a healthy resource.

    Where the external name is deterministic the reconciler goes on despite an incomplete create, and the
    annotations stay as they are. Synced turning True after the attempt shows that it did.
    """
    if not is_external_create_incomplete(resource):
        return False
    return resource.create_pending > (resource.get_true_since("Synced") or NEVER)


def is_create_result_unknown(resource: Resource) -> bool:
    """What detectors ask. It also believes the provider's error, since a paste may lack the annotations."""
    return is_create_unconfirmed(resource) or any(CREATE_INCOMPLETE in c.message for c in resource.faults)


def is_create_in_doubt(resource: Resource, question: Question) -> bool:
    """What lookups ask. It is the widest and ignores Synced, because a wrong `absent` makes a duplicate.

    While it holds, a recorded id that is gone proves nothing: that is why Crossplane set out to create.
    """
    return is_external_create_incomplete(resource) or question in (Question.CREATION, Question.NAME_TAKEN)


def is_stuck_create(state: "FindingState") -> bool:
    """What the stack asks later. It goes by the category, since a stored finding may lack its object."""
    return state.is_failing and state.current.category is Category.CREATE_UNCONFIRMED
