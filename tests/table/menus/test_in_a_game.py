from dataclasses import replace
from random import Random

import pytest

from slaptable.catalog import installed
from slaptable.games import MenuEntry, Menus
from slaptable.testing import NEXT, VirtualTable
from tests.support.menus import hints, menu, play_hands_down_out, values


@pytest.fixture
def table(slaptable_table):
    slaptable_table.seat("Ana", "Ben", "Cy")
    slaptable_table.start("hands-down")
    return slaptable_table


def opens_and_closes_with_no_move(table, paddle=1):
    before = table.view()["game"]
    table.open_menu(paddle)
    assert menu(table)["open"]
    table.slap({1: 0, 2: 100})
    table.choose("Back to the result" if before["over"] else "Back to the game")
    table.wait(1500)
    assert not menu(table)["open"]
    assert table.view()["game"] == before
    assert table.view()["notice"] is None


def test_the_way_in_moves_nothing_in_any_phase_of_hands_down(table):
    opens_and_closes_with_no_move(table)
    table.slap({1: 0, 2: 200, 3: 200})
    assert table.state()["phase"] == "take"
    opens_and_closes_with_no_move(table, paddle=2)
    play_hands_down_out(table)
    opens_and_closes_with_no_move(table, paddle=6)


@pytest.mark.parametrize("kind", installed().kinds)
def test_every_kind_has_the_way_in_and_can_be_left(slaptable_table, kind):
    table = slaptable_table
    table.seat("Ana", "Ben")
    table.join(place=1), table.join(place=2)
    table.start(kind)
    assert menu(table)["chord"].endswith("Menu")
    version = table.view()["game"]["version"]
    table.open_menu()
    assert table.view()["game"]["version"] == version
    table.choose("Leave the game")
    assert table.view()["game"] is None


@pytest.mark.parametrize("lead_ms", [-700, -10, 0, 10, 400])
def test_the_paddle_may_come_a_little_before_next_if_it_is_kept_down(table, lead_ms):
    table.press_next()
    before = table.view()["game"]
    table.press(1, 700 - lead_ms)
    table.press(NEXT, 700)
    table.release(1, 1900)
    table.release(NEXT, 1900)
    table.wait(4000)
    assert menu(table)["open"]
    assert (table.view()["game"], table.view()["notice"]) == (before, None)


def test_a_jolt_from_the_slap_does_not_spoil_the_way_in(table):
    table.pulse(2, 1, after_ms=205)
    opens_and_closes_with_no_move(table)


def test_a_stalled_line_does_not_turn_it_into_an_undo(table):
    table.press_next()
    table.stall(600)
    opens_and_closes_with_no_move(table)


def test_a_slap_that_overlaps_a_tap_of_next_is_a_slap(table):
    table.press(NEXT)
    table.release(NEXT, 300)
    table.slap({1: 100, 3: 200, 2: 212})
    assert not menu(table)["open"]
    assert table.verdicts()[-1].last == (2,)


def test_holding_next_cannot_call_off_a_contest(table):
    table.pulse(1, 80)
    table.wait(200)
    table.open_menu(paddle=2)
    table.slap({3: 0})
    assert not menu(table)["open"]
    assert table.verdicts()[-1].last == (3,)


def test_a_stuck_paddle_leaves_a_hold_its_meaning(table):
    table.press(6)
    table.press_next()
    table.press_next(hold=True)
    assert (menu(table)["open"], table.state()["turn"]) == (False, 1)


@pytest.mark.parametrize("every_ms", [150, 300, 700])
def test_a_drummer_neither_takes_a_hold_nor_bars_the_way_in(table, every_ms):
    table.press_next()
    for beat in range(8000 // every_ms):
        table.pulse(6, 60, after_ms=beat * every_ms)
    table.wait(2000)
    table.press_next(hold=True)
    assert (menu(table)["open"], table.state()["turn"]) == (False, 1)
    table.open_menu()
    assert (menu(table)["open"], table.verdicts()) == (True, [])


def test_a_worn_paddle_is_a_way_in_too(table):
    for after_ms, closed_ms in ((100, 100), (245, 20), (300, 77)):
        table.pulse(2, closed_ms, after_ms)
    table.press_next(hold=True)
    assert (menu(table)["open"], table.verdicts()) == (True, [])


def test_an_eager_rival_does_not_turn_a_quizs_wrong_into_the_menu(table):
    table.start("quiz")
    table.press_next()
    table.slap({1: 0})
    table.pulse(2, 80, after_ms=400)
    table.press_next(hold=True)
    assert (menu(table)["open"], table.state()["latest"]) == (False, {"type": "wrong", "seat": 1})


@pytest.mark.parametrize("target", [0, 10])
def test_a_quiz_is_ended_from_the_menu(table, target):
    table.start("quiz", target=target)
    table.open_menu()
    table.choose("End the quiz")
    assert table.view()["game"]["over"]


def test_the_screen_says_what_a_tap_and_a_hold_will_do(table):
    assert hints(table) == ("Pass", None)
    table.press_next()
    assert hints(table) == ("Pass", "Undo the pass")
    table.slap({2: 0, 1: 200, 3: 200})
    assert hints(table) == (None, "Undo the verdict")


def test_no_pair_is_one_more_hold_away(table):
    table.slap({1: 0, 2: 200, 3: 300})
    assert menu(table)["chord"] == "No pair! · Menu"
    table.open_menu()
    assert menu(table)["says"] == "No pair!"
    table.press_next(hold=True)
    assert table.state()["contest"]["outcome"] == "no-pair"
    assert not menu(table)["open"]
    table.slap({1: 0, 2: 300, 3: 200})
    assert len(table.verdicts()) == 2


def test_a_game_with_a_card_lost_is_ended_on_the_paddles(table):
    table.act({"type": "fix", "hands": [1, 1, 0], "pairs": [7, 6, 6]})
    table.open_menu()
    assert menu(table)["says"] == "Back to the game"
    table.choose("End the game")
    table.slap({2: 0})
    table.restart()
    assert (table.state()["joker"], table.state()["winners"]) == (2, [2])
    table.choose("Undo the ending")
    assert table.state()["phase"] == "play"


def test_bots_wait_for_the_menu_and_a_forgotten_one_closes(slaptable_table):
    table = slaptable_table
    for place in (1, 2, 3):
        table.change_place(place, bot="casual")
    table.start("hands-down-dealt")
    table.open_menu()
    version = table.view()["game"]["version"]
    table.wait(55_000)
    assert table.view()["game"]["version"] == version
    table.wait(15_000)
    assert not menu(table)["open"]
    assert table.view()["game"]["version"] > version


def test_a_game_that_offers_nothing_still_has_menus(tmp_path):
    with VirtualTable(tmp_path, kinds={"snap": installed().kinds["free-referee"]}) as table:
        table.slap({1: 0, 2: 100})
        table.press_next(hold=True)
        table.slap({1: 0, 2: 100})
        assert hints(table) == ("Clear", "Undo")
        table.open_menu()
        table.choose("Undo")
        assert table.state()["contest"] is None


def bug(*_):
    raise KeyError("oops")


@pytest.fixture
def hardy_table(tmp_path):
    with VirtualTable(tmp_path, survives_bugs=True) as table:
        table.seat("Ana", "Ben", "Cy")
        table.start("hands-down")
        yield table


def test_a_bug_in_a_games_menus_fails_its_tests(table, monkeypatch):
    monkeypatch.setitem(installed().game_of("hands-down").menus, "hands-down", Menus(words=bug))
    with pytest.raises(KeyError, match="oops"):
        table.press_next()


def test_a_bug_in_a_games_menus_costs_only_its_extras(hardy_table, monkeypatch, caplog):
    table = hardy_table
    offered = installed().game_of("hands-down").menus
    monkeypatch.setitem(offered, "hands-down", Menus(entries=bug, words=bug))
    table.restart()
    assert hints(table) == ("Pass", None)
    table.open_menu()
    assert "Leave the game" in values(table)
    broken_page = replace(Menus(), entries=lambda _: [MenuEntry("Extra", lambda: bug)])
    monkeypatch.setitem(offered, "hands-down", broken_page)
    table.press_next()
    table.choose("Extra")
    assert "Leave the game" in values(table)
    assert "oops" in caplog.text


def test_a_child_who_presses_anything_always_has_something_to_press(slaptable_table, caplog):
    table, rng = slaptable_table, Random(1)
    for _ in range(250):
        match rng.choices(["tap", "hold", "slap", "chord", "restart"], [40, 25, 20, 8, 1])[0]:
            case "slap":
                table.slap({rng.randint(1, 6): rng.randrange(300) for _ in range(2)})
            case "chord":
                table.open_menu(rng.randint(1, 6))
            case "restart":
                table.restart()
            case gesture:
                table.press_next(hold=gesture == "hold")
        assert all(hints(table)) or menu(table)["chord"]
    assert not [record for record in caplog.records if record.levelname == "ERROR"]
