"""Finds a cluster and an identity the way kubectl does: the kubeconfig, else the pod's service account."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from logging.handlers import BufferingHandler
from pathlib import Path
from typing import Any

import kubernetes
import yaml

from crosscheck.model.base import CrosscheckError
from crosscheck.model.redaction import redact

_config: Any = kubernetes.config  # it claims to be typed, and is not


def load_credentials(context: str | None) -> tuple[Any, str | None]:
    """The client's configuration and the name of the context that gave it. A pod has no context."""
    configuration: Any = kubernetes.client.Configuration()
    searched = os.environ.get("KUBECONFIG") or "~/.kube/config"
    candidates = [Path(path).expanduser() for path in searched.split(os.pathsep) if path]
    try:
        if files := [str(path) for path in candidates if path.is_file() and path.stat().st_size]:
            return configuration, _load_kubeconfig(files, context, configuration)
        if context or "KUBERNETES_SERVICE_HOST" not in os.environ:
            raise CrosscheckError(f"There is no kubeconfig at {searched}. Set KUBECONFIG to your cluster's.")
        _config.load_incluster_config(configuration)
    except (_config.ConfigException, OSError) as error:
        raise CrosscheckError(f"Cannot load the cluster's credentials: {sanitize(str(error))}") from None
    except (yaml.YAMLError, ValueError, LookupError, TypeError, AttributeError):
        # These errors quote the file, which holds tokens.
        raise CrosscheckError(f"{searched} is not a valid kubeconfig. Try `kubectl config view`.") from None
    return configuration, None


def sanitize(text: str) -> str:
    return " ".join(redact(text).split())[:300]


def _load_kubeconfig(files: list[str], context: str | None, configuration: Any) -> str:
    merged = _config.kube_config.KubeConfigMerger(os.pathsep.join(files))
    # kubectl obeys the first file that names a current context. The client would obey the last.
    current = (config.get("current-context") for config in merged.config_files.values())
    chosen = context or next(filter(None, current), None)
    names = [str(entry["name"]) for entry in merged.config.value["contexts"]]
    if chosen not in names:
        problem = f"has no context named {chosen}" if chosen else "has no current context"
        raise CrosscheckError(
            f"The kubeconfig {problem}. Pass --context: {', '.join(names) or 'it has none'}."
        )
    loader = _config.kube_config.KubeConfigLoader(merged.config, chosen, config_base_path=None)
    with _plugin_failure_raised(chosen):
        loader.load_and_set(configuration)
    return chosen


@contextmanager
def _plugin_failure_raised(context: str) -> Iterator[None]:
    """When an exec plugin fails, the client logs it and goes on as nobody."""
    complaints = BufferingHandler(capacity=100)
    complaints.addFilter(lambda record: record.name == "root" and record.levelno >= logging.ERROR)
    logging.root.addHandler(complaints)
    try:
        yield
    finally:
        logging.root.removeHandler(complaints)
    if complaints.buffer:
        reason = sanitize(complaints.buffer[0].getMessage())
        raise CrosscheckError(f"The credential plugin of context {context} failed, so log in again: {reason}")
