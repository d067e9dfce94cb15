"""Dealt Hand and Foot between rounds and at an early end, as the table runs it."""

import json

import pytest

from slaptable.errors import Stale
from slaptable.history import export
from slaptable.table.actions import seat_actions
from slaptable.table.seating.consent import Waiting
from slaptable.table.seating.viewer import Viewer
from slaptable.testing import VirtualTable
from slaptable_engine import IllegalMove
from tests.support.dealt_games import Record, store_game
from tests.support.table import inside, request

NEXT_ROUND = {"type": "next_round"}
RECORD = Record("classic").played_until(lambda view: view["phase"] == "scored")


@pytest.fixture
def table(tmp_path):
    with VirtualTable(tmp_path) as table:
        table.resume(store_game(inside(table).store, RECORD))
        yield table


def seat_bots(table, *places):
    for place in places:
        table.change_place(place, bot="casual")


def test_the_deal_waits_for_every_person_through_a_restart_but_not_for_bots(table):
    ana, ben = table.join(place=1), table.join(place=2)
    seat_bots(table, 3, 4)
    seen = table.view()["game"]["version"]
    table.act(NEXT_ROUND, ana)
    table.restart()
    table.wait(60_000)
    assert (table.state()["round"], table.state()["waiting_for"]) == (1, [2])
    table.act(NEXT_ROUND, ben, after=seen)
    assert table.state()["round"] == 2


def test_a_host_who_plays_can_be_merely_ready_or_deal(table):
    ana, ben = table.join(place=1), table.join(place=2)
    table.become_host(ana)
    table.act(NEXT_ROUND | {"wait": True}, ana)
    with pytest.raises(IllegalMove, match="ready already"):
        table.act(NEXT_ROUND | {"wait": True}, ana)
    assert table.state()["waiting_for"] == [2, 3, 4]
    seen = table.view()["game"]["version"]
    table.act(NEXT_ROUND, ana)
    assert table.state()["round"] == 2
    with pytest.raises(Stale):
        table.act(NEXT_ROUND, ben, after=seen)


def test_bots_alone_deal_by_themselves(table):
    seat_bots(table, 1, 2, 3, 4)
    table.wait(44_000)
    assert table.state()["round"] == 1
    table.wait(1500)
    assert table.state()["round"] == 2


def exported_moves(table):
    [game] = json.loads(b"".join(export.pieces(table.folder, "json", "games")))["games"]
    return game["moves"]


def test_a_game_ended_during_a_round_keeps_its_cards_secret(table):
    ana = table.join(place=1)
    table.become_host(ana)
    table.act({"type": "end"}, ana)
    assert exported_moves(table)

    table.act({"type": "undo"})
    table.act(NEXT_ROUND)
    table.act({"type": "end"}, ana)
    assert table.view()["game"]["over"]
    assert exported_moves(table) is None
    table.free_phone(1, ana)
    with pytest.raises(Waiting):
        table.join(place=2)


def test_the_paddles_end_a_game_and_play_on(table):
    table.open_menu()
    table.choose("End the game now")
    assert table.view()["game"]["over"]
    table.press_next()
    table.choose("One more round")
    assert table.state()["phase"] == "scored"


def join_from(table, address, place):
    return request(table, seat_actions.join, None, place, Viewer(address=address))[0]


def test_a_seated_host_deals_at_once(table):
    table.act(NEXT_ROUND, table.become_host(table.join(place=1)))
    assert table.state()["round"] == 2


def test_after_the_end_a_device_may_change_its_seat_but_not_take_a_second(table):
    join_from(table, "10.0.0.1", 1)
    join_from(table, "10.0.0.2", 2)
    table.act({"type": "end"})
    table.free_phone(2)
    join_from(table, "10.0.0.2", 3)
    with pytest.raises(Waiting):
        join_from(table, "10.0.0.2", 2)


def test_a_stand_ins_cards_stay_hidden_in_a_round_that_is_cut_short(table):
    join_from(table, "10.0.0.1", 1)
    seat_bots(table, 2)
    table.act(NEXT_ROUND)
    table.act({"type": "end"})
    with pytest.raises(IllegalMove):
        join_from(table, "10.0.0.9", 2)


def test_a_bot_that_is_seated_after_the_end_is_on_record_once_the_game_goes_on(table):
    table.act({"type": "end"})
    seat_bots(table, 2)
    table.act({"type": "undo"})
    assert inside(table).store.games.load(1).seats[1]["bot"] == "casual"
