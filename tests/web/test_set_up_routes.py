"""What the table screen asks for before a game: seats, buttons, and a check of the unit."""

import time
from itertools import cycle

import pytest

from tests.support.daemon import Daemon


@pytest.fixture
def daemon(tmp_path):
    with Daemon(tmp_path, "--sim") as daemon:
        daemon.wait_for(lambda view: view["unit"]["state"] == "ready")
        yield daemon


def test_seats_are_swapped_and_a_game_against_bots_has_its_own(daemon):
    daemon.seat("Ana", "Ben")
    daemon.api.post("/api/places/1/swap", json={"other": 2}).raise_for_status()
    assert [seat["name"] for seat in daemon.view()["seats"]] == ["Ben", "Ana"]

    solo = {"kind": "hand-and-foot-dealt", "players": 4, "name": "Cy"}
    view = daemon.view(daemon.api.post("/api/solo", json=solo).json()["token"])
    assert [bool(seat["bot"]) for seat in view["seats"]] == [False, True, True, True]
    assert (view["you"]["seat"], view["seats"][0]["name"]) == (1, "Cy")


def test_a_check_reports_a_pressed_paddle_and_then_a_pulled_cable(daemon):
    def findings(part):
        return {each["topic"]: each for each in daemon.api.get("/api/check").json()[part]}

    daemon.api.put("/api/check", json={"paddle": 2}).raise_for_status()
    with daemon.screen_socket() as send:
        for down in (True, False):
            send({"type": "switch", "paddle": 2, "down": down})
        daemon.wait_for(lambda view: any(each["presses"] for each in view["check"]["paddles"]))
    assert findings("paddles")["Paddle 2"]["text"].startswith("Works")
    assert findings("paddles")["Paddle 1"]["level"] != "ok"

    daemon.api.put("/api/sim/cable", json={"plugged": False}).raise_for_status()
    daemon.wait_for(lambda view: view["unit"]["state"] != "ready")
    assert findings("unit")["Unit"]["level"] == "fail"


def test_a_gamepads_button_is_learned_over_the_socket_and_missed_once_the_page_closes(daemon):
    daemon.seat("Ana")
    daemon.api.put("/api/learning", json={"place": 1}).raise_for_status()
    pad = {"index": 0, "usb_id": "0079:0006", "name": "Encoder", "down": []}
    edges = cycle([False, True])
    with daemon.screen_socket() as send:

        def press_until_learned(view):
            now = {"time_ms": time.monotonic() * 1000}
            change = {"pad": 0, "button": 3, "down": next(edges), "gap_ms": 4} | now
            send({"type": "pads", "pads": [pad], "changes": [change]} | now)
            time.sleep(0.1)  # within the socket's limit on messages
            return view["seats"][0]["button"]

        button = daemon.wait_for(press_until_learned)["seats"][0]["button"]
    assert (button["device"], button["label"], button["away"]) == ("Encoder", "Button 3", False)
    daemon.wait_for(lambda view: view["seats"][0]["button"]["away"])
