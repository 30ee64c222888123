"""Keeps every test off real AWS and real clusters, and makes a skip fail in CI."""

import os
import socket

import pytest
from hypothesis import HealthCheck, settings

from crosscheck.demo.emulator import run_emulator

pytest_plugins = ["tests.support.fixtures"]

# Ours, and never listening: a call that a test did not expect is refused, and reaches nobody else.
DEAD_END = socket.socket()
DEAD_END.bind(("127.0.0.1", 0))

for name in [name for name in os.environ if name.startswith(("AWS_", "CROSSCHECK_", "KUBERNETES_"))]:
    del os.environ[name]
os.environ.update(
    AWS_ACCESS_KEY_ID="test",
    AWS_SECRET_ACCESS_KEY="test",
    AWS_DEFAULT_REGION="eu-west-1",
    AWS_ENDPOINT_URL=f"http://127.0.0.1:{DEAD_END.getsockname()[1]}",
    AWS_EC2_METADATA_DISABLED="true",
    AWS_CONFIG_FILE=os.devnull,
    AWS_SHARED_CREDENTIALS_FILE=os.devnull,
    KUBECONFIG=os.devnull,
    SAM_CLI_TELEMETRY="0",
)

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI") == "true":
        report.outcome = "failed"
    return report


@pytest.fixture(scope="session")
def emulator():
    """An AWS emulator that tests share, so each must choose its own names."""
    with run_emulator() as running:
        yield running
