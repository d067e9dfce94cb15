from dataclasses import replace
from random import Random

import pytest

from slaptable.errors import Missing
from slaptable.history import archive
from slaptable.store.store import reading
from slaptable_engine.hand_and_foot import score_pad
from tests.support import past

UNDO = {"type": "undo"}


def read(evening, query, *arguments, **options):
    with reading(evening.folder) as database, database.read() as sql:
        return query(sql, *arguments, **options)


def listed(evening, limit=20, **options):
    page = read(evening, archive.list_games, limit, **options)
    return [game.id for game in page.games], page.next


def statuses(evening):
    return [contest.status for contest in read(evening, archive.read_game, 1).contests]


def test_pages_run_from_the_newest_game_and_do_not_shift_when_another_starts(evening):
    for _game in range(4):
        evening.begin("hands-down")
    assert listed(evening, 2) == ([4, 3], 3)
    evening.begin("hands-down")
    assert listed(evening, 2, before=3) == ([2, 1], None)


def test_a_game_is_finished_until_an_undo_reopens_it(evening):
    evening.begin("hands-down")
    evening.begin("hand-and-foot")
    past.finish_score_pad(evening, Random(1))
    assert (listed(evening, over=False)[0], listed(evening, over=True)[0]) == ([1], [2])
    evening.act(UNDO)
    assert (listed(evening, over=False)[0], listed(evening, over=True)[0]) == ([2, 1], [])
    assert read(evening, archive.read_game, 2).final_view is None


def test_a_correction_that_keeps_the_total_still_reaches_the_final_sheet(evening):
    evening.begin("hand-and-foot")
    past.score_round(evening, {"cards": 10_000}, {}, {})
    evening.act({"type": "correct", "round": 1, "team": 1, "entry": {"bonus": 10_000}})
    first_round = read(evening, archive.read_game, 1).final_view["sheet"]["rounds"][0]
    assert (first_round[0]["cards"], first_round[0]["bonus"]) == (0, 10_000)


def test_a_finished_game_reads_the_same_when_the_rules_can_no_longer_play_it(evening, monkeypatch):
    evening.begin("hand-and-foot", rules="six-rounds")
    past.finish_score_pad(evening, Random(1))
    monkeypatch.setattr(score_pad, "GAME_TYPE", replace(score_pad.GAME_TYPE, start=None))
    game = read(evening, archive.read_game, 1)
    assert game.final_view == evening.state()
    assert [side.score for side in game.sides] == evening.state()["sheet"]["totals"]


def test_every_verdict_is_kept_with_what_became_of_it(evening):
    evening.begin("hands-down")
    evening.slap({1: 0, 2: 200, 3: 212})
    shown = evening.state()["contest"]["verdict"]
    assert read(evening, archive.read_game, 1).contests[0].verdict == shown
    for action, status in [({"type": "no_pair"}, "no-pair"), (UNDO, "stands"), (UNDO, "undone")]:
        evening.act(action)
        assert statuses(evening) == [status]
    evening.slap({2: 0})
    assert statuses(evening) == ["undone", "stands"]


def test_a_demo_is_no_part_of_the_history(evening):
    evening.table.start_demo()
    assert listed(evening) == ([], None)
    with pytest.raises(Missing):
        read(evening, archive.read_game, 1)


def test_a_removed_game_is_gone_until_it_is_put_back(evening):
    evening.begin("hands-down")
    evening.table.put_aside()
    evening.store.games.set_removed(1, True)
    assert listed(evening) == ([], None)
    with pytest.raises(Missing):
        evening.table.resume(1)
    evening.store.games.set_removed(1, False)
    evening.table.resume(1)
    assert listed(evening) == ([1], None)
