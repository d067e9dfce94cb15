"""Dealt Hand and Foot between rounds and at an early end, as the table runs it."""

import json

import pytest

from slaptable.errors import Stale
from slaptable.history import export
from slaptable.table.seating.consent import Waiting
from slaptable.testing import VirtualTable
from tests.support.dealt_games import Record, store_game
from tests.support.table import inside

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


def test_a_host_who_plays_is_first_ready_and_can_then_deal(table):
    ana, ben = table.join(place=1), table.join(place=2)
    table.become_host(ana)
    table.act(NEXT_ROUND, ana)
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
