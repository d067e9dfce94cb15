"""USB buttons through the kernel's drivers and input layer, under the hardened service.

With RECORD=1 it rewrites the events that tests/inputs/usb_buttons/test_recorded.py replays.
"""

import json
import os
import time
from pathlib import Path

import pytest

from tests.boot.debian import CHECKOUT

RECORDING = CHECKOUT / "tests/fixtures/usb-buttons-game.json"
BUTTONS = {1: "buzz:1", 2: "buzz:6", 3: "encoder:3"}
YELLOW = "buzz:2"
SETTINGS = {"rearm_ms": 0, "fake_window_ms": 100, "slap_timeout_ms": 10_000}


@pytest.fixture
def order(table):
    guest = table.guest
    script = guest.put(Path(__file__).with_name("hid_devices.py"))
    guest.run(f"""
        modprobe -a uhid hid-sony hid-dr hid-generic evdev
        mkdir /run/hid && mkfifo /run/hid/orders
        python3 {script} > /run/hid/log 2>&1 &
        echo $! > /run/hid/pid
    """)
    empty_the_table(table)
    yield lambda line: guest.run(f"echo {line} > /run/hid/orders")
    guest.run("cat /run/hid/log; kill $(cat /run/hid/pid) || true; rm -r /run/hid")
    table.api("PATCH", "/api/settings", {"slap_timeout_ms": 3000})
    empty_the_table(table)


def empty_the_table(table):
    if table.view()["game"]:
        table.api("DELETE", "/api/game")
    for seat in table.view()["seats"]:
        table.api("DELETE", f"/api/places/{seat['place']}")


def labels(view):
    return [seat["button"] and seat["button"]["label"] for seat in view["seats"]]


def wait_for_device(table, kind, usb_id):
    def is_ready(view):
        found = (
            d for d in view["buttons"]["devices"] if (d["kind"], d["usb_id"]) == (kind, usb_id)
        )
        return [device["problem"] for device in found] == [None]

    view = table.wait_for(is_ready)
    time.sleep(2)  # until a contact may act
    return next(d for d in view["buttons"]["devices"] if (d["kind"], d["usb_id"]) == (kind, usb_id))


def wait_for_lamps(table, *lit):
    report = bytes([0, *(255 * (lamp in lit) for lamp in (1, 2, 3, 4)), 0, 0]).hex()
    table.guest.run(f"timeout 60 sh -c 'until grep -qx {report} /run/hid/lamps; do sleep .3; done'")


def move(table, order, *presses):
    version = table.wait_for(lambda v: v["referee"]["state"] in ("armed", "off"))["game"]["version"]
    time.sleep(0.9)  # the last presses are released, and may act again
    order(f"press 0.08 {' '.join(presses)}")
    return table.wait_for(lambda view: view["game"]["version"] > version)["game"]


def replug_in_a_contest(table, order, turn):
    version = table.wait_for(lambda view: view["referee"]["state"] == "armed")["game"]["version"]
    time.sleep(0.9)
    order(f"press 0 {BUTTONS[turn]}")
    table.wait_for(lambda view: view["referee"]["pressed"] == [turn])
    order("unplug buzz")
    view = table.wait_for(lambda view: view["referee"]["state"] == "waiting")
    assert view["notice"]["text"].startswith("Buzz! set was unplugged, so that contest is void")
    assert [seat["button"]["away"] for seat in view["seats"]] == [True, True, False]
    table.guest.run("rm /run/hid/lamps")
    order("plug buzz")
    wait_for_device(table, "buzz", "054c:0002")
    wait_for_lamps(table, turn)
    assert table.view()["game"]["version"] == version


def test_a_buzz_set_and_an_encoder_play_a_whole_game(table, order):
    order("plug buzz")
    order("plug encoder")
    wait_for_device(table, "buzz", "054c:0002")
    wait_for_device(table, "gamepad", "0079:0006")
    order("press 0.3 buzz:1 buzz:6")
    table.wait_for(lambda view: labels(view) == ["Buzz! 1", "Buzz! 2"])
    wait_for_lamps(table, 1, 2)
    table.api("PUT", "/api/learning", {"place": 3})
    order("press 0 encoder:3")
    table.wait_for(lambda view: labels(view)[2:] == ["Button 3"])

    table.api("PATCH", "/api/settings", SETTINGS)
    table.api("POST", "/api/games", {"kind": "hands-down"})
    order("mark")
    game, orders, replugged = table.view()["game"], [], False
    while not game["over"]:
        state = game["state"]
        turn, cards = state["turn"], {each["seat"]: each["cards"] for each in state["players"]}
        if state["phase"] == "take":
            game = move(table, order, BUTTONS[state["claims"][0]["among"][0]])
        elif state["phase"] == "tiebreak":
            game = move(table, order, BUTTONS[state["tied"][0]])
        elif cards[turn] < 2:
            game = move(table, order, YELLOW)
        elif len(orders) >= 2 and turn < 3 and not replugged:
            replug_in_a_contest(table, order, turn)
            replugged = True
        else:
            orders.append([turn, *(seat for seat in cards if cards[seat] and seat != turn)])
            game = move(table, order, *(BUTTONS[seat] for seat in orders[-1]))
            landings = game["state"]["contest"]["verdict"]["landings"]
            assert [landing["seat"] for landing in landings] == orders[-1]
    assert replugged

    order("save")
    events = table.guest.run("until [ -s /run/hid/recording ]; do sleep 1; done; cat /run/hid/rec*")
    if "RECORD" in os.environ:
        game = {"settings": SETTINGS, "orders": orders, "events": json.loads(events)}
        RECORDING.write_text(json.dumps(game, separators=(",", ":")) + "\n")


def heard_by_others(table, order, *lines):
    """What the orders come to for a program that has the device open, as the desktop has."""
    table.guest.run(": > /run/hid/heard")
    for line in lines:
        order(line)
    return table.guest.run("sleep 3; cat /run/hid/heard").splitlines()


def test_a_keyboard_type_encoder_is_taken_from_the_desktop_while_it_is_paddles(table, order):
    def say(use):
        table.api("PUT", "/api/keyboard", {"id": "keyboard-d209:0420#1", "use": use})
        time.sleep(2)

    q_typed = ["ipac 16 1", "ipac 16 0"]
    order("plug ipac")
    wait_for_device(table, "keyboard", "d209:0420")
    assert heard_by_others(table, order, "press 0 ipac:4") == q_typed

    for place in (1, 2, 3):
        table.api("PUT", "/api/learning", {"place": place})
        time.sleep(3)
        assert heard_by_others(table, order, f"press 0 ipac:{place}") == []
    table.wait_for(lambda view: labels(view) == ["Key ControlLeft", "Key AltLeft", "Key Space"])
    table.api("PATCH", "/api/settings", SETTINGS)
    table.api("POST", "/api/games", {"kind": "hands-down"})
    verdict = move(table, order, "ipac:1", "ipac:2", "ipac:3")["state"]["contest"]["verdict"]
    assert [landing["seat"] for landing in verdict["landings"]] == [1, 2, 3]
    assert table.guest.run("cat /run/hid/heard") == ""

    say("typing")
    assert heard_by_others(table, order, "hold ipac:4") == q_typed[:1]
    say("paddles")
    assert heard_by_others(table, order, "press 0") == q_typed[1:]  # so it is not left stuck
    assert heard_by_others(table, order, "press 0 ipac:4") == []

    empty_the_table(table)
    time.sleep(2)
    assert heard_by_others(table, order, "press 0 ipac:4") == q_typed


def test_a_keyboard_is_opened_only_for_a_key_that_was_asked_for(table):
    guest = table.guest
    service = "/proc/$(systemctl show --value -p MainPID slaptable)"
    count_open = f"ls -l {service}/fd | grep -c /dev/input || true"
    empty_the_table(table)
    guest.plug_keyboard()
    try:
        assert wait_for_device(table, "keyboard", "0627:0001")["interval_us"] == 8000
        assert guest.run(count_open) == "0"
        assert "polled every 8 ms" in guest.attempt("slaptable doctor", user="pi")[1]

        table.api("PUT", "/api/learning", {"place": 1})
        time.sleep(3)
        guest.type_key("q")
        table.wait_for(lambda view: labels(view) == ["Key Q"])
        assert guest.run(f"sleep 2; {count_open}") == "1"
        assert wait_for_device(table, "keyboard", "0627:0001")["use"] == "asking"
    finally:
        empty_the_table(table)
        guest.unplug_keyboard()
