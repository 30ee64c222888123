import gzip
import itertools

import pytest

from crosscheck.verification import system
from crosscheck.verification.rest.transport import MAX_MEBIBYTES, open_restricted_session
from crosscheck.verification.system import Budget, CannotTellError
from tests.verification.systems.vendor import TOKEN, ask
from tests.verification.systems.worlds import STACK


def get(vendor, answer, seconds=60):
    vendor.otherwise = answer
    return open_restricted_session(vendor.url, None, Budget(seconds)).get(f"{vendor.url}/")


def test_a_compressed_answer_is_read(vendor):
    assert get(vendor, (200, gzip.compress(b"OK"), ("Content-Encoding", "gzip"))).content == b"OK"


def test_an_answer_with_no_end_is_cut_off(vendor):
    with pytest.raises(CannotTellError, match="more than 8 MiB"):
        get(vendor, (200, itertools.repeat(b" " * 65536)))


def test_the_limit_is_on_the_unpacked_size(vendor):
    packed = gzip.compress(bytes((MAX_MEBIBYTES << 20) + 1), 1)
    with pytest.raises(CannotTellError, match="more than 8 MiB"):
        get(vendor, (200, packed, ("Content-Encoding", "gzip")))


def test_an_answer_that_trickles_runs_out_of_time(vendor, monkeypatch):
    def trickle():
        while not vendor.closing.wait(0.01):
            yield b" "

    monkeypatch.setattr(system, "CALL_SECONDS", 0.2)
    with pytest.raises(CannotTellError, match="did not answer in time"):
        get(vendor, (200, trickle()))


def test_half_an_answer_is_none(vendor):
    with pytest.raises(CannotTellError, match="broke off"):
        get(vendor, (200, "[]", ("Content-Length", "100")))


def test_nothing_is_sent_once_the_budget_is_spent(vendor):
    with pytest.raises(CannotTellError, match="ran out"):
        get(vendor, (200, "OK"), seconds=0)
    assert vendor.requests == []


def test_a_session_reaches_only_what_lies_under_its_base(vendor, elsewhere):
    session = open_restricted_session(f"{vendor.url}/api", None, Budget(60))
    for url in (f"{elsewhere.url}/api/x", f"{vendor.url}/api/../x", f"{vendor.url}/api2/x"):
        with pytest.raises(CannotTellError, match="held back"):
            session.get(url)
    assert vendor.requests == elsewhere.requests == []


def test_a_netrc_file_does_not_replace_the_token(vendor, tmp_path, monkeypatch):
    (tmp_path / "netrc").write_text("default login someone password theirs\n")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    ask(STACK.stage(vendor, present=True), STACK.resource)
    assert vendor.requests[0].authorization == f"Bearer {TOKEN}"
