import pytest

from tests.verification.systems.vendor import TOKEN, Vendor


@pytest.fixture(autouse=True)
def tokens(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.delenv("AWS_LAMBDA_FUNCTION_NAME", raising=False)
    for system in ("JFROG", "AZURE", "GCP", "GRAFANA"):
        monkeypatch.setenv(f"CROSSCHECK_TOKEN_{system}", TOKEN)


@pytest.fixture(scope="module")
def servers():
    with Vendor() as one, Vendor() as other:
        yield one, other


@pytest.fixture
def vendor(servers):
    return servers[0].reset()


@pytest.fixture
def elsewhere(servers):
    """A second server, which nothing in the configuration names."""
    return servers[1].reset()
