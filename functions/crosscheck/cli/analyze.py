"""`crosscheck analyze`: diagnoses saved kubectl output."""

from pathlib import Path
from typing import Annotated

import typer

from crosscheck.cli import options


def analyze(
    paths: Annotated[
        list[Path],
        typer.Argument(metavar="PATH", help="Files, folders, or - for stdin. Together, one cluster."),
    ],
    verify: options.Verify = False,
    output: options.Output = "text",
    everything: options.Everything = False,
    fail_on: options.FailOn = None,
    allow_incomplete: options.AllowIncomplete = False,
    now: options.Now = None,
    context: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="The kubeconfig context for the suggested commands to name."),
    ] = None,
    cluster: options.ClusterName = None,
    config: options.ConfigPath = None,
) -> None:
    """Diagnose saved kubectl output, a trace or a bundle.

    It needs no cluster, and without --verify it calls no cloud.

    \b
    Examples:
      kubectl get claim,composite,managed,events -A -o json | crosscheck analyze -
      crosscheck analyze dumps/ --output html > report.html
      crosscheck analyze dump.json --verify --output script > repair.sh
    """
    from crosscheck.cli import reporting, sources
    from crosscheck.service.analysis import examine
    from crosscheck.service.configuration import load_config

    settings = load_config(config)
    snapshot = sources.name_cluster(sources.read_saved(paths), settings, cluster=cluster, context=context)
    report = examine(snapshot, settings, now=now, verify=verify)
    reporting.show(report, output, everything=everything)
    reporting.check_threshold(report, fail_on, allow_incomplete=allow_incomplete)
