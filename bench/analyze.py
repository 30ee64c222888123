"""`crosscheck analyze` on a dump, as a whole process, beside one that only parses the same file."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from bench import fleet, rig
from bench.figures import compare
from bench.processes import measure_median_cpu
from tests.support import builders as b

ONLY_PARSE = "import json, sys; json.load(open(sys.argv[1]))"
ANALYZE = (sys.executable, "-m", "crosscheck", "analyze", f"--now={b.ago(0)}")


def measure(count=10_000):
    with tempfile.TemporaryDirectory() as folder:
        small, usual, large = (write_dump(Path(folder), size) for size in (count // 10, count, count * 10))
        as_json = [*ANALYZE, usual, "--output=json"]
        found = json.loads(subprocess.run(as_json, capture_output=True, check=True).stdout)["findings"]
        rig.require(len(found) == count // 10, "the dump does not give one finding a failure")
        commands = [[sys.executable, "-c", ONLY_PARSE, usual], as_json, [*ANALYZE, usual], [*ANALYZE, small]]
        parsing, json_output, text, tenth = measure_median_cpu(commands, rounds=5)
        once, tenfold = measure_median_cpu([[*ANALYZE, usual], [*ANALYZE, large]], rounds=1)
    return [
        compare(f"`analyze` CPU, {count:,} objects", text, "`json.load`", parsing, at_most=4),
        compare("The same with `--output json`", json_output, "`json.load`", parsing, at_most=4),
        compare(f"`analyze` CPU, tenfold to {count:,}", text, f"{count // 10:,}", tenth, at_most=12),
        compare(f"`analyze` CPU, tenfold to {count * 10:,}", tenfold, f"{count:,}", once, at_most=12),
    ]


def write_dump(folder, count):
    """Compact JSON, so that an object is 4 KB of the file. Indentation would slow only the parsing."""
    objects = fleet.make_cluster(count)
    for number, obj in enumerate(fleet.pick_leaves(objects)):
        obj["status"]["conditions"] = fleet.make_failure(obj, number)
    listing = {"apiVersion": "v1", "items": objects + fleet.make_providers(), "kind": "List"}
    path = folder / f"{count}.json"
    path.write_text(json.dumps(listing, separators=(",", ":")))
    return path
