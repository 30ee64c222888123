"""The guarded patches that repair a managed resource.

Hours may pass between a check and the moment that someone pastes its command. So each patch first
tests what the check saw, and the API server refuses all of it if the object has moved on.
"""

from dataclasses import dataclass
from datetime import datetime

from crosscheck.model.base import Json
from crosscheck.model.resource import (
    CREATE_FAILED,
    CREATE_PENDING,
    CREATE_SUCCEEDED,
    EXTERNAL_NAME,
    MANAGED_FINALIZER,
    Resource,
)
from crosscheck.remediation.kubectl import Kubectl

RECONCILE_REQUESTED = "crossplane.io/reconcile-requested-at"
_OBSERVED = (EXTERNAL_NAME, CREATE_PENDING, CREATE_SUCCEEDED, CREATE_FAILED)
_BLANK = "<external-name>"


@dataclass(frozen=True)
class Patches:
    """Writes the commands for one managed resource, as it was seen."""

    resource: Resource
    kubectl: Kubectl
    requested_at: datetime

    def retry(self) -> str:
        return self._patch(*self._forget_attempt())

    def adopt(self, external_name: str) -> str:
        """One request, because a reconcile between its two changes would create a duplicate."""
        return self._patch(*self._forget_attempt(), _add(EXTERNAL_NAME, external_name))

    def adopt_by_hand(self) -> str:
        """Takes the id from `$EXTERNAL_NAME`, so that the shell refuses the command until that is set."""
        before, _, after = self.adopt(_BLANK).rpartition(_BLANK)
        return before + """'"${EXTERNAL_NAME:?}"'""" + after

    def release(self) -> str:
        """Drops Crossplane's finalizer and no other."""
        path = f"/metadata/finalizers/{self.resource.finalizers.index(MANAGED_FINALIZER)}"
        return self._patch(_test(path, MANAGED_FINALIZER), {"op": "remove", "path": path})

    def _forget_attempt(self) -> list[Json]:
        pending = CREATE_PENDING in self.resource.annotations
        return [{"op": "remove", "path": _make_pointer(CREATE_PENDING)}] if pending else []

    def _patch(self, *changes: Json) -> str:
        # Providers ignore a change to the pending mark alone, so something else must wake them.
        wake = _add(RECONCILE_REQUESTED, self.requested_at.isoformat(timespec="seconds"))
        return self.kubectl.patch(self.resource.ref, [*self._list_guards(), wake, *changes])

    def _list_guards(self) -> list[Json]:
        metadata = self.resource.metadata
        # The generation moves with the spec, which says what was looked up.
        guards = [
            _test(f"/metadata/{key}", metadata[key]) for key in ("uid", "generation") if key in metadata
        ]
        if "annotations" not in metadata:
            path = "/metadata/annotations"
            return [*guards, _test(path, None), {"op": "add", "path": path, "value": {}}]
        return guards + [_test(_make_pointer(key), self.resource.annotations.get(key)) for key in _OBSERVED]


def _make_pointer(key: str) -> str:
    return "/metadata/annotations/" + key.replace("/", "~1")


def _test(path: str, value: object) -> Json:
    return {"op": "test", "path": path, "value": value}


def _add(annotation: str, value: str) -> Json:
    return {"op": "add", "path": _make_pointer(annotation), "value": value}
