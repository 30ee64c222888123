"""`crosscheck bundle`: one redacted file for a support request."""

from pathlib import Path
from typing import Annotated, get_args

import typer

from crosscheck.cli import options


def bundle(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(metavar="PATH", help="Dumps to redact, instead of reading the cluster."),
    ] = None,
    file: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="Where to write it, or - for stdout. It must be new.",
        ),
    ] = None,
    context: options.Context = None,
    namespace: options.Namespace = None,
    logs: options.Logs = False,
    cluster: options.ClusterName = None,
) -> None:
    """Save a cluster's state, redacted, for a support request.

    It holds packages, runtime configs, resources and Events, and no Secret. `crosscheck analyze` reads
    it back to the same findings.

    \b
    Examples:
      crosscheck bundle
      crosscheck bundle -n payments --logs -o payments.json
      crosscheck bundle dump.yaml -o redacted.json
    """
    from crosscheck.cli import sources
    from crosscheck.cli.output import note, write
    from crosscheck.config import Config
    from crosscheck.inputs.decoders.bundle import pack, save
    from crosscheck.render.phrases import format_count, format_list

    if paths and (namespace or logs):
        raise typer.BadParameter("--namespace and --logs are for a cluster, and a dump is bundled whole.")
    if str(file) in (*get_args(options.ReportFormat), "yaml"):
        raise typer.BadParameter(
            "A bundle is always JSON. Name a file, or - for stdout.", param_hint="--output"
        )
    snapshot = sources.read_saved(paths) if paths else sources.scan_live(context, namespace, logs=logs)
    snapshot = sources.name_cluster(snapshot, Config(), cluster=cluster, context=context)
    file = file or Path(f"crosscheck-bundle-{snapshot.observed_at:%Y%m%d-%H%M%S}.json")
    if file == Path("-"):
        write(pack(snapshot))
    else:
        save(snapshot, file)
        write(str(file))
        note(f"Wrote {format_count(len(snapshot.objects), 'object')} to {file}. Read it before you send it.")
    if snapshot.unreadable:
        note(f"Incomplete. These could not be read: {format_list(sorted(snapshot.unreadable), most=10)}.")
