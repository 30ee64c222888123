"""A loopback HTTP proxy for the faults that a healthy server will not show on request."""

import json
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

import urllib3

DRIP = "drip"  # an answer that never ends and never pauses for long


class Request(NamedTuple):
    path: str
    headers: dict
    body: bytes

    @property
    def is_watch(self):
        return "watch=1" in self.path

    @property
    def is_list(self):
        return "limit=" in self.path


class Reply(NamedTuple):
    status: int
    body: dict | str
    headers: dict = {}


class Proxy(ThreadingHTTPServer):
    """`rule` sees each request, and gives a `Reply`, `DRIP`, or None to let it through.

    `rewrite` may change the headers of an answer.
    """

    request_queue_size = 256

    def __init__(self, upstream, ca):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.rule = lambda request: None
        self.rewrite = lambda headers: headers
        self.requests = []
        self.upstream = upstream
        self.pool = urllib3.PoolManager(ca_certs=ca and str(ca), retries=False, maxsize=256)
        self.streams = {}
        self.is_closing = False

    def silence(self):
        """Open watches stay open, and carry nothing ever again."""
        for stream in list(self.streams.values()):
            stream.is_silenced = True

    def hang_up(self, part=""):
        """Ends the open watches whose path holds `part`."""
        for response, stream in list(self.streams.items()):
            if part in stream.path:
                with suppress(OSError, ValueError, RuntimeError):
                    response.shutdown()

    def handle_error(self, request, client_address):
        """Clients are killed on purpose."""


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    is_silenced = False

    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = Request(self.path, dict(self.headers), body)
        self.server.requests.append(request)
        match self.server.rule(request):
            case Reply(status, body, headers):
                self._begin(status, headers)
                self._write((body if isinstance(body, str) else json.dumps(body)).encode())
            case None:
                self._relay(request)
            case _:
                self._begin(200, {})
                while self.server.rule(request) is DRIP and not self.server.is_closing:
                    self._write(b" ")
                    time.sleep(0.2)
        self._write(b"")

    def do_POST(self):
        self.do_GET()

    def log_message(self, *_):
        pass

    def _relay(self, request):
        proxy = self.server
        response = proxy.pool.urlopen(
            self.command,
            proxy.upstream + self.path,
            body=request.body or None,
            headers=request.headers,
            preload_content=False,
        )
        if request.is_watch:
            proxy.streams[response] = self
        try:
            self._begin(response.status, response.headers)
            while chunk := response.read1(65_536, decode_content=False):
                self._write(chunk)
        except urllib3.exceptions.HTTPError:
            self.close_connection = True
        finally:
            proxy.streams.pop(response, None)
            response.close()
            response.release_conn()
        while self.is_silenced and not proxy.is_closing:
            time.sleep(0.2)

    def _begin(self, status, headers):
        self.is_bodiless = status == 304
        self.send_response_only(status)
        for name, value in self.server.rewrite(headers).items():
            if name.lower() not in ("content-length", "transfer-encoding", "connection"):
                self.send_header(name, value)
        if not self.is_bodiless:
            self.send_header("Transfer-Encoding", "chunked")
        self.end_headers()

    def _write(self, chunk):
        if not (self.is_silenced or self.is_bodiless):
            self.wfile.write(b"%x\r\n%b\r\n" % (len(chunk), chunk))


@contextmanager
def run_proxy(upstream, ca=None):
    with Proxy(upstream, ca) as proxy:
        threading.Thread(target=proxy.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield proxy
        finally:
            proxy.is_closing = True
            proxy.hang_up()
            proxy.shutdown()
