"""The pencil, and games with cards missing."""

from unittest.mock import ANY

import pytest

from slaptable_engine import BadInput, IllegalMove
from slaptable_engine.chance import Chance
from slaptable_engine.game import TABLE
from slaptable_engine.hands_down.kinds import REAL_CARDS
from tests.support.hands_down import act, column, contest, tracked

TIED = {"hands": [0, 1, 0], "pairs": [8, 6, 6]}
TOTALS = [{"type": "faces", "seat": 1, "total": 90}, {"type": "faces", "seat": 2, "total": 68}]
DECLARED = [{"type": "winners", "seats": [1]}]


def won_by_ana(tie_break=TOTALS):
    game = tracked(**TIED)
    for action in tie_break:
        game.apply(TABLE, action)
    return game


@pytest.mark.parametrize("tie_break", [TOTALS, DECLARED], ids=["totals", "declared"])
def test_the_same_counts_change_nothing_after_a_tie_break(tie_break):
    game = won_by_ana(tie_break)
    before = game.view()
    act(game, TABLE, "fix", **TIED, pile=0)
    with pytest.raises(IllegalMove, match="tie-break stands"):
        act(game, TABLE, "fix", **TIED)
    assert game.view() == before
    act(game, TABLE, "fix", **TIED, pile=0, turn=2)
    assert game.view()["winners"] == [1]


def test_under_rules_version_1_a_stored_fix_with_no_pile_clears_the_tie_break():
    game = REAL_CARDS.earlier_rules[1](["Ana", "Ben", "Cy"], {}, Chance([]))
    for action in ({"type": "fix", **TIED}, *TOTALS, {"type": "fix", **TIED}):
        game.apply(TABLE, action, Chance([]))
    assert (game.view()["phase"], column(game, "faces")) == ("tiebreak", [None] * 3)


def test_a_total_stands_only_while_its_pairs_do():
    game = won_by_ana()
    act(game, TABLE, "fix", hands=[0, 0, 1], pairs=[8, 4, 8], pile=0)
    act(game, TABLE, "fix", **TIED, pile=0)
    assert (column(game, "faces"), game.view()["winners"]) == ([90, None, None], [])


def test_a_declared_winner_falls_with_the_points():
    game = won_by_ana(DECLARED)
    act(game, TABLE, "fix", hands=[0, 0, 1], pairs=TIED["pairs"], pile=0)
    assert (game.view()["tied"], game.view()["winners"]) == ([1, 3], [])


def test_a_missing_card_stays_missing_and_is_never_drawn():
    game = tracked([2, 2], pairs=[9, 9])
    act(game, TABLE, "fix", hands=[2, 2], pairs=[9, 9], pile=0)
    act(game, TABLE, "fix", hands=[3, 1], pairs=[9, 9])
    act(game, TABLE, "pass")
    assert (game.view()["missing"], game.view()["pile"], column(game, "cards")) == (1, 0, [2, 2])
    with pytest.raises(IllegalMove, match="42 cards"):
        act(game, TABLE, "fix", hands=[2, 2], pairs=[9, 9], pile=2)


@pytest.mark.parametrize(("joker", "points", "winner"), [(2, [10, 11], 2), (None, [10, 9], 1)])
def test_a_game_ended_as_it_stands_scores_its_pairs_and_the_joker(joker, points, winner):
    game = tracked([1, 1], pairs=[10, 9])
    before = game.view()
    act(game, TABLE, "end", joker=joker)
    assert (column(game, "points"), game.view()["winners"]) == (points, [winner])
    assert (game.standing().over, game.standing().progress) == (True, "Ended at 19 of 20 pairs")
    act(game, TABLE, "undo")
    assert game.view() == before | {"undone": "end", "instructions": ANY}


def test_an_early_end_closes_the_question_and_can_be_tied_and_corrected():
    game = tracked([3, 1, 1], pairs=[6, 5, 5])
    contest(game, 1, (2, 3))
    act(game, TABLE, "end", joker=2)
    assert (game.view()["claims"], game.view()["tied"]) == ([], [1, 2])
    act(game, TABLE, "faces", seat=1, total=70)
    act(game, TABLE, "faces", seat=2, total=52)
    assert game.view()["winners"] == [2]
    act(game, TABLE, "fix", hands=[1, 1, 1], pairs=[8, 5, 5], pile=0)
    assert (game.view()["joker"], game.view()["winners"]) == (2, [1])


@pytest.mark.parametrize(
    ("pairs", "actor", "joker", "reason"),
    [
        ([0, 0], TABLE, 1, "No pair is down"),
        ([11, 9], TABLE, 1, "ended already"),
        ([10, 9], 1, 1, "Only the table screen"),
        ([10, 9], TABLE, 3, "from 1 to 2"),
    ],
)
def test_an_early_end_can_be_refused(pairs, actor, joker, reason):
    with pytest.raises((BadInput, IllegalMove), match=reason):
        act(tracked([1, 0], pairs), actor, "end", joker=joker)
