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
from importlib import import_module
from typing import cast

from crosscheck.model.resource import Resource
from crosscheck.model.verification import LookupRequest, State, Verification
from crosscheck.verification.system import OUT_OF_TIME, CannotTellError, Coverage, Run, System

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


def verify(requests: Sequence[LookupRequest], run: Run) -> list[Verification | None]:
    """An answer to each request, in order. None where no system knows the kind."""
    names = [_find_system(request) for request in requests]
    answers = [_make_unknown(name, run, [OUT_OF_TIME]) if name else None for name in names]
    queue = deque((index, name) for index, name in enumerate(names) if name)

    def work() -> None:
        with suppress(IndexError):  # nothing is left
            while run.budget.remaining:
                index, name = queue.popleft()
                answers[index] = _look_up(name, requests[index], run)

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


def _find_system(request: LookupRequest) -> str | None:
    kind = Resource(request.resource).group_kind
    return next((name for name, kinds in SYSTEMS.items() if re.fullmatch(kinds, kind)), None)


def _load(name: str) -> System:
    return cast(System, import_module(f"crosscheck.verification.{name}.lookup"))


def _look_up(name: str, request: LookupRequest, run: Run) -> Verification:
    try:
        return _load(name).look_up(request, run)
    except CannotTellError as error:
        return _make_unknown(name, run, error.evidence, error.setup)
    except Exception as error:
        # Only the type is reported: the text of an error from an auth library may quote a token.
        log.warning("The %s lookup failed with %s.", name, type(error).__name__)
        return _make_unknown(name, run, [f"The lookup failed with an unexpected {type(error).__name__}."])


def _make_unknown(name: str, run: Run, evidence: list[str], setup: str | None = None) -> Verification:
    return Verification(system=name, state=State.UNKNOWN, checked_at=run.now, evidence=evidence, setup=setup)
