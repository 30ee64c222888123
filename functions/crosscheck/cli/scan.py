"""`crosscheck scan`: diagnoses a live cluster."""

import typer

from crosscheck.cli import options

app = typer.Typer(add_completion=False)


@app.command()
def scan(
    context: options.Context = None,
    namespace: options.Namespace = None,
    verify: options.Verify = False,
    output: options.Output = options.Format.TEXT,
    everything: options.Everything = False,
    fail_on: options.FailOn = None,
    allow_incomplete: options.AllowIncomplete = False,
    logs: options.Logs = False,
    now: options.Now = None,
    cluster: options.ClusterName = None,
    config: options.ConfigPath = None,
) -> None:
    """Say what is broken in a cluster, and why.

    It reads through your kubeconfig, changes nothing and never reads a Secret.

    \b
    Examples:
      crosscheck scan
      crosscheck scan --context prod-eu -n payments --verify
      crosscheck scan --output html > report.html
      crosscheck scan --fail-on critical
    """
    from crosscheck.cli import reporting, sources
    from crosscheck.service.configuration import load_config

    settings = load_config(config)
    snapshot = sources.scan_live(context, namespace, logs=logs)
    snapshot = sources.name_cluster(snapshot, settings, cluster=cluster, context=context)
    report = reporting.examine(snapshot, settings, now=now, verify=verify)
    reporting.show(report, output, everything=everything)
    reporting.finish(report, fail_on, allow_incomplete=allow_incomplete)
