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

    def run(self, *words: str, namespace: str | None = None) -> str:
        scope = ["--context", self.context] if self.context else []
        scope += ["-n", namespace] if namespace else []
        return shlex.join(["kubectl", *scope, *words])

    def on(self, ref: Ref, verb: str, *words: str) -> str:
        """A verb on one object. The full kind tells `queue.sqs.aws.upbound.io` from its namesakes."""
        target = f"{ref.group_kind.lower().lstrip('-')}/{ref.name}"  # no kind can pass for a flag
        return self.run(verb, target, *words, namespace=ref.namespace)

    def patch(self, ref: Ref, operations: Sequence[Json]) -> str:
        return self.on(ref, "patch", "--type", "json", "-p", json.dumps(operations, separators=(",", ":")))
