"""One class name means one thing in the whole source."""

import ast
from collections import defaultdict

from tests.support.tools import ROOT

SOURCE = ROOT / "functions/crosscheck"


def test_no_class_name_is_defined_twice():
    places = defaultdict(list)
    for path in SOURCE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ClassDef):
                places[node.name.lstrip("_")].append(str(path.relative_to(SOURCE)))
    assert "Finding" in places
    assert {name: paths for name, paths in places.items() if len(paths) > 1} == {}
