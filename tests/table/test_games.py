"""Starting, storing and going on with games."""

import pytest

from slaptable.errors import Forbidden, Missing, Stale, Unrecognised
from slaptable.table.actions import game_actions
from slaptable.table.actions.game_actions import start_demo
from slaptable.table.seating.viewer import SCREEN
from tests.support.catalog import KINDS, game_type
from tests.support.table import inside, request


@pytest.fixture
def table(slaptable_table):
    return slaptable_table


def game(table, token=None):
    return table.view(token)["game"]


@pytest.mark.parametrize("kind", [kind for kind in KINDS if game_type(kind).dealt])
def test_after_a_restart_a_phone_has_the_same_cards_and_the_bots_play_on(table, kind):
    ana = table.join("Ana")
    for place in (2, 3, 4):
        table.change_place(place, bot="casual")
    table.start(kind, **({"dealer": 1} if kind == "hands-down-dealt" else {}))
    before = game(table, ana)
    table.restart()
    assert game(table, ana) == before
    table.change_place(1, bot="casual")
    table.wait(60_000)
    assert game(table)["version"] > before["version"] + 10


def test_a_restart_keeps_the_game_the_settings_and_the_code(table):
    table.seat("Ana", "Ben", "Cy")
    table.change_settings(rearm_ms=500)
    table.start("hands-down")
    table.slap({1: 0, 2: 100, 3: 150})
    before, code = table.view(), inside(table).setup.code
    table.restart()
    table.wait(1100)
    after = table.view()
    assert inside(table).setup.code == code
    assert all(after[key] == before[key] for key in ("game", "seats", "settings", "referee"))


def test_a_game_put_aside_comes_back_with_its_own_seats(table):
    table.seat("Ana", "Ben", "Cy")
    table.start("hands-down")
    table.act({"type": "pass"})
    before = table.view()
    table.put_aside()
    table.empty_place(3)
    table.seat("Dee", "Eli")
    table.start("free-referee")
    table.resume(before["game"]["id"])
    assert (game(table), table.view()["seats"]) == (before["game"], before["seats"])


def test_phones_follow_their_names_into_a_resumed_game(table):
    ana, ben = table.join("Ana"), table.join("Ben")
    table.start("hands-down-dealt")
    first = game(table, ben)
    table.put_aside()
    table.free_phone(1)
    table.empty_place(1)
    table.resume(first["id"])
    assert game(table, ben) == first
    assert table.join("Ana") != ana


def test_a_game_that_was_never_played_cannot_be_resumed(table):
    with pytest.raises(Missing, match="no game 7"):
        table.resume(7)


def test_a_double_tap_plays_once(table):
    table.seat("Ana", "Ben", "Cy")
    table.start("hands-down")
    seen = game(table)
    table.act({"type": "pass"}, after=seen["version"])
    with pytest.raises(Stale):
        table.act({"type": "pass"}, after=seen["version"])
    assert table.state()["turn"] == 2


def test_a_move_for_another_game_or_a_version_to_come_is_stale(table):
    table.seat("Ana", "Ben")
    table.start("hands-down")
    first = game(table)["id"]
    table.rematch()
    for game_id, after in ((first, 0), (game(table)["id"], 1)):
        with pytest.raises(Stale):
            request(table, game_actions.act, SCREEN, game_id, after, {"type": "pass"})


def test_seats_that_move_at_once_do_not_make_one_another_stale(table):
    phones = [table.join(name) for name in ("Ana", "Ben")]
    table.start("hand-and-foot-dealt", rules="ten-thousand")
    grab = {"type": "grab", "depth": 22}
    assert [table.act(grab, phone, after=0) for phone in phones] == [1, 2]
    with pytest.raises(Stale):
        table.act(grab, phones[0], after=0)


def test_a_rematch_moves_the_deal_on_and_a_phone_must_wait_for_the_end(table):
    table.seat("Ana", "Ben", "Cy")
    ana = table.join("Ana")
    table.start("hands-down")
    with pytest.raises(Forbidden, match="not over"):
        table.rematch(ana)
    table.rematch()
    assert table.state()["turn"] == 2


def test_a_lunge_that_a_restart_cut_short_is_played_again(table):
    ana, _ = table.join("Ana"), table.join("Ben")
    table.start("hands-down-dealt")
    table.act({"type": "draw"}, ana)
    table.act({"type": "lunge", "fake": False}, ana)
    table.restart()
    table.wait(5000)
    assert (table.state()["lunge"], table.verdicts()) == (None, [])


def test_a_demo_plays_to_the_end_and_is_gone_after_a_restart(table):
    table.seat("Ana", "Ben")
    request(table, start_demo, "hands-down-dealt")
    while not game(table)["over"]:
        table.wait(1000)
    assert len(table.verdicts()) >= 15
    table.restart()
    assert game(table) is None
    assert [seat["name"] for seat in table.view()["seats"]] == ["Ana", "Ben"]


@pytest.mark.parametrize("solo_name", ["You", "Ana"])
def test_a_game_resumed_from_a_solo_game_goes_back_to_its_own_phones(table, solo_name):
    ana, _ = table.join("Ana"), table.join("Ben")
    table.start("hands-down-dealt")
    before = game(table, ana)
    solo = table.start_solo("hands-down-dealt", solo_name, 2)
    table.resume(before["id"])
    with pytest.raises(Unrecognised):
        table.view(solo)
    assert game(table, ana) == before


def test_one_solo_game_resumed_from_another_stays_in_the_same_hands(table):
    table.join("Ana")
    for _game in (1, 2):
        solo = table.start_solo("hands-down-dealt", "Ana", 2)
    table.resume(1)
    assert game(table, solo)["id"] == 1
