"""The rulings that a family may change, with real cards and with dealt ones."""

from itertools import islice, product

import pytest

from slaptable_engine import BadInput
from slaptable_engine.game import REFEREE, TABLE, Act
from slaptable_engine.hands_down import Tracker
from slaptable_engine.hands_down.kinds import DEALT, REAL_CARDS
from slaptable_engine.simulation import Simulation
from tests.support.hands_down import NAMES, act, column, contest, dealt

USUAL = {"highest_card": 10, "no_pair_costs_card": True, "fake_ends_turn": False}
SHORT = {"highest_card": 5, "no_pair_costs_card": False, "fake_ends_turn": True}
both_kinds = pytest.mark.parametrize("kind", [REAL_CARDS, DEALT])


def faking(**rulings):
    """Ana has no pair, and her hand has stopped short."""
    game = dealt("1 2 3 4", "1 2 3 4", "1 2 3 4", pile="5 6", **rulings)
    act(game, 1, "draw")
    act(game, 1, "lunge", fake=True)
    act(game, REFEREE, "land")
    return game


@both_kinds
def test_a_rematch_keeps_the_rulings_and_moves_the_deal_left(kind):
    assert kind.rematch(3, kind.settle(3, SHORT)) == {"dealer": 1, **SHORT}


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"highest_card": 4}, "from 5 to 10"),
        ({"highest_card": 11}, "from 5 to 10"),
        ({"fake_ends_turn": 1}, "true or false"),
    ],
)
def test_impossible_rulings_are_refused(options, reason):
    with pytest.raises(BadInput, match=reason):
        REAL_CARDS.settle(5, options)


def test_a_short_deck_ends_the_game_sooner():
    game = Tracker(NAMES[:2], highest_card=3)
    assert (game.view()["pile"], game.standing().progress) == (4, "0 of 6 pairs")
    act(game, TABLE, "fix", hands=[2, 1], pairs=[5, 0])
    contest(game, 1, 2)
    assert game.view()["winners"] == [1]


def test_a_slap_with_no_pair_may_be_free():
    game = Tracker(NAMES[:3], no_pair_costs_card=False)
    contest(game, 1, 2, 3)
    act(game, TABLE, "no_pair")
    assert (column(game, "cards"), column(game, "pairs")) == ([5, 4, 4], [0, 0, 0])


def test_a_fake_may_end_the_turn_once_its_cards_are_taken():
    game = Tracker(NAMES[:3], fake_ends_turn=True)
    contest(game, 3)
    assert (game.view()["turn"], column(game, "cards")) == (2, [6, 5, 3])
    act(game, TABLE, "undo")
    assert (game.view()["turn"], column(game, "cards")) == (1, [5, 4, 4])


def test_a_dealt_fake_ends_the_turn_after_the_last_pick():
    game = faking(fake_ends_turn=True)
    contest(game, 2, 3)
    act(game, 1, "take", from_=2)
    assert game.view()["turn"] == 1
    act(game, 1, "take", from_=3)
    assert (game.view()["turn"], game.view()["phase"], game.view()["fakes"]) == (2, "draw", 0)


def test_a_dealt_fake_that_fools_nobody_ends_the_turn_but_never_during_a_contest():
    game = faking(fake_ends_turn=True)
    ending = game.controls().cue.action
    assert DEALT.must_wait(Act(REFEREE, ending), in_contest=True, armed=False)
    game.apply(REFEREE, ending)
    assert (game.view()["turn"], game.view()["lunge"]) == (2, None)


def test_the_state_says_whether_anybody_faked():
    game = faking()
    act(game, REFEREE, "settle")
    contest(game, 2)
    assert game.view()["faked"]
    act(game, 1, "take", from_=2)
    contest(game, 3)
    assert not game.view()["faked"]


@pytest.mark.parametrize(("costs", "ends"), list(product([True, False], repeat=2)))
@pytest.mark.parametrize("players", [2, 6])
def test_bots_finish_under_any_rulings(players, costs, ends):
    rulings = {"highest_card": 6, "no_pair_costs_card": costs, "fake_ends_turn": ends}
    simulation = Simulation(DEALT, ["random"] * players, seed=1, options=rulings)
    most_fakes = max(simulation.game.view(None)["fakes"] for _ in islice(simulation.play(), 5000))
    assert sum(column(simulation.game, "pairs")) == 12
    assert most_fakes <= 1 or not ends
