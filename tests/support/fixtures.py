"""Fixtures that the tests of several packages share."""

import io
import json
import sys
from dataclasses import dataclass

import pytest

from crosscheck.cli.app import main
from tests.support import builders as b
from tests.support.broken_clusters import listed
from tests.support.cluster import run_cluster
from tests.support.forwarder import prepare_forwarder
from tests.support.world import Cloud, World


@dataclass
class Run:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def prose(self):
        """The output without its wrapping."""
        return " ".join(self.out.split())


@pytest.fixture
def crosscheck(monkeypatch, capsys, tmp_path):
    """Runs the command in this process, in an empty folder and at 80 columns."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setattr("gc.disable", lambda: None)
    for name in ("NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)

    def run(*words, stdin=b""):
        monkeypatch.setattr(sys, "argv", ["crosscheck", *map(str, words)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        with pytest.raises(SystemExit) as ending:
            main()
        return Run(ending.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def on(crosscheck):
    """Runs a command on objects that are piped in."""

    def run(objects, *words):
        dump = json.dumps(listed(objects) if isinstance(objects, list) else objects)
        return crosscheck(*words, "-", "--now", b.ago(0), stdin=dump.encode())

    return run


@pytest.fixture(scope="module")
def api_server():
    with run_cluster() as running:
        yield running


@pytest.fixture
def cluster(api_server):
    yield api_server
    api_server.clear()


@pytest.fixture
def forwarder(cluster, emulator, tmp_path):
    with prepare_forwarder(cluster, emulator, tmp_path) as rig:
        yield rig


@pytest.fixture(scope="module")
def aws():
    from moto import mock_aws  # slow to import

    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("AWS_ENDPOINT_URL")
        with mock_aws():
            yield


@pytest.fixture
def cloud(monkeypatch):
    cloud = Cloud()
    monkeypatch.setattr("crosscheck.pipeline.reverify.verify_and_advise", cloud.verify_and_advise)
    return cloud


@pytest.fixture
def new_world(cloud):
    return lambda **timings: World(cloud, **timings)


@pytest.fixture
def world(new_world):
    return new_world().started()
