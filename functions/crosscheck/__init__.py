"""Crosscheck finds out why Crossplane will not provision.

The names exported here are the Python API, and keep working in later releases. All other modules are
internal. The API loads on first use, so that no command or Lambda function pays for it.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from crosscheck.api import analyze, read, scan
    from crosscheck.incidents.grouping import fold
    from crosscheck.model.base import CrosscheckError
    from crosscheck.model.finding import Finding, Incident
    from crosscheck.model.snapshot import Snapshot
    from crosscheck.service.configuration import load_config

__all__ = [
    "CrosscheckError",
    "Finding",
    "Incident",
    "Snapshot",
    "analyze",
    "fold",
    "load_config",
    "read",
    "scan",
]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'crosscheck' has no attribute {name!r}")
    return getattr(import_module("crosscheck.api"), name)
