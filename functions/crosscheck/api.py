"""The functions that `crosscheck` exports. They are thin, so that what lies behind them is free to change."""

from datetime import UTC, datetime
from pathlib import Path

from crosscheck.config import Config
from crosscheck.inputs import dumps
from crosscheck.model.base import CrosscheckError
from crosscheck.model.finding import Finding
from crosscheck.model.snapshot import Snapshot
from crosscheck.service import analysis


def read(*paths: str | Path) -> Snapshot:
    """Reads files and folders of `kubectl get` output, or a bundle, as one cluster."""
    return dumps.read_dumps([Path(path) for path in paths], datetime.now(UTC))


def scan(*, context: str | None = None, namespace: str | None = None) -> Snapshot:
    """Reads a live cluster through the kubeconfig. Look at `unreadable` before trusting an all-clear."""
    from crosscheck.kube import scan as live  # the Kubernetes client is slow to import

    return live.scan(context=context, namespace=namespace)


def analyze(
    snapshot: Snapshot, *, now: datetime | None = None, config: Config | None = None, verify: bool = False
) -> list[Finding]:
    """The findings, worst first, as of `now` or else of the Snapshot's own time.

    Only with `verify` is a cloud asked, and then only read.
    """
    if now and now.utcoffset() is None:
        raise CrosscheckError("`now` has no time zone. Give it one, as `datetime.now(UTC)` does.")
    return analysis.analyze(
        snapshot, now or snapshot.observed_at, config or Config(), verify=verify, checked_at=datetime.now(UTC)
    )
