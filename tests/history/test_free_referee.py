from dataclasses import replace

import pytest

from slaptable.history import archive
from tests.support.table import inside


@pytest.fixture
def table(slaptable_table):
    slaptable_table.seat("Ana", "Ben")
    slaptable_table.start("free-referee")
    for _burst in range(2):
        slaptable_table.slap({1: 0, 2: 100})
    return slaptable_table


def listed(table):
    with inside(table).store.database.read() as sql:
        [game] = archive.list_games(sql, 1).games
    return game.progress, [side.score for side in game.sides]


def test_the_history_has_the_tally_that_was_in_the_spotlight(table):
    assert listed(table) == ("Times first, in 2 bursts", [2, 0])
    table.act({"type": "spotlight", "on": "last"})
    assert listed(table) == ("Times last, in 2 bursts", [0, 2])


@pytest.mark.parametrize(("on", "scores"), [("first", [2, 0]), ("last", [0, 2])])
def test_a_game_stored_with_its_firsts_is_put_right_after_an_upgrade(table, on, scores):
    as_released = replace(inside(table).match.standing, progress="2 bursts")
    table.act({"type": "spotlight", "on": on})
    inside(table).store.games.restate(1, as_released, None)
    inside(table).store.documents.delete("upgrades", "free-referee")
    table.restart()
    assert listed(table) == (f"Times {on}, in 2 bursts", scores)
