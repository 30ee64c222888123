"""`crosscheck scan`: diagnoses a live cluster."""

from crosscheck.cli import options


def scan(
    context: options.Context = None,
    namespace: options.Namespace = None,
    verify: options.Verify = False,
    output: options.Output = "text",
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
    from crosscheck.service.analysis import examine
    from crosscheck.service.configuration import load_config

    settings = load_config(config)
    snapshot = sources.scan_live(context, namespace, logs=logs)
    snapshot = sources.name_cluster(snapshot, settings, cluster=cluster, context=context)
    report = examine(snapshot, settings, now=now, verify=verify)
    reporting.show(report, output, everything=everything)
    reporting.check_threshold(report, fail_on, allow_incomplete=allow_incomplete)
