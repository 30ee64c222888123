"""No code but `advise` can mark a step safe."""

import ast
from pathlib import Path

import crosscheck

SOURCE = Path(crosscheck.__file__).parent


def is_safe(node):
    return (isinstance(node, ast.Attribute) and node.attr == "SAFE") or (
        isinstance(node, ast.Constant) and node.value == "safe"
    )


def list_uses(tree):
    """Comparing with it, or looking something up by it, marks nothing."""
    nodes = list(ast.walk(tree))
    compared = [side for n in nodes if isinstance(n, ast.Compare) for side in (n.left, *n.comparators)]
    keys = [key for n in nodes if isinstance(n, ast.Dict) for key in n.keys]
    return [node for node in nodes if is_safe(node) and node not in compared + keys]


def test_safe_is_defined_once_and_given_once():
    uses = [
        path.relative_to(SOURCE).as_posix()
        for path in sorted(SOURCE.rglob("*.py"))
        for _ in list_uses(ast.parse(path.read_text()))
    ]
    assert uses == ["model/finding.py", "remediation/advice.py"]
