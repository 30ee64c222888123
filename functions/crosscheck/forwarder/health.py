"""The HTTP server for the kubelet's probes and for Prometheus."""

import socket
import threading
from collections.abc import Callable, Mapping
from http.server import ThreadingHTTPServer

from prometheus_client import MetricsHandler

from crosscheck.model.base import CrosscheckError

Check = Callable[[], str | None]  # what is wrong, if anything


def serve_probes(address: str, checks: Mapping[str, Check]) -> None:
    """Serves `/metrics`, and each check at its path, on `HOST:PORT` until the process ends."""
    host, _, port = address.rpartition(":")
    if not host or not port.isdecimal() or int(port) > 65_535:
        raise CrosscheckError(f"--listen takes HOST:PORT, such as 127.0.0.1:8080, and not {address!r}.")

    class Handler(MetricsHandler):
        timeout = 10

        def do_GET(self) -> None:  # noqa: N802
            path = self.path.partition("?")[0]
            if path == "/metrics":
                super().do_GET()
            elif path not in checks:
                self._answer(404, "not found")
            else:
                problem = checks[path]()
                self._answer(503 if problem else 200, problem or "ok")

        def _answer(self, status: int, text: str) -> None:
            self.send_response(status)
            self.send_header("Content-Type", "text/plain; charset=utf-8")
            self.end_headers()
            self.wfile.write(f"{text}\n".encode())

    class Server(ThreadingHTTPServer):
        address_family = socket.AF_INET6 if ":" in host else socket.AF_INET

    try:
        server = Server((host.strip("[]"), int(port)), Handler)
    except OSError as error:
        raise CrosscheckError(f"Cannot listen on {address}: {error.strerror}.") from None
    threading.Thread(target=server.serve_forever, name="probes", daemon=True).start()
