"""Sends each request to the system that can answer it, in parallel and within a budget.

Whatever goes wrong in a lookup, its answer is `unknown`: a notice must never be lost to a slow or
broken cloud. A system's package, and its vendor's libraries, load when its first request comes.
"""

import logging
import re
import threading
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from importlib import import_module
from typing import Protocol, cast

from crosscheck.model.resource import Resource
from crosscheck.model.verification import LookupRequest, State, Verification
from crosscheck.verification.evidence import Lookup
from crosscheck.verification.system import OUT_OF_TIME, CannotTellError, Coverage, Run

WORKERS = 8

# A sub-package, and the `Kind.group` names that it answers for. The first match wins.
SYSTEMS = {
    "secrets": r"ExternalSecret\.external-secrets\.io",
    "aws": r".+\.aws\.(m\.)?(upbound|crossplane)\.io",
    "azure": r".+\.azure\.(m\.)?upbound\.io",
    "gcp": r".+\.gcp\.(m\.)?upbound\.io",
    "grafana": r".+\.grafana\.(m\.)?crossplane\.io",
    "jfrog": r".+\.(artifactory|jfrog|platform|projects?|xray)\.(m\.)?(crossplane\.io|jfrog\.com)",
}

log = logging.getLogger(__name__)


class System(Protocol):
    """The `lookup` module of a system's sub-package."""

    def look_up(self, lookup: Lookup) -> Verification:
        """What is there. It raises where nothing is proven, so an unforeseen path ends in `unknown`."""

    def list_coverage(self) -> list[Coverage]:
        """The kinds that it can look up. Calls nothing."""


def verify(requests: Sequence[LookupRequest], run: Run) -> list[Verification | None]:
    """An answer to each request, in order. None where no system knows the kind."""
    lookups = [_make_lookup(request, run) for request in requests]
    answers = [lookup.conclude(State.UNKNOWN, OUT_OF_TIME) if lookup else None for lookup in lookups]
    queue = deque((index, lookup) for index, lookup in enumerate(lookups) if lookup)

    def work() -> None:
        with suppress(IndexError):  # nothing is left
            while run.budget.remaining:
                index, lookup = queue.popleft()
                answers[index] = _look_up(lookup)

    # Daemons, unlike a pool's threads, let the process end while a call still hangs.
    workers = [threading.Thread(target=work, daemon=True) for _ in range(min(WORKERS, len(queue)))]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join(run.budget.remaining)
    return list(answers)


def list_coverage() -> list[Coverage]:
    """What can be proven for which kind, in every system."""
    return [row for name in sorted(SYSTEMS) for row in _load(name).list_coverage()]


def _make_lookup(request: LookupRequest, run: Run) -> Lookup | None:
    kind = Resource(request.resource).group_kind
    system = next((name for name, kinds in SYSTEMS.items() if re.fullmatch(kinds, kind)), None)
    return Lookup(system, request, run) if system else None


def _load(name: str) -> System:
    return cast(System, import_module(f"crosscheck.verification.{name}.lookup"))


def _look_up(lookup: Lookup) -> Verification:
    """The system works on a copy, so that one that raises leaves no account or evidence in the result."""
    try:
        return _load(lookup.system).look_up(replace(lookup, evidence=[]))
    except CannotTellError as error:
        return lookup.conclude(State.UNKNOWN, *error.evidence, setup=error.setup)
    except Exception as error:
        # Only the type is reported: the text of an error from an auth library may quote a token.
        log.warning("The %s lookup failed with %s.", lookup.system, type(error).__name__)
        return lookup.conclude(State.UNKNOWN, f"The lookup failed with an unexpected {type(error).__name__}.")
