"""A client that can only GET, and that sends each request once in a run."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

import jmespath
import orjson

from crosscheck.config.systems import Instance
from crosscheck.model.base import Json
from crosscheck.model.verification import SYSTEM_NAMES
from crosscheck.verification.evidence import Lookup
from crosscheck.verification.rest.tokens import KeyType, obtain_token
from crosscheck.verification.rest.transport import open_restricted_session
from crosscheck.verification.system import CannotTellError

MAX_PAGES = 50

_ERROR_CODE = "error.status || error.errors[0].reason || error.code || errors[0].code || code"
_MEANINGS = {
    401: "Crosscheck's token is expired or wrong.",
    403: "Crosscheck's token may not read it, and a denial says nothing of whether it exists.",
    429: "That is a rate limit.",
}


@dataclass(frozen=True)
class Reply:
    """An answer. Its body can hold secrets, so only the status and the error's code are ever quoted."""

    system: str
    path: str
    status: int
    content: bytes = field(repr=False)

    @cached_property
    def json(self) -> Any:
        """The parsed body, or None: a proxy or a sign-in page answers in HTML."""
        with suppress(orjson.JSONDecodeError):
            return orjson.loads(self.content)
        return None

    @property
    def code(self) -> str:
        code = jmespath.search(_ERROR_CODE, self.json)
        return code if isinstance(code, str) and re.fullmatch(r"[A-Za-z_]{1,60}", code) else ""

    @property
    def is_not_found(self) -> bool:
        """The API's own 404, not that of something which stands before it."""
        return self.status == 404 and isinstance(self.json, dict)

    @property
    def summary(self) -> str:
        return f"{self.system} answered {f'{self.status} {self.code}'.strip()} to GET {self.path}."

    def make_error(self, *reasons: str) -> CannotTellError:
        meaning = [_MEANINGS[self.status]] if self.status in _MEANINGS else []
        return CannotTellError(self.summary, *meaning, *reasons)

    def select(self, expression: str, shape: type) -> Any:
        """A part of a successful answer. Anything that lacks it is not the API that was meant."""
        if self.status != 200:
            raise self.make_error()
        if not isinstance(value := jmespath.search(expression, self.json), shape):
            raise self.make_error("The answer does not have the form that this API documents.")
        return value

    def read_document(self, required: str) -> Json:
        """The object that was asked for. `required` is a text that every such object has."""
        self.select(required, str)
        return dict(self.json)

    def read_items(self, expression: str) -> list[Json]:
        return [item for item in self.select(expression, list) if isinstance(item, dict)]


class RestClient:
    """One system's API at one address, as one identity, for one run."""

    def __init__(self, lookup: Lookup, url: str, instance: Instance, key_type: KeyType) -> None:
        token = obtain_token(instance, lookup.run, key_type)
        self._system = SYSTEM_NAMES[lookup.system]
        self._url = url
        self._run = lookup.run
        self._session = open_restricted_session(url, instance.ca_bundle, lookup.run.budget)
        self._session.headers.update({"Authorization": f"Bearer {token}", "User-Agent": "crosscheck"})
        self._throttled = False

    def get(self, path: str, query: dict[str, str] | None = None) -> Reply:
        """`path` is a literal, or comes from `paths`."""
        encoded = urlencode(query or {})
        return self._run.call_once((self, path, encoded), lambda: self._request(path, encoded))

    def list_all(self, path: str, query: dict[str, str], items: str, link: str) -> Iterator[Json]:
        """Every item, to the last page. Only a link's query is used, so no answer can choose an address."""
        cursor: dict[str, str] = {}
        for _ in range(MAX_PAGES):
            page = self.get(path, query | cursor)
            yield from page.read_items(items)
            if not (following := jmespath.search(link, page.json)):
                return
            cursor = dict(parse_qsl(urlsplit(str(following)).query))
        raise CannotTellError(f"{self._system}'s listing at {path} did not end within {MAX_PAGES} pages.")

    def _request(self, path: str, query: str) -> Reply:
        if self._throttled:  # the provider may share the limit, and needs it more
            raise CannotTellError(f"{self._system} is limiting requests, so it was not asked again.")
        response = self._session.get(self._url + path, params=query)
        if response.status_code == 429:
            self._throttled = True
        return Reply(self._system, path, response.status_code, response.content)


def connect(lookup: Lookup, url: str, instance: Instance, key_type: KeyType = None) -> RestClient:
    """The run's one client for this address and token."""
    key = (lookup.system, url, instance.token_name)
    return lookup.run.call_once(key, lambda: RestClient(lookup, url, instance, key_type))
