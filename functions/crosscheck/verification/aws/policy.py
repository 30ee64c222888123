"""The IAM policy that the lookups need, derived from the catalog so that it grants nothing else.

python -m crosscheck.verification.aws.policy template.yaml infra/reader-role.yaml
"""

import re
import sys
import textwrap
from pathlib import Path

from crosscheck.model.base import CrosscheckError
from crosscheck.verification.aws import tags, trail
from crosscheck.verification.aws.actions import get_iam_action
from crosscheck.verification.aws.catalog import load_catalog

_BLOCK = re.compile(
    r"^(?P<begin>(?P<indent> *)# BEGIN generated read actions\n).*?^(?P<end> *# END generated read actions)",
    re.DOTALL | re.MULTILINE,
)
_STATEMENTS = """\
- Sid: ReadMetadata
  Effect: Allow
  Resource: "*"
  Action:
{plain}
- !If
  - MakesSensitiveReads
  - Sid: ReadSettingsThatMayHoldSecrets
    Effect: Allow
    Resource: "*"
    Action: [{sensitive}]
  - !Ref AWS::NoValue
"""


def list_actions(*, sensitive: bool = False) -> list[str]:
    needed = {
        get_iam_action(kind.service, call.call)
        for kind in load_catalog().values()
        for call in kind.list_calls()
        if call.sensitive == sensitive
    }
    return sorted(
        needed if sensitive else needed | {get_iam_action(*tags.SEARCH), get_iam_action(*trail.SEARCH)}
    )


def insert_policy(template: str) -> str:
    """The template with its generated block brought up to date."""
    statements = _STATEMENTS.format(
        plain="\n".join(f"    - {action}" for action in list_actions()),
        sensitive=", ".join(list_actions(sensitive=True)),
    )
    updated, blocks = _BLOCK.subn(
        lambda block: block["begin"] + textwrap.indent(statements, block["indent"]) + block["end"], template
    )
    if blocks != 1:
        raise CrosscheckError(f"Expected one block of generated read actions, and found {blocks}.")
    return updated


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:]):
        path.write_text(insert_policy(path.read_text(encoding="utf-8")), encoding="utf-8")
