"""Reads from an API server. There is no way to write here: every request is a GET.

The official client supplies credentials and the connection pool, and no more. Its models and its
`Watch` cost twice the CPU of splitting lines, and hide the statuses that decide what to do next.
"""

import ssl
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from email.utils import mktime_tz, parsedate_tz
from typing import Any

import orjson
import urllib3
from kubernetes.client.rest import RESTClientObject

from crosscheck.kube.kubeconfig import load_credentials, sanitize
from crosscheck.model.base import CrosscheckError, Json

CONNECT_SECONDS = 10
MAX_CONNECTIONS = 4096  # one for each kind, opened on demand
PAGE_SIZE = 100
RELOAD_SECONDS = 2
SKEW_SECONDS = 2  # a Date header proves no smaller difference

Query = Mapping[str, str | int]
_NONE: Mapping[str, str] = {}


class ApiError(Exception):
    """A request that failed. `status` is 0 when no answer came."""

    def __init__(self, status: int, message: str, retry_after: float = 0) -> None:
        super().__init__(sanitize(f"HTTP {status}: {message}" if status else message))
        self.status = status
        self.retry_after = retry_after


class KubeClient:
    """Safe to share between threads. `timeout` is how many seconds the server may stay silent."""

    def __init__(self, context: str | None = None, timeout: float = 75) -> None:
        self.timeout = timeout
        self.context = context
        self._lock = threading.Lock()
        self._skew = timedelta()
        self._log_in()

    def now(self) -> datetime:
        """The time by the API server's clock, which is the same whichever node a forwarder lands on."""
        return datetime.now(UTC) + self._skew

    def get(
        self, path: str, query: Query = _NONE, headers: Mapping[str, str] = _NONE
    ) -> urllib3.BaseHTTPResponse:
        with _translate_errors():
            response = self._open(path, query, {"Accept-Encoding": "gzip", **headers}, self.timeout)
            self._set_clock(response.headers.get("Date", ""))
            response.read(cache_content=True)
        return response

    def list_pages(self, path: str, query: Query) -> Iterator[Json]:
        """One consistent list, in pieces small enough to parse and drop."""
        query = {**query, "limit": PAGE_SIZE}
        while True:
            page = parse_body(self.get(path, query).data)
            yield page
            if not (token := page["metadata"].get("continue")):
                return
            query["continue"] = token

    @contextmanager
    def watch(self, path: str, query: Query, version: str, seconds: int) -> Iterator[Iterator[Json]]:
        """Changes since `version`. The server hangs up after `seconds`, so longer silence is an error."""
        query = {**query, "watch": 1, "resourceVersion": version, "timeoutSeconds": seconds}
        with _translate_errors():
            response = self._open(path, query | {"allowWatchBookmarks": 1}, {}, seconds + self.timeout)
            try:
                yield map(parse_body, _read_lines(response))
            finally:
                response.close()
                response.release_conn()

    def _set_clock(self, date: str) -> None:
        if parsed := parsedate_tz(date):
            skew = mktime_tz(parsed) + 0.5 - time.time()
            self._skew = timedelta(seconds=skew if abs(skew) > SKEW_SECONDS else 0)

    def _log_in(self) -> None:
        self._logged_in_at = time.monotonic()
        self._configuration, self.context = load_credentials(self.context)
        self.host: str = self._configuration.host
        self._pool = _make_pool(self._configuration)

    def _open(
        self, path: str, query: Query, headers: Mapping[str, str], read_timeout: float
    ) -> urllib3.BaseHTTPResponse:
        response = self._pool.request(
            "GET",
            self.host + path,
            fields={name: str(value) for name, value in query.items()},
            headers={"User-Agent": "crosscheck", **self._make_auth_header(), **headers},
            timeout=urllib3.Timeout(connect=min(CONNECT_SECONDS, self.timeout), read=read_timeout),
            preload_content=False,
            retries=False,
            redirect=False,
        )
        if response.status in (200, 304):
            return response
        error = _parse_error(response)
        if response.status == 401:
            self._log_in_again()
        raise error

    def _make_auth_header(self) -> dict[str, str]:
        with self._lock:  # renewing a token may run a plugin
            token = self._configuration.get_api_key_with_prefix("BearerToken")
        return {"Authorization": token.strip()} if token else {}

    def _log_in_again(self) -> None:
        """The client rereads a rotated token after a minute at best, and a certificate never."""
        with self._lock:
            if time.monotonic() - self._logged_in_at > RELOAD_SECONDS:
                try:
                    self._log_in()
                except CrosscheckError as error:
                    raise ApiError(401, str(error)) from None


@contextmanager
def require_connection(api: KubeClient) -> Iterator[None]:
    """Turns a failure of the first request into an error for the user."""
    try:
        yield
    except ApiError as error:
        where = f"{api.host} (context {api.context})" if api.context else api.host
        advice = "Log in again" if error.status in (401, 403) else "Check the context and your network"
        raise CrosscheckError(f"Cannot read the cluster at {sanitize(where)}: {error}. {advice}.") from None


def parse_body(body: bytes) -> Json:
    try:
        document = orjson.loads(body)
    except orjson.JSONDecodeError:
        document = None
    if not isinstance(document, dict):
        raise ApiError(0, "the answer is not a JSON object")
    return document


def _make_pool(configuration: Any) -> urllib3.PoolManager:
    """Connections share one TLS context, which saves 35 MB at a thousand kinds."""
    configuration.connection_pool_maxsize = MAX_CONNECTIONS
    configuration.keep_alive = True
    pool: urllib3.PoolManager = RESTClientObject(configuration).pool_manager
    try:
        tls = ssl.create_default_context(cafile=configuration.ssl_ca_cert)
        if configuration.cert_file:
            tls.load_cert_chain(configuration.cert_file, configuration.key_file)
    except OSError as error:
        raise CrosscheckError(f"The cluster's certificates cannot be used: {sanitize(str(error))}") from None
    tls.verify_flags &= ~ssl.VERIFY_X509_STRICT  # kubectl accepts the CAs of older clusters, and so do we
    tls.check_hostname = configuration.verify_ssl
    if not configuration.verify_ssl:
        urllib3.disable_warnings(urllib3.exceptions.InsecureRequestWarning)
    pool.connection_pool_kw.update(ssl_context=tls, ca_certs=None, cert_file=None, key_file=None)
    return pool


def _read_lines(response: urllib3.BaseHTTPResponse) -> Iterator[bytes]:
    rest = b""
    while chunk := response.read1(65_536):
        *lines, rest = (rest + chunk).split(b"\n")
        yield from lines


def _parse_error(response: urllib3.BaseHTTPResponse) -> ApiError:
    try:
        message = str(parse_body(response.data).get("message", ""))
    except ApiError:
        message = response.reason or ""
    wait = response.headers.get("Retry-After", "")
    return ApiError(response.status, message, int(wait) if wait.isdecimal() else 0)


@contextmanager
def _translate_errors() -> Iterator[None]:
    try:
        yield
    except urllib3.exceptions.NewConnectionError as error:
        raise ApiError(0, str(error.__cause__ or error)) from None
    except urllib3.exceptions.TimeoutError:
        raise ApiError(0, "the API server did not answer in time") from None
    except (urllib3.exceptions.HTTPError, OSError) as error:
        raise ApiError(0, str(error)) from None
