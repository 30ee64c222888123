"""Replays the Dockerfile's own lines in an empty folder, for want of a Docker engine."""

import json
import os
import shutil
import subprocess
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.support.tools import ROOT, tool


@pytest.fixture(scope="session")
def image(tmp_path_factory):
    source, prefix = tmp_path_factory.mktemp("src"), tmp_path_factory.mktemp("opt") / "crosscheck"
    path = {"PATH": os.pathsep.join([str(Path(tool("python3.13")).parent), *os.get_exec_path()])}
    built = SimpleNamespace(prefix=prefix)
    for line in (ROOT / "infra/Dockerfile").read_text().replace("/opt/crosscheck", str(prefix)).splitlines():
        match line.split():
            case ["COPY", *files, target] if not files[0].startswith("--from"):
                for name in files:
                    copy = shutil.copytree if (ROOT / name).is_dir() else shutil.copy
                    copy(ROOT / name, source / target)
            case ["RUN", *command]:
                subprocess.run(command, cwd=source, env=os.environ | path, check=True)
            case ["ENV", *pairs]:
                built.environment = dict(pair.split("=") for pair in pairs)
            case ["ENTRYPOINT", *words]:
                built.entrypoint = json.loads(" ".join(words))
    shutil.rmtree(source)
    return built
