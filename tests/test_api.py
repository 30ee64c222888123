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


def test_a_configuration_is_loaded_from_a_path_given_as_text(tmp_path):
    (tmp_path / "mine.yaml").write_text("teamLabel: owner")
    assert crosscheck.load_config(str(tmp_path / "mine.yaml")).team_label == "owner"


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


def strip_kind(obj):
    return {key: value for key, value in obj.items() if key not in ("apiVersion", "kind")}


def wrap(*items, **fields):
    return {"apiVersion": "v1", "kind": "List", "metadata": {}, "items": list(items)} | fields


LEAF = OBJECTS[-1]
TYPED_LIST = wrap(strip_kind(LEAF), apiVersion=LEAF["apiVersion"], kind="InstanceList")


@pytest.mark.parametrize("field", ["objects", "deleted"])
@pytest.mark.parametrize(
    "given",
    [
        [wrap(*OBJECTS)],
        [wrap(*OBJECTS, metadata={"name": "dump"})],
        [wrap(wrap(*OBJECTS[:2]), wrap(), LEAF)],
        [*OBJECTS[:2], TYPED_LIST],
    ],
    ids=["kubectl", "named", "nested", "typed"],
)
def test_a_list_gives_the_same_snapshot_as_its_items(field, given):
    snapshot = crosscheck.Snapshot(observed_at=b.NOW, **{field: given})
    assert getattr(snapshot, field) == b.snapshot(OBJECTS).objects


@pytest.mark.parametrize("field", ["objects", "deleted"])
@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (strip_kind(LEAF), "lacks its apiVersion, kind or name"),
        (LEAF | {"kind": None}, "lacks its apiVersion, kind or name"),
        (LEAF | {"kind": ""}, "lacks its apiVersion, kind or name"),
        (wrap(LEAF, strip_kind(LEAF)), "lacks its apiVersion, kind or name"),
        (wrap(LEAF, metadata={"continue": "more"}), "only one page"),
        ({"type": "DELETED", "object": LEAF}, "watch event"),
        ({"password": "hunter2"}, "no Kubernetes object"),
    ],
)
def test_what_is_no_object_is_refused_and_never_an_all_clear(field, given, cause):
    with pytest.raises(crosscheck.CrosscheckError, match=rf"{field}\[1\].*{cause}") as refusal:
        crosscheck.Snapshot(observed_at=b.NOW, **{field: [OBJECTS[0], given]})
    assert "hunter2" not in str(refusal.value)


def test_a_time_without_a_zone_is_refused():
    with pytest.raises(crosscheck.CrosscheckError, match="time zone"):
        crosscheck.analyze(b.snapshot(OBJECTS), now=b.NOW.replace(tzinfo=None))
