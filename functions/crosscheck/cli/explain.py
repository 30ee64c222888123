"""`crosscheck explain`: diagnoses one pasted error."""

import json
import sys
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from crosscheck.cli import options
from crosscheck.cli.output import write, write_lines

if TYPE_CHECKING:
    from crosscheck.model.resource import Resource


MAX_ERROR = 256_000


def explain(
    error: Annotated[
        list[str] | None,
        typer.Argument(metavar="ERROR", help="The error's text. Without it, or with -, stdin."),
    ] = None,
    resource: Annotated[
        str | None,
        typer.Option(
            metavar="KIND.GROUP/NAME",
            help="The managed resource that shows it, for its vendor's advice and commands that name it.",
        ),
    ] = None,
    namespace: Annotated[
        str | None, typer.Option("--namespace", "-n", metavar="NAME", help="That resource's namespace.")
    ] = None,
    context: Annotated[
        str | None, typer.Option(metavar="NAME", help="The kubeconfig context for the commands to name.")
    ] = None,
    output: options.TextOrJson = "text",
    config: options.ConfigPath = None,
) -> None:
    """Say what one error message means, and what to do.

    It needs no cluster and calls nothing. Secrets in the text are redacted first.

    \b
    Examples:
      crosscheck explain "api error VpcLimitExceeded: too many VPCs"
      crosscheck explain --resource vpc.ec2.aws.upbound.io/main < error.txt
    """
    from crosscheck.diagnosis.rules.catalog import Catalog, Scope, Signal
    from crosscheck.model.redaction import redact
    from crosscheck.remediation.kubectl import Kubectl
    from crosscheck.render.rules import dump_match, render_match
    from crosscheck.service.configuration import load_config

    catalog = Catalog.load(load_config(config).rules)
    scope = Scope(_parse_resource(resource, namespace) if resource else None, Kubectl(context))
    message = redact(_read_error(error or ["-"]))
    match = catalog.classify(Signal(message), scope)
    if output == "json":
        write(json.dumps(dump_match(match, message), indent=2))
    else:
        write_lines(partial(render_match, match), widest=sys.maxsize)


def _read_error(words: list[str]) -> str:
    from crosscheck.model.base import CrosscheckError

    if words != ["-"]:
        text = " ".join(words)
    elif sys.stdin.isatty():
        text = ""
    else:
        content = sys.stdin.buffer.read(MAX_ERROR + 1)
        if len(content) > MAX_ERROR:
            raise CrosscheckError(
                "That is over 256 kB, too long for one error. A dump goes to `crosscheck analyze`."
            )
        text = content.decode(json.detect_encoding(content), errors="replace")
    if not text.strip():
        raise CrosscheckError('Give the error to explain, as in `crosscheck explain "TEXT"`, or pipe it in.')
    return text.strip()


def _parse_resource(address: str, namespace: str | None) -> "Resource":
    from crosscheck.model.base import CrosscheckError
    from crosscheck.model.resource import Resource
    from crosscheck.model.roles import Role
    from crosscheck.model.trim import trim

    group_kind, _, name = address.partition("/")
    kind, _, group = group_kind.partition(".")
    body = {"apiVersion": f"{group}/v1", "kind": kind, "metadata": {"name": name, "namespace": namespace}}
    if not group or (trimmed := trim(body, Role.MANAGED)) is None:
        raise CrosscheckError("--resource takes KIND.GROUP/NAME, such as queue.sqs.aws.upbound.io/jobs.")
    return Resource(trimmed)
