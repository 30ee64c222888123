"""`crosscheck trace`: one tree, from a cluster or a dump."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from crosscheck.cli import options

if TYPE_CHECKING:
    from crosscheck.model.snapshot import Snapshot
    from crosscheck.service.trace import Aliases, Target


def trace(
    what: Annotated[str, typer.Argument(metavar="KIND/NAME", help="The object, as kubectl would name it.")],
    more: Annotated[
        list[str] | None,
        typer.Argument(metavar="PATH", help="Dumps to read instead of the cluster, or - for stdin."),
    ] = None,
    context: options.Context = None,
    namespace: Annotated[
        str | None,
        typer.Option(
            "--namespace", "-n", metavar="NAME", help="Its namespace. Without it, all are searched."
        ),
    ] = None,
    verify: options.Verify = False,
    output: options.Output = "text",
    everything: options.Everything = False,
    fail_on: options.FailOn = None,
    allow_incomplete: options.AllowIncomplete = False,
    now: options.Now = None,
    cluster: options.ClusterName = None,
    config: options.ConfigPath = None,
) -> None:
    """Draw one resource's tree, with its root cause.

    \b
    Examples:
      crosscheck trace database/orders -n team-a
      crosscheck trace queue.sqs.aws.upbound.io jobs --verify
      crosscheck trace claim/orders dump.json
    """
    from crosscheck.cli import reporting, sources
    from crosscheck.service.analysis import examine
    from crosscheck.service.configuration import load_config
    from crosscheck.service.trace import Target, find, list_aliases

    words = [*what.split("/", 1), *(more or [])]  # kubectl also takes KIND NAME
    if len(words) < 2 or not all(words) or "/" in words[1]:
        raise typer.BadParameter("Give a kind and a name, as in database/orders.", param_hint="KIND/NAME")
    kind, name, *paths = words
    target, settings = Target(kind, name, namespace), load_config(config)
    if paths:
        snapshot = sources.read_saved([Path(path) for path in paths])
        aliases = list_aliases(snapshot)
    else:
        snapshot, aliases = _scan_for(target, context)
    snapshot = sources.name_cluster(snapshot, settings, cluster=cluster, context=context)
    focus = find(snapshot, target, aliases)
    report = examine(snapshot, settings, now=now, verify=verify, focus=focus)
    reporting.show(report, output, everything=everything)
    reporting.check_threshold(report, fail_on, allow_incomplete=allow_incomplete)


def _scan_for(target: "Target", context: str | None) -> tuple["Snapshot", "Aliases"]:
    from crosscheck.cli import sources
    from crosscheck.kube.scan import list_served_kinds
    from crosscheck.model.base import CrosscheckError

    served = list_served_kinds(context)
    aliases = {k.group_kind: (k.plural, k.singular, *k.short_names, *k.categories) for k in served}
    meant = [k for k in served if target.matches_kind(k.api_version, k.kind, aliases[k.group_kind])]
    if not meant:
        raise CrosscheckError(
            f"The cluster has no Crossplane kind {target.kind!r}. See `kubectl api-resources`."
        )
    # As in kubectl, a namespace means nothing to a cluster-scoped kind.
    namespace = target.namespace if any(kind.namespaced for kind in meant) else None
    return sources.scan_live(context, namespace), aliases
