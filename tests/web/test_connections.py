"""Callers who connect and then keep the table waiting. Each goes to this test's own server."""

import errno
import json
import logging
import socket
import sys
from contextlib import suppress

import pytest
from starlette.responses import FileResponse

from slaptable.appliance.loan import GRANTED, LOAN_PATH
from slaptable.web.connections import MOST_IN_ALL, MOST_PER_ADDRESS
from tests.support.daemon import PATIENCE_S
from tests.support.served import (
    OTHER_PHONE,
    PHONE,
    SCREEN,
    Caller,
    answer,
    is_open,
    request,
    served,
)
from tests.support.units import wait_until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs several loopback addresses")

LARGE_FILE = "/swagger/swagger-ui-bundle.js"
STALLS = {
    "nothing": b"",
    "half a head": b"GET /play HTTP/1.1\r\nHost: table.test\r\nX-Slowly: ",
    "half a body": request("/api/join", body=b"{", Content_Length=1000),
    "half a second head": request("/api/health") + b"GET /",
    "the rest of a refused body": request("/api/join", body=b"{", Content_Length=10**9),
}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with served(tmp_path_factory.mktemp("table")) as server:
        yield server


@pytest.fixture
def caller(server, caplog):
    with Caller(server.port) as caller:
        yield caller
    server.wait(3600)
    assert caplog.get_records("call") == []


def heard(opened):
    return json.loads(opened.recv(PATIENCE_S))["type"]


@pytest.mark.parametrize("sent", STALLS.values(), ids=STALLS)
def test_a_caller_who_dribbles_is_dropped_and_each_byte_buys_no_time(server, caller, sent):
    line = caller.connect(sending=sent)
    if sent in (STALLS["half a second head"], STALLS["the rest of a refused body"]):
        answer(line)
    for _ in range(4):
        line.sendall(sent[-1:])
        server.wait(4)
    assert is_open(line)
    server.wait(5)
    assert not is_open(line)


def test_a_caller_who_never_reads_is_dropped(server, caller):
    line = caller.connect(sending=request(LARGE_FILE) * 20)

    def dropped():
        server.wait(21)
        with suppress(ConnectionError):
            line.send(b"G")  # or the hanging up would queue behind all that is unread
        return not is_open(line)

    wait_until(dropped)


def test_a_slow_reader_gets_all_of_a_large_download(server, caller):
    line = caller.connect(
        sending=request(LARGE_FILE) * 5 + request("/api/health", Connection="close")
    )
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 64 * 1024)
    with line.makefile("rb") as download:
        server.settle(turns=2000)  # for the kernel's buffers to fill
        for _ in range(12):
            download.read(200_000)
            server.wait(5)
        assert b'"status"' in download.read()[-500:]


def test_a_request_that_is_cut_short_is_not_carried_out(server, caller):
    caller.connect(
        SCREEN, request("/api/join", SCREEN, b'{"name": "Eve"}', Content_Length=99)
    ).close()
    server.wait(1)
    assert json.loads(caller.ask("/api/view", SCREEN)[1])["seats"] == []


def test_an_event_stream_may_be_silent_for_as_long_as_it_likes(server, caller):
    stream = caller.connect(SCREEN, request("/api/events", SCREEN))
    assert b"200 OK" in stream.recv(4096)
    server.wait(600)
    assert is_open(stream)


def test_so_may_a_command_that_has_borrowed_the_unit(server, caller):
    server.unit.lend = server.unit.take_back = lambda: None
    loan = caller.socket(SCREEN, LOAN_PATH)
    assert loan.recv(PATIENCE_S) == GRANTED
    server.wait(600)
    assert loan.ping().wait(PATIENCE_S)


@pytest.mark.parametrize("crowd", [PHONE, SCREEN], ids=["a phone", "a proxy"])
@pytest.mark.parametrize("sent", STALLS.values(), ids=STALLS)
def test_one_address_crowds_out_nobody(server, caller, crowd, sent):
    pages = [caller.socket(SCREEN, watching=None), caller.socket(crowd, code=server.code)]
    assert [heard(page) for page in pages] == ["view", "view"]
    about_to_ask = caller.connect(OTHER_PHONE)
    for _ in range(MOST_IN_ALL + 10):
        caller.connect(crowd, sent)
    assert caller.ask("/api/view", SCREEN)[0] == 200
    about_to_ask.sendall(request("/play"))
    assert answer(about_to_ask)[0] == 200
    assert heard(caller.socket(OTHER_PHONE, code=server.code)) == "view"
    assert all(page.ping().wait(PATIENCE_S) for page in pages)


def test_sockets_that_never_say_hello_take_no_phones_place(server, caller):
    for _ in range(20):
        caller.socket(PHONE)
    assert heard(caller.socket(PHONE, code=server.code)) == "view"


def test_a_full_table_drops_a_connection_of_whoever_has_most(server, caller):
    few = [caller.connect(OTHER_PHONE) for _ in range(6)]
    for address in ("127.0.0.4", "127.0.0.5", "127.0.0.6"):
        for _ in range(MOST_PER_ADDRESS):
            caller.connect(address)
    assert caller.ask("/api/view", SCREEN)[0] == 200
    assert all(map(is_open, few))


def test_bad_requests_log_nothing(caller):
    for sent in (
        b"\x16\x03\x01 hello\r\n\r\n",
        request("/play", Connection="upgrade", Upgrade="x"),
    ):
        assert answer(caller.connect(sending=sent))[0] in (200, 400)
    for path in ("/static/%00", "/static/" + "x" * 5000):
        assert caller.ask(path)[0] == 404


def test_an_endless_head_is_not_kept(server, caller):
    line = caller.connect(sending=STALLS["half a head"] + b"x" * 40_000)
    wait_until(lambda: not is_open(line))


@pytest.mark.parametrize("ranges", ["0" * 16_000 + "a-", ",".join(["0-0"] * 4000)], ids=len)
def test_a_long_range_header_is_answered(caller, ranges):
    assert caller.ask("/play", Range=f"bytes={ranges}")[0] in (200, 206, 400)


@pytest.mark.timeout(10)
def test_starlette_reads_a_range_header_in_linear_time():
    """One that takes quadratic time needs minutes for either of these."""
    apart = ",".join(f"{2 * start}-{2 * start}" for start in range(100_000))
    for ranges in ("0" * 500_000 + "a-,0-0", apart):
        assert FileResponse._parse_range_header(f"bytes={ranges}", 10**6)[:1] in ([], [(0, 1)])


class Failing(socket.socket):
    """As on Windows, where a caller who has already left makes `accept` fail."""

    errors = ()

    def accept(self):
        accepted, address = super().accept()
        if self.errors:
            accepted.close()
            raise self.errors.pop()
        return accepted, address


def test_the_listener_outlives_a_failed_accept(tmp_path, caplog):
    listener = Failing(fileno=socket.create_server((SCREEN, 0)).detach())
    listener.errors = [
        ConnectionResetError(errno.ECONNRESET, "Connection reset"),
        OSError(errno.EINVAL, "The specified network name is no longer available"),
        OSError(errno.EMFILE, "Too many open files"),
    ]
    with served(tmp_path, listener) as server, Caller(server.port) as caller:
        for _ in range(len(listener.errors)):
            caller.connect()
            server.wait(1)
        assert (listener.errors, caller.ask("/api/health")[0]) == ([], 200)
    assert [record.levelno for record in caplog.records] == [logging.WARNING] * 2
