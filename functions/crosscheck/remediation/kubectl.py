"""Commands for a person to paste. Every value is quoted, so cluster text stays an argument."""

import json
import shlex
from collections.abc import Sequence
from dataclasses import dataclass

from crosscheck.model.base import Json
from crosscheck.model.resource import Ref


@dataclass(frozen=True)
class Kubectl:
    """Writes kubectl commands for one cluster."""

    context: str | None = None

    def format(self, *words: str, namespace: str | None = None) -> str:
        scope = ["--context", self.context] if self.context else []
        scope += ["-n", namespace] if namespace else []
        return shlex.join(["kubectl", *scope, *words])

    def patch(self, ref: Ref, operations: Sequence[Json]) -> str:
        body = json.dumps(operations, separators=(",", ":"))
        return self.format("patch", format_target(ref), "--type", "json", "-p", body, namespace=ref.namespace)


def format_target(ref: Ref) -> str:
    """The full kind tells `queue.sqs.aws.upbound.io` from its namesakes, and cannot pass for a flag."""
    return f"{ref.group_kind.lower().lstrip('-')}/{ref.name}"
