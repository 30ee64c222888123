"""`crosscheck forward`: the process that runs in each cluster."""

from typing import Annotated, Any

import typer


def _declare(name: str, text: str, **settings: Any) -> Any:
    return typer.Option(
        f"--{name}", envvar=f"CROSSCHECK_{name.upper().replace('-', '_')}", help=text, **settings
    )


def forward(
    cluster: Annotated[str, _declare("cluster", "The name that findings and mails give this cluster.")],
    queue_url: Annotated[str, _declare("queue-url", "The stack's ingest queue.")],
    context: Annotated[str | None, _declare("context", "The kubeconfig context, outside a pod.")] = None,
    listen: Annotated[
        str | None, _declare("listen", "Serve /healthz, /readyz and /metrics here.", metavar="HOST:PORT")
    ] = None,
    pod_logs: Annotated[
        bool, _declare("pod-logs", "Send the last log lines of a crashing provider.")
    ] = False,
    all_external_secrets: Annotated[
        bool, _declare("all-external-secrets", "Also report those that Crossplane does not use.")
    ] = False,
    all_argo_applications: Annotated[
        bool, _declare("all-argo-applications", "Also report those without Crossplane resources.")
    ] = False,
    heartbeat_seconds: Annotated[int, _declare("heartbeat-seconds", "Time between heartbeats.", min=1)] = 60,
    watch_seconds: Annotated[
        int, _declare("watch-seconds", "Time after which a watch is renewed.", min=4)
    ] = 300,
    resend_seconds: Annotated[int, _declare("resend-seconds", "Time between full resends.", min=1)] = 21_600,
) -> None:
    """Watch a cluster and send what is wrong to the stack.

    It only reads, and redacts before it sends. The Helm chart runs it in the cluster.

    \b
    Example:
      crosscheck forward --cluster prod-eu --queue-url "$QUEUE_URL"
    """
    from crosscheck.forwarder.daemon import ForwarderSettings, run_forwarder
    from crosscheck.forwarder.intervals import Intervals
    from crosscheck.model.roles import Role

    opted_in = {
        Role.EXTERNAL_SECRET: all_external_secrets,
        Role.SECRET_STORE: all_external_secrets,
        Role.APPLICATION: all_argo_applications,
    }
    settings = ForwarderSettings(
        cluster=cluster,
        queue_url=queue_url,
        context=context,
        listen=listen,
        pod_logs=pod_logs,
        untied=frozenset(role for role, is_wanted in opted_in.items() if is_wanted),
        intervals=Intervals(heartbeat_seconds, watch_seconds, resend_seconds),
    )
    run_forwarder(settings)
