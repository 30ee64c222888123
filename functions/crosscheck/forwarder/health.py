"""The HTTP server for the kubelet's probes and for Prometheus."""

import socket
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from crosscheck.model.base import CrosscheckError

Check = Callable[[], str | None]  # what is wrong, if anything


@contextmanager
def serve_probes(address: str, checks: Mapping[str, Check]) -> Iterator[None]:
    """Serves `/metrics`, and each check at its path, on `HOST:PORT`."""
    host, _, port = address.rpartition(":")
    if not host or not port.isdecimal() or int(port) > 65_535:
        raise CrosscheckError(f"--listen takes HOST:PORT, such as 127.0.0.1:8080, and not {address!r}.")

    class Handler(BaseHTTPRequestHandler):
        timeout = 10

        def do_GET(self) -> None:
            path = self.path.partition("?")[0]
            if path == "/metrics":
                self._answer(200, generate_latest(), CONTENT_TYPE_LATEST)
            elif path not in checks:
                self._answer(404, b"not found\n")
            elif problem := checks[path]():
                self._answer(503, f"{problem}\n".encode())
            else:
                self._answer(200, b"ok\n")

        def _answer(self, status: int, body: bytes, media: str = "text/plain; charset=utf-8") -> None:
            self.send_response(status)
            self.send_header("Content-Type", media)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_: object) -> None:
            """A line for each probe would bury the rest of the log."""

    class Server(ThreadingHTTPServer):
        address_family = socket.AF_INET6 if ":" in host else socket.AF_INET

    try:
        server = Server((host.strip("[]"), int(port)), Handler)
    except OSError as error:
        raise CrosscheckError(f"Cannot listen on {address}: {error.strerror}.") from None
    threading.Thread(target=server.serve_forever, name="probes", daemon=True).start()
    try:
        yield
    finally:
        server.shutdown()
        server.server_close()
