from itertools import combinations
from random import Random

import pytest

from slaptable.inputs.events import NEXT
from slaptable.inputs.usb_buttons.devices import Reading
from slaptable.sim.board import SimulatedBoard
from slaptable.table.actions import button_actions
from slaptable.table.menus import steps
from tests.support.table import request
from tests.support.usb_buttons import (
    BUZZ,
    ENCODER,
    KEYBOARD,
    REDS,
    WIRELESS_BUZZ,
    YELLOW,
    ButtonTable,
)

KEY_1, KEY_Q, KEY_W = 2, 16, 17


@pytest.fixture
def table(tmp_path):
    with ButtonTable(tmp_path) as table:
        yield table


@pytest.fixture
def buzz(table):
    """With three seated."""
    buzz = table.add(BUZZ)
    for red in REDS[:3]:
        buzz.press(red)
    return buzz


def labels(table):
    return {s["place"]: s["button"] and s["button"]["label"] for s in table.view()["seats"]}


def slap(table, device, times_ms):
    for number, ms in times_ms.items():
        device.plan(number, ms)
    table.wait(5000)
    return table.verdicts()[-1]


def test_a_buzz_set_alone_seats_starts_plays_and_opens_the_menu(table, buzz):
    assert labels(table) == {1: "Buzz! 1", 2: "Buzz! 2", 3: "Buzz! 3"}
    assert buzz.lamps == {1, 2, 3}
    buzz.press(YELLOW)
    while not table.view()["menu"]["says"].startswith("Hands Down"):
        buzz.press(YELLOW)
    buzz.press(YELLOW + 5, held_ms=1000)
    table.wait(1500)
    assert buzz.lamps == {1}
    assert slap(table, buzz, {1: 0, 11: 200, 6: 240}).last == (2,)
    buzz.plan(1, 300)
    buzz.press(YELLOW, held_ms=1000)
    assert table.view()["menu"]["open"]


@pytest.mark.parametrize(("slap_ms", "held_ms"), [(300, 100), (-200, 1200)])
def test_a_next_on_another_device_opens_the_menu_with_a_slap(table, buzz, slap_ms, held_ms):
    encoder = table.add(ENCODER, "usb-2", interval_ms=2)
    table.learn(NEXT, encoder, 1)
    table.start("hands-down")
    buzz.plan(6, 1000 + slap_ms, held_ms)
    encoder.plan(1, 1000, held_ms=1000)
    table.wait(6000)
    assert (table.view()["menu"]["open"], table.verdicts()) == (True, [])


def test_the_units_next_opens_the_menu_with_a_handset(tmp_path):
    with ButtonTable(tmp_path, plugged=True) as table:
        table.seat("Ana", "Ben")
        buzz = table.add(BUZZ)
        buzz.press(11)
        table.start("hands-down")
        table.press(NEXT, 1000)
        buzz.plan(11, 1300)
        table.release(NEXT, 2000)
        table.wait(6000)
        assert (table.view()["menu"]["open"], table.verdicts()) == (True, [])


@pytest.mark.parametrize("unplugged", [False, True])
def test_slaps_that_wait_for_another_devices_next_keep_their_order(table, buzz, unplugged):
    encoder = table.add(ENCODER, "usb-2")
    table.learn(NEXT, encoder, 1)
    table.start("free-referee")
    encoder.plan(1, held_ms=600)
    for number, ms in {11: 100, 1: 200, 6: 300}.items():
        buzz.plan(number, ms)
    table.wait(500)
    if unplugged:
        encoder.unplug()
    table.wait(2000)
    assert [verdict.order for verdict in table.verdicts()] == [(3, 1, 2)]


def test_presses_in_one_report_tie_and_state_the_polling_interval(table, buzz):
    table.start("hands-down")
    verdict = slap(table, buzz, {1: 0, 6: 200, 11: 200})
    assert verdict.last == (2, 3)
    assert {landing.uncertainty_us for landing in verdict.landings} == {5_500}


def test_a_wireless_set_states_its_radio_too(table):
    buzz = table.add(WIRELESS_BUZZ)
    for red in REDS[:3]:
        buzz.press(red)
    table.start("hands-down")
    verdict = slap(table, buzz, {1: 0, 6: 200, 11: 230})
    assert verdict.last == (2, 3)
    (device,) = table.view()["buttons"]["devices"]
    assert {at.uncertainty_us for at in verdict.landings} == {device["uncertainty_us"]} == {20_500}


@pytest.mark.parametrize("held_ms", [0, 780])
def test_a_button_that_gives_no_hold_is_refused_as_next_and_another_can_be_tried(table, held_ms):
    clicker = table.add(KEYBOARD)
    table.ask_for_button(NEXT)
    table.wait(600)
    clicker.press(KEY_Q, held_ms)
    table.wait(1000)
    assert "cannot be NEXT" in table.view()["news"]["text"]
    assert (table.view()["buttons"]["next"], table.view()["buttons"]["learning"]) == (None, NEXT)
    clicker.press(KEY_W, held_ms=820)
    assert table.view()["buttons"]["next"]["label"] == "Key W"


def test_the_hold_that_teaches_next_makes_no_move(table, buzz):
    table.start("hands-down")
    buzz.press(YELLOW)
    version = table.view()["game"]["version"]
    table.ask_for_button(NEXT)
    buzz.plan(5, 0, held_ms=3000)
    table.wait(1000)
    assert table.view()["buttons"]["next"]["label"] == "Buzz! 1 blue"
    table.wait(3000)
    assert table.view()["game"]["version"] == version


def test_a_worn_switch_presses_once(table, buzz):
    table.start("free-referee")
    buzz.plan(1, 0, held_ms=10)
    buzz.plan(1, 30)
    table.wait(5000)
    assert [event["type"] for event in table.events].count("press") == 1


@pytest.mark.parametrize("held_ms", [0, 1])
def test_the_briefest_reported_press_counts_even_beside_another(table, held_ms):
    encoder = table.add(ENCODER, interval_ms=1)
    for place in (1, 2):
        table.learn(place, encoder, place)
    table.start("free-referee")
    table.wait(1500)
    encoder.plan(2, 10, held_ms)
    assert slap(table, encoder, {1: 20}).order == (2, 1)


@pytest.mark.parametrize(
    ("mishap", "words"), [("unplug", "was unplugged"), ("overflow", "heard more than it could")]
)
def test_lost_presses_void_the_contest(table, buzz, mishap, words):
    table.start("hands-down")
    buzz.plan(1)
    table.wait(200)
    getattr(buzz, mishap)()
    table.wait(5000)
    assert table.verdicts() == []
    assert table.view()["notice"]["text"].startswith(f"Buzz! set {words}")
    assert "that contest is void" in table.view()["notice"]["text"]


def test_a_seat_whose_device_is_away_is_waited_for(table, buzz):
    encoder = table.add(ENCODER, "usb-2")
    table.learn(3, encoder, 4)
    table.start("hands-down")
    encoder.unplug()
    table.restart()
    table.wait(1000)
    buzz.press(1)
    table.wait(5000)
    assert (table.verdicts(), table.view()["referee"]["state"]) == ([], "waiting")
    assert [seat["button"]["away"] for seat in table.view()["seats"]] == [False, False, True]

    table.add(ENCODER, "another socket", wait_ms=2000).plan(4, 100)
    assert slap(table, buzz, {1: 0, 6: 200}).order == (1, 3, 2)


def test_two_sets_alike_keep_their_seats_in_whichever_order_they_return(table, buzz):
    second = table.add(BUZZ, "usb-2")
    second.press(1)
    assert labels(table)[5] == "Buzz! 5"
    buzz.unplug()
    second.unplug()
    table.restart()
    second, first = table.add(BUZZ, "usb-2"), table.add(BUZZ, "usb-1")
    assert (first.lamps, second.lamps) == ({1, 2, 3}, {1})


def test_a_button_serves_one_seat_or_next_even_after_a_resume(table, buzz):
    table.start("hands-down")
    table.put_aside()
    table.learn(1, buzz, 6)
    assert labels(table) == {1: "Buzz! 2", 2: None, 3: "Buzz! 3"}
    table.empty_place(3)
    table.learn(NEXT, buzz, 11)
    table.resume(1)
    assert labels(table) == {1: "Buzz! 2", 2: None, 3: None}

    version = table.view()["game"]["version"]
    table.wait(1500)
    buzz.press(YELLOW)
    assert table.view()["game"]["version"] == version
    buzz.press(11)
    assert table.view()["game"]["version"] == version + 1


def test_in_a_game_a_button_in_use_still_slaps_while_another_is_asked_for(table, buzz):
    table.start("hands-down")
    table.ask_for_button(3)
    assert slap(table, buzz, {1: 0, 11: 100, 6: 200}).order == (1, 3, 2)
    buzz.press(16)
    assert labels(table)[3] == "Buzz! 4"


def test_nor_is_one_taken_while_the_menu_has_paused_the_game(table, buzz):
    table.start("hands-down")
    request(table, steps.press_key, "open")
    table.learn(3, buzz, 1)
    assert labels(table) == {1: "Buzz! 1", 2: "Buzz! 2", 3: "Buzz! 3"}


def test_the_screen_says_who_has_lost_a_button(table, buzz):
    table.learn(NEXT, buzz, 6)
    assert table.view()["news"]["text"] == "Buzz! 2 is NEXT. Player 2 needs another."
    table.learn(2, buzz, 6)
    assert table.view()["news"]["text"] == "Buzz! 2 is Player 2's. NEXT needs another."


def test_a_keyboard_is_opened_only_when_asked_and_its_other_keys_go_nowhere(table):
    keyboard = table.add(KEYBOARD)
    assert not keyboard.is_open
    table.ask_for_button(1)
    table.wait(100)
    assert keyboard.is_open
    table.wait(30_000)
    assert not keyboard.is_open

    table.learn(1, keyboard, KEY_Q)
    assert table.view()["seats"][0]["button"]["key"] == "Q"
    keyboard.press(KEY_W)
    keyboard.press(KEY_Q)
    readings = [event for event in table.heard if isinstance(event, Reading)]
    assert {change.number for each in readings for change in each.changes} == {KEY_Q}
    request(table, button_actions.forget, 1)
    table.wait(100)
    assert not keyboard.is_open


def test_a_device_that_may_not_be_read_is_named_and_tried_again(table):
    buzz = table.add(BUZZ, wait_ms=0)
    buzz.readable = False
    table.wait(1000)
    assert "usermod -aG input" in table.view()["buttons"]["devices"][0]["problem"]
    buzz.readable = True
    table.wait(1000)
    assert table.view()["buttons"]["devices"][0]["problem"] is None


def test_a_learned_digit_is_nobody_elses_number_key(table):
    keyboard = table.add(KEYBOARD)
    table.seat("Ana", "Ben", "Cy")
    table.learn(3, keyboard, KEY_1)
    table.learn(NEXT, keyboard, KEY_1 + 1)
    assert [seat["key"] for seat in table.view()["seats"]] == [3, 4, None]


def test_a_keyboards_game_buttons_can_be_learned(table):
    both = table.add(ENCODER | {"capabilities/key": "fff00000000 0 0 0 10000000"})
    table.learn(1, both, 1)
    assert labels(table) == {1: "Key 288"}


def test_a_paddle_and_a_handset_of_one_number_seat_two(tmp_path):
    with ButtonTable(tmp_path, plugged=True) as table:
        table.add(BUZZ).press(1)
        table.slap({1: 0})
        assert [seat["paddle"] for seat in table.view()["seats"]] == [None, 1]


@pytest.mark.parametrize(("seed", "drift"), [(1, 0), (2, 0.005), (3, -0.005)])
def test_no_mixed_verdict_misorders_presses_further_apart_than_it_states(tmp_path, seed, drift):
    rng = Random(seed)
    board = SimulatedBoard(drift=drift)
    with ButtonTable(tmp_path, plugged=True, seed=seed, board=board) as table:
        table.seat("Ana", "Ben")
        buzz = table.add(BUZZ, interval_ms=8)
        buzz.press(11)
        buzz.press(16)
        phone = table.join("Eve", 5)
        table.start("free-referee")
        told_apart = 0
        for _ in range(12):
            around_ms = rng.uniform(50, 2500)  # the clocks part while a contest is open
            true_ms = {1: 10} | {seat: around_ms + rng.uniform(-25, 25) for seat in (2, 3, 4, 5)}
            for seat in (1, 2):
                table.press(seat, true_ms[seat])
                table.release(seat, true_ms[seat] + 80)
            buzz.plan(11, true_ms[3])
            buzz.plan(16, true_ms[4])
            late_ms = rng.uniform(5, 200)
            table.wait(true_ms[5] + late_ms)
            table.tap(phone, late_ms + rng.uniform(-3, 3), uncertainty_ms=3)
            table.wait(1700)

            verdict = table.verdicts()[-1]
            assert len(verdict.landings) == 5
            assert {at.uncertainty_us for at in verdict.landings if at.seat <= 2} == {0}
            for first, second in combinations(verdict.landings, 2):
                doubt_ms = (first.uncertainty_us + second.uncertainty_us) / 1000
                gap_ms = true_ms[second.seat] - true_ms[first.seat]
                assert gap_ms >= -doubt_ms
                if doubt_ms:
                    assert abs((second.offset_us - first.offset_us) / 1000 - gap_ms) <= doubt_ms + (
                        abs(drift) * gap_ms
                    )
                told_apart += first.seat != 1 and gap_ms > doubt_ms
            assert max(true_ms, key=true_ms.get) in verdict.last
        assert told_apart > 5
