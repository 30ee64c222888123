"""Crosscheck's own commands, as a mail or a step gives them. Pasted, each must reach the right stack."""

import shlex

DEFAULT_STACK = "crosscheck"


def format_stack_command(stack: str, *words: str) -> str:
    flag = [] if stack == DEFAULT_STACK else ["--stack", stack]
    return shlex.join(["crosscheck", *words, *flag])
