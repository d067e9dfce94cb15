"""Access by address, on a virtual clock and with no network."""

from types import SimpleNamespace

import pytest
from starlette.requests import HTTPConnection

from slaptable.errors import Forbidden, TooFast, Unrecognised
from slaptable.table.seating.viewer import SCREEN, Viewer
from slaptable.web.access import Access

CODE = "KQ7M2X"
GUEST = Viewer(code=CODE)


@pytest.fixture
def clock():
    return SimpleNamespace(now_us=10**9)


@pytest.fixture
def access(clock):
    return Access(lambda: CODE, lan=True, host_names=[], clock=lambda: clock.now_us)


def request(peer="192.0.2.7", host="192.0.2.1:8420", **headers):
    lines = [(name.encode(), value.encode()) for name, value in {"host": host, **headers}.items()]
    return HTTPConnection({"type": "http", "path": "/", "client": (peer, 1), "headers": lines})


def test_a_phone_cannot_pass_for_the_screen(access):
    for host in ("localhost:8420", "127.0.0.1:8420"):
        with pytest.raises(Unrecognised):
            access.viewer(request(host=host, forwarded="for=127.0.0.1"), None, None)
    with pytest.raises(Forbidden):
        access.admit(request(host="localhost:8420"))
    assert access.viewer(request("127.0.0.1", "localhost:8420"), None, None) == SCREEN


def test_after_five_wrong_codes_even_the_right_one_waits_twelve_seconds(access, clock):
    for _ in range(5):
        with pytest.raises(Unrecognised):
            access.viewer(request(), None, "AAAAAA")
    clock.now_us += 11_900_000
    with pytest.raises(TooFast):
        access.viewer(request(), None, CODE)
    assert access.viewer(request("192.0.2.8"), None, CODE) == GUEST
    clock.now_us += 200_000
    assert access.viewer(request(), None, CODE) == GUEST


def test_a_phone_gets_150_requests_at_once_and_30_a_second(access, clock):
    for allowed in (150, 30):
        for _ in range(allowed):
            access.admit(request())
        with pytest.raises(TooFast):
            access.admit(request())
        clock.now_us += 1_000_000
