"""An encoder's keys reach no other program, and a keyboard is never taken from its owner."""

import pytest

from slaptable.errors import Fault, Missing
from slaptable.inputs.events import NEXT
from slaptable.inputs.usb_buttons.evdev import EV_KEY
from slaptable.store.documents import Documents
from slaptable.table.actions import button_actions
from slaptable_engine import IllegalMove
from tests.support.table import inside, request
from tests.support.usb_buttons import BUZZ, IPAC, KEYBOARD, LAPTOP_KEYBOARD, ButtonTable

CTRL, ALT, SPACE, KEY_Q = 29, 56, 57, 16
FIRST = "keyboard-0627:0001#1"


@pytest.fixture
def table(tmp_path):
    with ButtonTable(tmp_path) as table:
        table.seat("Ana", "Ben", "Cy")
        yield table


@pytest.fixture
def keyboard(table):
    """Or an encoder: nobody has said which. Ana's paddle is on it."""
    table.learn(1, keyboard := table.add(KEYBOARD), CTRL)
    return keyboard


def uses(table):
    return [device["use"] for device in table.view()["buttons"]["devices"]]


def types(device):
    device.typed.clear()
    device.press(KEY_Q)
    return device.typed == [KEY_Q]


def test_three_slaps_on_an_ipac_are_judged_and_the_desktop_hears_nothing(table):
    ipac = table.add(IPAC)
    for place, key in enumerate((CTRL, ALT, SPACE), 1):
        table.learn(place, ipac, key)
    table.start("hands-down")
    for key, ms in {CTRL: 0, SPACE: 40, ALT: 80}.items():
        ipac.plan(key, ms, held_ms=300)
    table.wait(5000)
    assert (table.verdicts()[-1].order, ipac.typed, uses(table)) == ((1, 3, 2), [], ["paddles"])


def test_it_is_taken_only_while_it_serves(table):
    ipac = table.add(IPAC)
    assert types(ipac)
    table.learn(NEXT, ipac, CTRL)
    assert not types(ipac)
    request(table, button_actions.forget, NEXT)
    table.wait(100)
    assert types(ipac)


def test_the_first_learned_key_asks_and_until_the_answer_nothing_is_taken(table):
    keyboard = table.add(KEYBOARD)
    table.add(BUZZ, "usb-2")
    assert uses(table) == [None, None]
    table.learn(1, keyboard, CTRL)
    assert (uses(table), types(keyboard)) == ([None, "asking"], True)


@pytest.mark.parametrize("use", ["paddles", "typing"])
def test_the_answer_outlasts_a_restart_a_replugging_and_new_keys(table, keyboard, use):
    table.say_use(FIRST, use)
    assert types(keyboard) == (use == "typing")
    table.unplug_buttons()
    table.restart()
    table.learn(2, keyboard := table.add(KEYBOARD), ALT)
    assert (uses(table), types(keyboard)) == ([use], use == "typing")


@pytest.mark.parametrize(
    ("serial", "said", "elsewhere"),
    [("", "paddles", "asking"), ("", "typing", "typing"), ("A1", "paddles", "paddles")],
)
def test_in_another_socket_only_a_serial_number_shows_that_it_is_not_a_twin(
    table, serial, said, elsewhere
):
    facts = KEYBOARD | {"uniq": serial}
    table.learn(1, table.add(facts), CTRL)
    table.say_use(FIRST, said)
    for socket, use in (("usb-2", elsewhere), ("usb-1", said)):
        table.unplug_buttons()
        assert (types(table.add(facts, socket)), uses(table)) == (use != "paddles", [use])


def test_the_answer_can_be_changed_even_for_an_ipac(table):
    table.learn(1, ipac := table.add(IPAC), CTRL)
    for use in ("typing", "paddles"):
        table.say_use("keyboard-d209:0420#1", use)
        assert types(ipac) == (use == "typing")


def test_a_second_of_the_same_make_is_not_taken_with_it(table, keyboard):
    table.say_use(FIRST, "paddles")
    own = table.add(KEYBOARD, "usb-2")
    table.learn(2, own, ALT)
    assert (uses(table), types(keyboard), types(own)) == (["paddles", "asking"], False, True)


def test_a_laptops_keyboard_is_neither_asked_about_nor_taken(table):
    table.learn(1, own := table.add(LAPTOP_KEYBOARD), SPACE)
    with pytest.raises(IllegalMove, match="own keyboard"):
        table.say_use(FIRST, "paddles")
    assert (uses(table), types(own)) == ([None], True)


def test_only_a_keyboard_that_is_plugged_in_is_answered_for(table):
    table.add(BUZZ)
    for device in (FIRST, "buzz-054c:0002#1"):
        with pytest.raises(Missing, match="No keyboard"):
            table.say_use(device, "paddles")


def test_an_answer_that_cannot_be_saved_does_not_count(table, keyboard, monkeypatch):
    def full(*_):
        raise Fault("The disk is full.")

    monkeypatch.setattr(Documents, "put", full)
    with pytest.raises(Fault):
        table.say_use(FIRST, "paddles")
    assert (uses(table), types(keyboard)) == (["asking"], True)


def test_a_key_learned_by_an_earlier_release_is_asked_about(table, keyboard):
    known = {FIRST: {"name": "Keyboard", "port": "usb-1", "serial": ""}}
    inside(table).store.documents.put("table", "button-devices", {"devices": known})
    table.restart()
    table.wait(1000)
    assert (uses(table), types(keyboard)) == (["asking"], True)


def test_it_stays_taken_while_its_player_sits_out_and_when_a_game_is_put_aside(table, keyboard):
    table.say_use(FIRST, "paddles")
    table.start_solo("hands-down-dealt", "Ben", 3)
    table.wait(100)
    assert not types(keyboard)
    table.put_aside()
    assert not types(keyboard)


@pytest.mark.parametrize("key", [CTRL, KEY_Q, 1])
def test_a_key_that_is_down_is_let_up_first(table, keyboard, key):
    keyboard.plan(key, held_ms=2000)
    table.wait(100)
    table.say_use(FIRST, "paddles")
    assert keyboard.desktop == {key}
    table.wait(2000)
    assert (keyboard.desktop, types(keyboard)) == (set(), False)


def test_so_is_one_that_was_down_as_the_table_started(table, keyboard):
    table.say_use(FIRST, "paddles")
    table.unplug_buttons()
    keyboard = table.add(KEYBOARD, wait_ms=0)
    keyboard.emit(table.now_us, EV_KEY, ALT, 1)
    table.restart()
    keyboard.emit(table.now_us + 1_500_000, EV_KEY, ALT, 0)
    table.wait(1000)
    assert keyboard.desktop == {ALT}
    table.wait(1000)
    assert (keyboard.desktop, types(keyboard)) == (set(), False)


def test_so_is_one_that_comes_in_the_instant_before_and_its_slap_counts(table, keyboard):
    def slap_and_grab(grabbed):
        del keyboard.grab
        keyboard.emit(table.now_us, EV_KEY, CTRL, 1)
        keyboard.emit(table.now_us + 300_000, EV_KEY, CTRL, 0)
        keyboard.grab(grabbed)

    table.start("free-referee")
    table.wait(2000)
    keyboard.grab = slap_and_grab
    table.say_use(FIRST, "paddles")
    assert keyboard.desktop == {CTRL}
    table.wait(5000)
    assert (keyboard.desktop, types(keyboard), table.verdicts()[-1].order) == (set(), False, (1,))


def test_one_that_another_program_has_taken_is_named_and_tried_again(table, keyboard):
    keyboard.grabbed_by_another = True
    table.say_use(FIRST, "paddles")
    table.wait(1000)
    assert "Another program" in table.view()["buttons"]["devices"][0]["problem"]
    keyboard.grabbed_by_another = False
    table.wait(1000)
    assert (table.view()["buttons"]["devices"][0]["problem"], types(keyboard)) == (None, False)
