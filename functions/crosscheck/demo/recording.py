"""Reads the demo's cluster, with its times moved to the present so that it never grows old."""

import uuid
from collections.abc import Iterator
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

import yaml

from crosscheck.model.base import Json


class Scene(NamedTuple):
    """`objects` is the whole cluster, once this has happened."""

    title: str
    objects: list[Json]


class Recording(NamedTuple):
    """`queues` are those that exist in AWS, each with its tags."""

    queues: dict[str, dict[str, str]]
    start: list[Json]
    scenes: list[Scene]


def load_recording(now: datetime) -> Recording:
    class RecordingLoader(yaml.SafeLoader):
        pass

    RecordingLoader.add_constructor(
        "!ago", lambda _, node: f"{now - timedelta(minutes=int(node.value)):%Y-%m-%dT%H:%M:%SZ}"
    )
    recorded = yaml.load(Path(__file__).with_suffix(".yaml").read_bytes(), RecordingLoader)
    cluster: dict[str, Json] = {}

    def apply(changes: list[Json]) -> list[Json]:
        cluster.update((obj["metadata"]["uid"], obj) for change in changes for obj in _make_copies(change))
        return list(cluster.values())

    start = apply(recorded["start"])
    scenes = [Scene(scene["title"], apply(scene["objects"])) for scene in recorded["scenes"]]
    return Recording(recorded["queues"], start, scenes)


def _make_copies(obj: Json) -> Iterator[Json]:
    stem = obj["metadata"]["name"]
    for name in [f"{stem}-{number + 1}" for number in range(obj.get("copies", 0))] or [stem]:
        uid = uuid.uuid5(uuid.NAMESPACE_URL, f"{obj['kind']}/{name}")
        yield obj | {"metadata": obj["metadata"] | {"name": name, "uid": str(uid)}}
