"""A new join code, which shuts out whoever has only the old one."""

import json
from contextlib import contextmanager

import pytest
from websockets.sync.client import connect

from tests.support.cli import slaptable
from tests.support.daemon import LAN_FLAGS, PATIENCE_S, PHONE_HOST, Daemon, bearer
from tests.support.own_network import own_address


@pytest.fixture(scope="module")
def daemon(tmp_path_factory):
    with Daemon(tmp_path_factory.mktemp("table"), *LAN_FLAGS) as daemon:
        daemon.wait_for(lambda view: view["join"])
        yield daemon


def code_of(daemon):
    return daemon.view()["join"]["code"]


def guest(code):
    return {"Host": PHONE_HOST, "X-Table-Code": code}


def renew(daemon, headers=None):
    return daemon.api.post("/api/join/code", headers=headers).raise_for_status().json()


@contextmanager
def watching(daemon, **hello):
    """Gives a function that reads the socket's next view or refusal."""
    with connect(daemon.socket_url, proxy=None) as socket:

        def read():
            while (message := json.loads(socket.recv(PATIENCE_S)))["type"] == "ping":
                pass
            return message

        socket.send(json.dumps({"type": "hello", **hello}))
        assert read()["type"] == "view"
        yield read


@contextmanager
def following(daemon, headers):
    with daemon.api.stream("GET", "/api/events", headers=headers) as stream:
        events = (line for line in stream.iter_lines() if line.startswith("data:"))
        assert next(events)
        yield events


def test_the_old_code_stops_working_everywhere_and_seated_phones_stay(daemon):
    old, ana, _ = code_of(daemon), daemon.join("Ana"), daemon.join("Ben")
    host = daemon.api.post("/api/host", headers=guest(old)).json()["token"]
    with (
        watching(daemon, code=old) as guests_socket,
        watching(daemon, token=ana) as anas_socket,
        following(daemon, guest(old)) as guests_events,
        following(daemon, bearer(ana)) as anas_events,
    ):
        new = renew(daemon, bearer(host))["code"]
        daemon.begin("hands-down-dealt")
        while (message := guests_socket())["type"] == "view":
            assert message["game"] is None
        assert (message["kind"], "new code" in message["error"]) == ("denied", True)
        assert list(guests_events) == []
        while not (view := anas_socket())["game"]:
            pass
        assert new not in json.dumps(view)
        assert "hands-down-dealt" in next(anas_events)

    for _ in ("before a restart", "after it"):
        answers = (daemon.api.get("/api/view", headers=guest(code)) for code in (old, new))
        assert [answer.status_code for answer in answers] == [401, 200]
        assert [daemon.view(token)["you"]["role"] for token in (ana, host)] == ["seat", "host"]
        daemon.restart()


def test_the_paddles_can_make_one(daemon):
    daemon.api.delete("/api/game").raise_for_status()
    old = daemon.wait_for(lambda view: view["join"])["join"]["code"]
    for entry in ("Join with a phone", "Make a new code"):
        daemon.api.post("/api/menu", json={"key": "choose", "entry": entry}).raise_for_status()
    assert daemon.view()["join"]["code"] != old
    daemon.api.post("/api/menu", json={"key": "close"}).raise_for_status()


def test_a_token_that_is_taken_back_ends_its_events_too(daemon):
    daemon.api.delete("/api/game").raise_for_status()
    cy = daemon.api.post("/api/join", json={"name": "Cy"}).json()
    with following(daemon, bearer(cy["token"])) as events:
        daemon.api.delete(f"/api/places/{cy['place']}").raise_for_status()
        assert list(events) == []


def test_the_terminal_the_qr_code_and_pair_follow(tmp_path):
    own_address()
    with Daemon(tmp_path, "--lan") as daemon:
        addresses = (line.strip() for line in daemon.process.stdout if line.startswith("http"))
        old, picture = next(addresses), daemon.api.get("/api/join/qr.svg").text
        new = renew(daemon)
        assert new["url"] == next(addresses) == daemon.view()["join"]["url"] != old
        assert daemon.api.get("/api/join/qr.svg").text != picture
        pairing = json.loads(slaptable("pair", "--data", tmp_path, "--json").stdout)
        assert pairing["url"].endswith(f"#{new['code']}")
