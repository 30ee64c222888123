import json
import subprocess
import sys

import pytest

import crosscheck
from tests.support import builders as b

OBJECTS = b.claimed(b.managed(b.DATABASE, "orders-db", b.denied()))


def test_released_names_stay():
    released = "CrosscheckError Finding Incident Snapshot analyze fold load_config read scan"
    assert set(released.split()) <= set(crosscheck.__all__)
    assert all(getattr(crosscheck, name).__name__ == name for name in crosscheck.__all__)


def test_from_a_file_to_incidents(tmp_path):
    (tmp_path / "dump.json").write_text(json.dumps(OBJECTS))
    snapshot = crosscheck.read(str(tmp_path / "dump.json"))
    [incident] = crosscheck.fold(crosscheck.analyze(snapshot, now=b.NOW))
    assert (incident.lead.resource.name, incident.lead.category) == ("orders-db", "permission")
    assert {ref.name for ref in incident.blocked} == {"orders", "orders-7xk2p"}


def test_from_objects_in_memory():
    [finding] = crosscheck.analyze(crosscheck.Snapshot(observed_at=b.NOW, objects=OBJECTS))
    assert finding.public()["details"]["action"] == "rds:CreateDBInstance"


def test_bad_input_raises_the_exported_error(tmp_path):
    with pytest.raises(crosscheck.CrosscheckError, match=r"gone\.json"):
        crosscheck.read(tmp_path / "gone.json")
    with pytest.raises(crosscheck.CrosscheckError):
        crosscheck.scan(context="nowhere")


def test_importing_the_package_loads_nothing_else():
    code = (
        "import crosscheck, sys; print([m for m in sys.modules if m.startswith(('crosscheck.', 'pydantic'))])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"
