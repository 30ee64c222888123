"""A loopback server that plays a vendor's API, and the means to put a question to it."""

import json
import threading
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qsl

from crosscheck.config import parse_config
from crosscheck.model.resource import CREATE_PENDING, EXTERNAL_NAME
from crosscheck.model.trim import trim
from crosscheck.model.verification import LookupRequest, Question
from crosscheck.verification.system import Budget, Run
from crosscheck.verification.verifier import verify

TOKEN = "plainwordsthatnoredactionwouldcatch"
NOW = datetime(2026, 3, 1, 12, tzinfo=UTC)
ATTEMPT = NOW - timedelta(hours=2)
DURING = (ATTEMPT + timedelta(seconds=2)).isoformat()
LONG_BEFORE = (ATTEMPT - timedelta(days=30)).isoformat()


class Request(NamedTuple):
    method: str
    path: str
    query: dict
    authorization: str | None
    operation: str | None
    body: str


class _Handler(BaseHTTPRequestHandler):
    def respond(self):
        path, _, query = self.path.partition("?")
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        named = self.headers["Authorization"], self.headers["X-Amz-Target"]
        request = Request(self.command, path, dict(parse_qsl(query)), *named, sent)
        self.server.requests.append(request)
        answer = self.server.routes.get(path, self.server.otherwise)
        status, body, *headers = answer(request) if callable(answer) else answer
        if isinstance(body, dict | list):
            body, headers = json.dumps(body), [*headers, ("Content-Type", "application/json")]
        with suppress(OSError):  # the client may have given up
            self.send_response_only(status)
            for header in headers:
                self.send_header(*header)
            self.end_headers()
            for part in [body] if isinstance(body, str | bytes) else body:
                self.wfile.write(part.encode() if isinstance(part, str) else part)

    do_GET = do_POST = respond  # noqa: N815


class Vendor(ThreadingHTTPServer):
    """`routes` maps a path to `(status, body, *headers)`, or to a function of the request that gives that."""

    request_queue_size = 32

    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}"
        self.closing = threading.Event()
        self.reset()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def reset(self):
        self.routes, self.requests, self.otherwise = {}, [], (404, "404 page not found")
        return self

    @property
    def paths(self):
        return [request.path for request in self.requests]


def managed(api, external=None, observed=None, config=None, namespace=None, **parameters):
    """A managed resource called `shop` whose create is unconfirmed. `api` is `Kind.group`."""
    kind, group = api.split(".", 1)
    annotations = {CREATE_PENDING: ATTEMPT.isoformat()} | ({EXTERNAL_NAME: external} if external else {})
    metadata = {"name": "shop", "uid": "u-1", "namespace": namespace, "annotations": annotations}
    return {
        "apiVersion": f"{group}/v1beta1",
        "kind": kind,
        "metadata": metadata | {"creationTimestamp": ATTEMPT.isoformat()},
        "spec": {"forProvider": parameters, "providerConfigRef": config or {"name": "default"}},
        "status": {"atProvider": {"id": observed} if observed else {}},
    }


def provider_config(group, **spec):
    metadata = {"name": "default"}
    return {"apiVersion": f"{group}/v1beta1", "kind": "ProviderConfig", "metadata": metadata, "spec": spec}


def entry(**fields):
    return [{"providerConfigs": ["default"], **fields}]


def ask_all(systems, resources, config=None, cluster=""):
    """The verifier's answers. Objects pass `trim` first, so a field that it drops fails the test."""
    lookups = [
        LookupRequest(
            question=Question.CREATION, resource=trim(resource), provider_config=config and trim(config)
        )
        for resource in resources
    ]
    run = Run(parse_config(json.dumps({"systems": systems}), "crosscheck.yaml"), NOW, Budget(60), cluster)
    answers = verify(lookups, run)
    for answer in answers:
        assert answer.evidence
        assert TOKEN not in answer.model_dump_json()
        assert "unexpected" not in get_evidence(answer)
    return answers


def ask(systems, resource, config=None):
    return ask_all(systems, [resource], config)[0]


def get_evidence(answer):
    return " ".join(answer.evidence)
