"""A host and a guest on the network: what each may do, and that neither is sent a hidden card."""

import json
import re

import pytest

from tests.support.daemon import PATIENCE_S, Daemon, bearer
from tests.support.own_network import from_a_phone, own_address, socket_from_a_phone

SOME_HOST_ACTIONS = {
    *("POST /api/games", "DELETE /api/game", "POST /api/solo", "POST /api/games/{id}/resume"),
    *("PATCH /api/places/{place}", "DELETE /api/places/{place}/phone", "PATCH /api/settings"),
    *("POST /api/game/actions", "POST /api/game/next", "POST /api/game/rematch"),
    *("DELETE /api/host", "POST /api/host/consent", "POST /api/power-off", "GET /api/export"),
    "POST /api/join/code",
}
BODIES = {
    "/api/game/actions": {"game": 1, "after": 0, "action": {"type": "draw"}},
    "/api/game/questions": {"question": {"type": "hint"}},
}


@pytest.fixture(scope="module")
def daemon(tmp_path_factory):
    own_address()
    with Daemon(tmp_path_factory.mktemp("table"), "--sim", "--lan", "--pace", 10) as daemon:
        daemon.wait_for(lambda view: view["join"])
        yield daemon


@pytest.fixture
def guest(daemon):
    daemon.code = daemon.view()["join"]["code"]
    for path in ("/api/game", "/api/host", *(f"/api/places/{place}" for place in (1, 2, 3))):
        daemon.api.delete(path).raise_for_status()
    with from_a_phone(daemon, **{"X-Table-Code": daemon.code}) as guest:
        yield guest
        if daemon.view()["asking"]:  # or it would hold up the next test's requests
            daemon.api.post("/api/host/consent", json={"agree": True}).raise_for_status()


def token_from(answer):
    return answer.raise_for_status().json()["token"]


def routes(daemon):
    for path, methods in daemon.api.get("/api/openapi.json").json()["paths"].items():
        for method in methods:
            yield method.upper(), path


def status(client, method, path, headers=None):
    address = re.sub(r"{\w+}", "2", path)
    with client.stream(method, address, json=BODIES.get(path, {}), headers=headers) as answer:
        return answer.status_code


def test_without_the_code_nobody_is_the_host_just_for_asking(daemon, guest):
    with from_a_phone(daemon) as stranger:
        assert stranger.post("/api/host").status_code == 401
        assert daemon.view()["host"] is None
        daemon.agree_by_next()
        assert daemon.view(token_from(stranger.post("/api/host")))["you"]["role"] == "host"


def test_a_guest_is_refused_every_host_action(daemon, guest):
    """It reaches no more than a seat does, and test_access.py lists that."""
    daemon.seat("Ana", "Ben")
    seat = bearer(daemon.join("Ana"))
    daemon.begin("hands-down")
    token_from(guest.post("/api/host"))
    before = daemon.view()
    refused = {" ".join(route) for route in routes(daemon) if status(guest, *route) == 403}
    kept_from_seats = {" ".join(r) for r in routes(daemon) if status(guest, *r, seat) == 403}
    assert refused >= SOME_HOST_ACTIONS
    assert kept_from_seats - refused == {"POST /api/join"}
    for key in ("seats", "host", "game", "settings"):
        assert daemon.view()[key] == before[key]


def test_a_host_is_refused_only_what_would_give_away_cards_or_the_table(daemon, guest):
    host = bearer(token_from(guest.post("/api/host")))
    forbidden = {
        " ".join(route)
        for route in routes(daemon)
        if route != ("DELETE", "/api/host")
        and status(guest, *route, host) == 403
        and status(daemon.api, *route) != 403
    }
    assert forbidden == {"GET /api/backup", "POST /api/host/pairing"}


def test_a_second_host_waits_for_the_first_to_agree(daemon, guest):
    first = token_from(guest.post("/api/host"))
    ben = token_from(guest.post("/api/join", json={"name": "Ben"}))
    assert guest.post("/api/host", headers=bearer(ben)).status_code == 409
    guest.post("/api/host/consent", json={"agree": True}, headers=bearer(first)).raise_for_status()
    host = token_from(guest.post("/api/host", headers=bearer(ben)))
    assert daemon.view(host)["you"] == {"role": "host", "place": 1, "seat": 1}
    assert guest.delete("/api/game", headers=bearer(first)).status_code == 401


def first_view(daemon, **hello):
    with socket_from_a_phone(daemon) as socket:
        socket.send(json.dumps({"type": "hello", **hello}))
        return json.loads(socket.recv(PATIENCE_S))


@pytest.mark.parametrize("kind", ["hands-down-dealt", "hand-and-foot-dealt"])
def test_no_road_leads_a_host_to_a_hidden_card(daemon, guest, kind):
    ana, ben = (token_from(guest.post("/api/join", json={"name": name})) for name in ("Ana", "Ben"))
    token = token_from(guest.post("/api/host", headers=bearer(ana)))
    with from_a_phone(daemon, **bearer(token)) as host:
        host.post("/api/games", json={"kind": kind}).raise_for_status()
        game = daemon.view()["game"]
        assert host.get("/api/view").json()["game"] == daemon.view(ana)["game"] != game
        assert first_view(daemon, token=token)["game"]["state"]["you"]["seat"] == 1
        assert first_view(daemon, token=token, as_screen=True)["game"] == game
        assert first_view(daemon, token=ben, as_screen=True)["kind"] == "denied"

        assert host.get("/api/backup").status_code == 403
        exported = host.get("/api/export?format=json").json()["games"][-1]
        assert (exported["id"], exported["luck"], exported["moves"]) == (game["id"], None, None)
        past = f"/api/games/{game['id']}"
        assert host.get(past).json() == guest.get(past).json()
        hint = {"question": {"type": "hint", "seat": 2}}
        assert host.post("/api/game/questions", json=hint, headers={"X-As-Screen": "1"}).is_error

        for level in ("casual", None):
            host.patch("/api/places/2", json={"bot": level}).raise_for_status()
        host.delete("/api/places/1/phone").raise_for_status()
        for device in (host, guest):
            assert device.post("/api/join", json={"place": 2}).status_code == 409
        assert host.post("/api/host/consent", json={"agree": True}).status_code == 403

        host.delete("/api/game").raise_for_status()
        host.post("/api/join", json={"name": "Ben"}).raise_for_status()
        host.post(f"{past}/resume").raise_for_status()
        assert host.get("/api/view").json()["game"]["state"]["you"] is None
