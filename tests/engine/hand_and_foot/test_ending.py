"""Ending a game now, and playing one more round after the end."""

import pytest

from slaptable_engine.errors import IllegalMove
from slaptable_engine.hand_and_foot.rules.house_rules import load_rules
from slaptable_engine.hand_and_foot.rules.model import MOST_ROUNDS
from slaptable_engine.hand_and_foot.rules.table_setup import TableSetup
from slaptable_engine.hand_and_foot.scoring.score import Score
from slaptable_engine.hand_and_foot.scoring.sheet import Sheet


def sheet(rules, *rounds):
    return played(Sheet(TableSetup.of(load_rules(rules), 4), ("Us", "Them")), *rounds)


def played(so_far, *rounds, number=None):
    for row in rounds:
        so_far = so_far.with_round(tuple(map(Score, row)), number)
    return so_far


@pytest.mark.parametrize(
    ("rounds", "winners", "progress"),
    [
        ([], (), "Ended early, after 0 rounds"),
        ([(900, 1200)], (2,), "Ended early, after 1 round"),
        ([(900, 1200), (600, 300)], (1, 2), "Ended early, after 2 rounds"),
        ([(10_000, 10_000)], (1, 2), "Finished after 1 round"),
    ],
)
def test_the_leaders_win_a_game_that_is_ended(rounds, winners, progress):
    going = sheet("ten-thousand", *rounds)
    ended = going.ended()
    assert (ended.over, ended.winners, ended.progress) == (True, winners, progress)
    assert [side.won for side in ended.standing().sides] == [1 in winners, 2 in winners]
    assert not going.over


def test_only_a_game_in_play_ends_and_only_a_finished_one_plays_on():
    with pytest.raises(IllegalMove, match="already over"):
        sheet("ten-thousand", (10_000, 0)).ended()
    with pytest.raises(IllegalMove, match="not over yet"):
        sheet("ten-thousand", (10_000, 0)).played_on().played_on()


def test_whoever_leads_after_the_extra_round_wins_even_under_the_target():
    extra = sheet("ten-thousand", (10_100, 9000)).played_on()
    assert (extra.over, extra.winners) == (False, ())
    assert extra.progress == "Round 2, one more to finish"
    assert played(extra, (-900, 500)).winners == (2,)
    assert played(extra, (-900, 0)).winners == (1,)
    assert played(extra, (0, 1100)).progress == "Round 3, to break the tie"
    assert extra.ended().winners == (1,)


def test_one_more_round_after_an_early_end_is_the_last():
    extra = sheet("six-rounds", (900, 300)).ended().played_on()
    assert extra.progress == "Round 2, one more to finish"
    again = played(extra, (0, 700))
    assert (again.over, again.winners) == (True, (2,))
    assert played(again.played_on(), (100, 0)).winners == (1, 2)


def test_rounds_past_the_last_keep_its_minimum():
    extra = sheet("six-rounds", *[(100, 0)] * 6).played_on()
    assert (extra.progress, extra.minimums()) == ("Round 7, one more to finish", (210, 210))
    assert played(extra, (0, 700)).progress == "Finished after 7 rounds"


def test_corrections_reach_a_game_that_was_ended_or_played_on():
    ended = sheet("ten-thousand", (900, 300), (0, 0)).ended()
    assert played(ended, (200, 300), number=1).winners == (2,)
    assert played(ended, (10_000, 300), number=1).progress == "Finished after 1 round"
    extra = played(sheet("ten-thousand", (10_000, 300)).played_on(), (0, 0))
    assert played(extra, (1000, 300), number=1).progress == "Round 3, playing to 10,000"


def test_playing_on_counts_the_rounds_that_a_correction_had_left_out():
    won_earlier = played(sheet("ten-thousand", (0, 0), (0, 500)), (10_000, 0), number=1)
    assert won_earlier.totals == (10_000, 0)
    assert won_earlier.played_on().totals == (10_000, 500)


def test_a_full_sheet_takes_no_more():
    with pytest.raises(IllegalMove, match="100 rounds at most"):
        sheet("ten-thousand", *[(5, 0)] * MOST_ROUNDS).played_on()
