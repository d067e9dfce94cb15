from dataclasses import replace
from random import Random

import pytest

from slaptable.errors import Missing
from slaptable.history import archive
from slaptable.store.folder import reading
from slaptable.table.actions.game_actions import start_demo
from slaptable_engine.hand_and_foot import pad
from tests.support import past
from tests.support.table import inside, request

UNDO = {"type": "undo"}


def read(table, query, *arguments, **options):
    with reading(table.folder) as database, database.read() as sql:
        return query(sql, *arguments, **options)


def listed(table, limit=20, **options):
    page = read(table, archive.list_games, limit, **options)
    return [game.id for game in page.games], page.next


def statuses(table):
    return [contest.status for contest in read(table, archive.read_game, 1).contests]


def test_pages_run_from_the_newest_game_and_do_not_shift_when_another_starts(table):
    for _game in range(4):
        table.start("hands-down")
    assert listed(table, 2) == ([4, 3], 3)
    table.start("hands-down")
    assert listed(table, 2, before=3) == ([2, 1], None)


def test_a_game_is_finished_until_an_undo_reopens_it(table):
    table.start("hands-down")
    table.start("hand-and-foot")
    past.finish_score_pad(table, Random(1))
    assert (listed(table, over=False)[0], listed(table, over=True)[0]) == ([1], [2])
    table.act(UNDO)
    assert (listed(table, over=False)[0], listed(table, over=True)[0]) == ([2, 1], [])
    assert read(table, archive.read_game, 2).final_view is None


def test_a_correction_that_keeps_the_total_still_reaches_the_final_sheet(table):
    table.start("hand-and-foot")
    past.score_round(table, {"cards": 10_000}, {}, {})
    table.act({"type": "correct", "round": 1, "team": 1, "entry": {"bonus": 10_000}})
    first_round = read(table, archive.read_game, 1).final_view["sheet"]["rounds"][0]
    assert (first_round[0]["cards"], first_round[0]["bonus"]) == (0, 10_000)


def test_a_finished_game_reads_the_same_when_the_rules_can_no_longer_play_it(table, monkeypatch):
    table.start("hand-and-foot", rules="six-rounds")
    past.finish_score_pad(table, Random(1))
    monkeypatch.setattr(pad, "GAME_TYPE", replace(pad.GAME_TYPE, start=None))
    game = read(table, archive.read_game, 1)
    assert game.final_view == table.state()
    assert [side.score for side in game.sides] == table.state()["sheet"]["totals"]


def test_every_verdict_is_kept_with_what_became_of_it(table):
    table.start("hands-down")
    table.slap({1: 0, 2: 200, 3: 212})
    shown = table.state()["contest"]["verdict"]
    assert read(table, archive.read_game, 1).contests[0].verdict == shown
    for action, status in [({"type": "no_pair"}, "no-pair"), (UNDO, "stands"), (UNDO, "undone")]:
        table.act(action)
        assert statuses(table) == [status]
    table.slap({2: 0})
    assert statuses(table) == ["undone", "stands"]


def test_a_demo_is_no_part_of_the_history(table):
    request(table, start_demo, "hands-down-dealt")
    assert listed(table) == ([], None)
    with pytest.raises(Missing):
        read(table, archive.read_game, 1)


def test_a_removed_game_is_gone_until_it_is_put_back(table):
    table.start("hands-down")
    table.put_aside()
    inside(table).store.games.set_removed(1, True)
    assert listed(table) == ([], None)
    with pytest.raises(Missing):
        table.resume(1)
    inside(table).store.games.set_removed(1, False)
    table.resume(1)
    assert listed(table) == ([1], None)
