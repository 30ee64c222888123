"""All that `crosscheck` exports. The functions are thin, so that what lies behind them is free to change."""

from datetime import UTC, datetime
from pathlib import Path

from crosscheck.config import Config
from crosscheck.incidents.grouping import fold as fold
from crosscheck.inputs.dumps import read_dumps
from crosscheck.model.base import CrosscheckError
from crosscheck.model.finding import Finding
from crosscheck.model.finding import Incident as Incident
from crosscheck.model.snapshot import Snapshot
from crosscheck.service.analysis import examine
from crosscheck.service.configuration import load_config as load_config


def read(*paths: str | Path) -> Snapshot:
    """Reads files and folders of `kubectl get` output, or a bundle, as one cluster."""
    return read_dumps(paths, datetime.now(UTC))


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
    return examine(
        snapshot, config or Config(), now=now, verify=verify, checked_at=datetime.now(UTC)
    ).findings
