from itertools import product
from unittest.mock import ANY

import pytest

from slaptable_engine import BadInput, IllegalMove
from slaptable_engine.game import TABLE
from slaptable_engine.hands_down import Tracker
from slaptable_engine.hands_down.faces import deck_holds
from slaptable_engine.hands_down.rules import Rules
from tests.support.catalog import game_type
from tests.support.hands_down import NAMES, act, column, contest, tracked


def play(game, move):
    return game.apply(move.actor, move.action)


def tap_next(game):
    return play(game, game.controls().next_tap)


def hold_next(game):
    return play(game, game.controls().next_hold)


def press_paddle(game, seat):
    assert game.controls().lineup is None
    return play(game, game.controls().paddles[seat])


def tied_game():
    """Ana has 8 pairs, Ben 6 and the Joker, Cy 6."""
    game = tracked([2, 1, 0], pairs=[7, 6, 6])
    contest(game, 1, 2)
    return game


def test_everyone_gets_four_cards_and_the_dealers_left_starts_by_drawing():
    game = Tracker(NAMES[:4], dealer=2)
    assert (game.view()["turn"], game.view()["pile"]) == (3, 24)
    assert column(game, "cards") == [4, 4, 5, 4]
    assert game.controls().lamps == {3}


@pytest.mark.parametrize(
    ("players", "options"), [(1, {}), (7, {}), (3, {"dealer": 4}), (3, {"deeler": 1})]
)
def test_impossible_settings_are_refused(players, options):
    with pytest.raises(BadInput):
        game_type("hands-down").settle(players, options)


def test_next_passes_the_turn_to_the_left():
    game = tracked([4, 4, 5], turn=3)
    tap_next(game)
    assert game.view()["turn"] == 1
    assert column(game, "cards") == [5, 4, 5]


def test_a_slap_lays_a_pair_and_takes_a_card_from_the_last():
    game = tracked([5, 4, 4])
    contest(game, 1, 3, 2)
    assert column(game, "cards") == [4, 3, 4]
    assert column(game, "points") == [1, 0, 0]
    assert game.controls().lamps == {2}


def test_with_another_pair_the_player_slaps_again():
    game = tracked([5, 4, 4])
    contest(game, 1, 3, 2)
    contest(game, 1, 2, 3)
    assert column(game, "pairs") == [2, 0, 0]
    tap_next(game)
    assert game.controls().lamps == {2}


def test_everyone_caught_by_a_fake_loses_a_card_and_the_turn_goes_on():
    game = tracked([5, 4, 4, 4])
    contest(game, 4, 2)
    assert column(game, "cards") == [7, 3, 4, 3]
    assert game.controls().lamps == {2, 4}
    assert game.controls().lineup.current == 1


def test_a_tie_for_last_is_settled_on_the_paddle_of_the_one_picked():
    game = tracked([5, 4, 4, 4])
    contest(game, 1, 2, (3, 4))
    assert game.controls().lamps == game.controls().paddles.keys() == {3, 4}
    with pytest.raises(IllegalMove, match="from Cy or Dee"):
        act(game, TABLE, "take", from_=2)
    with pytest.raises(IllegalMove, match="whose card"):
        act(game, TABLE, "pass")
    press_paddle(game, 4)
    assert column(game, "cards") == [4, 4, 4, 3]


def test_a_player_with_no_cards_sits_out_contests_but_still_draws():
    game = tracked([5, 0, 4])
    assert game.controls().lineup.seats == {1, 3}
    tap_next(game)
    assert column(game, "cards") == [5, 1, 4]


def test_once_the_pile_is_empty_the_table_asks_whose_card_is_drawn():
    game = tracked([3, 2, 0, 4], pairs=[4, 4, 4, 4])
    tap_next(game)
    assert game.controls().paddles.keys() == {1, 4}
    assert game.controls().lamps == {2}
    press_paddle(game, 4)
    assert column(game, "cards") == [3, 3, 0, 3]


def test_the_table_does_not_ask_when_only_one_other_player_holds_cards():
    game = tracked([5, 0, 0], pairs=[6, 6, 6])
    tap_next(game)
    assert column(game, "cards") == [4, 1, 0]


def test_if_nobody_else_holds_cards_pairs_go_down_uncontested():
    game = tracked([2, 0, 0])
    contest(game, 1)
    assert (column(game, "cards"), column(game, "pairs")) == ([0, 0, 0], [1, 0, 0])
    assert game.controls().lineup is None
    tap_next(game)
    assert game.view()["turn"] == 2


def test_no_pair_costs_a_card_to_the_left_and_nobody_else_loses_one():
    game = tracked([4, 0, 4, 5], turn=1)
    contest(game, 1, 3, 4)
    result = act(game, TABLE, "no_pair")
    assert (column(game, "cards"), column(game, "pairs")) == ([3, 1, 4, 5], [0] * 4)
    assert (result["undoes_verdict"], result["contest"]) == (True, 1)
    assert game.controls().lamps == {1}


def test_no_pair_can_be_called_after_a_tie_was_settled_but_not_after_a_pass():
    game = tracked([5, 4, 4])
    contest(game, 1, (2, 3))
    press_paddle(game, 3)
    act(game, TABLE, "no_pair")
    assert column(game, "cards") == [4, 5, 4]
    contest(game, 1, 2, 3)
    tap_next(game)
    with pytest.raises(IllegalMove, match="straight after a slap"):
        act(game, TABLE, "no_pair")


def test_a_slap_with_a_single_card_cannot_be_a_pair():
    game = tracked([1, 4, 4])
    assert contest(game, 1, 2, 3)["outcome"] == "no-pair"
    assert column(game, "cards") == [0, 5, 4]


def test_the_game_ends_with_the_last_pair_and_the_joker_scores_two_where_it_is():
    game = tracked([2, 1, 0], pairs=[6, 7, 6])
    contest(game, 1, 2)
    assert column(game, "points") == [7, 9, 6]
    assert (game.view()["joker"], game.view()["winners"]) == (2, [2])
    assert game.standing().over
    assert game.controls().lamps == {2}


def test_a_joker_at_the_bottom_of_the_pile_scores_for_nobody():
    game = tracked([2, 0], pairs=[10, 9])
    contest(game, 1)
    assert (game.view()["joker"], column(game, "points")) == (None, [11, 9])


@pytest.mark.parametrize(
    ("ana", "ben", "winners"), [(90, 68, [1]), (90, 72, [2]), (90, 70, [1, 2])]
)
def test_a_tie_goes_to_the_face_values_with_the_joker_as_twenty(ana, ben, winners):
    game = tied_game()
    act(game, TABLE, "faces", seat=1, total=ana)
    assert not game.standing().over
    act(game, 2, "faces", seat=2, total=ben)
    assert game.view()["winners"] == winners


@pytest.mark.parametrize(
    ("seat", "total", "reason"),
    [
        (3, 60, "most points"),
        (1, 61, "even"),
        (1, 162, "16 to 160"),
        (1, 38, "no 8 pairs that make 38"),
        (1, 138, "no 8 pairs that make 138"),
    ],
)
def test_impossible_face_values_are_refused(seat, total, reason):
    with pytest.raises((BadInput, IllegalMove), match=reason):
        act(tied_game(), TABLE, "faces", seat=seat, total=total)


def test_totals_that_one_deck_cannot_hold_together_are_refused_until_one_is_corrected():
    game = tied_game()
    act(game, TABLE, "faces", seat=1, total=136)  # every 7, 8, 9 and 10
    with pytest.raises(IllegalMove, match="Ana's and Ben's totals"):
        act(game, TABLE, "faces", seat=2, total=62)
    act(game, TABLE, "faces", seat=1, total=134)
    act(game, TABLE, "faces", seat=2, total=62)
    assert game.view()["winners"] == [1]


def test_the_totals_allowed_are_exactly_those_that_some_deal_gives():
    pairs, possible = [2, 2, 4, 4, 6, 6, 8, 8], set()
    for owners in product(range(3), repeat=len(pairs)):
        held = [[pair for pair, o in zip(pairs, owners, strict=True) if o == n] for n in (1, 2)]
        possible.add(tuple((len(each), sum(each)) for each in held))
    for shares in product(product(range(1, 5), range(2, 32, 2)), repeat=2):
        assert deck_holds(Rules(highest_card=4), shares) == (shares in possible)


def test_a_tie_break_needs_no_keyboard():
    game = tied_game()
    press_paddle(game, 2)
    assert game.view()["winners"] == [2]
    hold_next(game)
    tap_next(game)
    assert game.view()["winners"] == [1, 2]


def test_holding_next_undoes_step_by_step_even_after_the_end():
    game = tracked([2, 1, 0], pairs=[6, 7, 6])
    before = game.view()
    contest(game, 1, 2)
    assert hold_next(game) == {"undid": "verdict", "undoes_verdict": True, "contest": 1}
    assert game.view() == before | {"undone": "verdict", "instructions": ANY}
    assert not game.standing().over
    assert "undoes_verdict" not in hold_next(game)
    with pytest.raises(IllegalMove, match="nothing to undo"):
        act(game, TABLE, "undo")


def test_undoing_no_pair_lets_the_contest_stand_again():
    game = tracked([5, 4, 4])
    contest(game, 1, 2, 3)
    act(game, TABLE, "no_pair")
    assert hold_next(game) == {"undid": "no_pair", "restores_verdict": True, "contest": 1}
    assert column(game, "pairs") == [1, 0, 0]


def test_counts_that_exceed_the_deck_are_refused():
    with pytest.raises(IllegalMove, match="42 cards"):
        tracked([4, 4], pairs=[9, 8])


def test_fixing_counts_keeps_an_open_question():
    game = tracked([5, 4, 4, 4])
    contest(game, 1, (2, 3, 4))
    act(game, TABLE, "fix", hands=[3, 0, 5, 4], pairs=[1, 0, 0, 0])
    assert game.controls().paddles.keys() == {3, 4}


def test_a_phone_answers_only_for_its_own_seat():
    game = tracked([5, 4, 4])
    for kind in ("pass", "undo"):
        with pytest.raises(IllegalMove, match="Only"):
            act(game, 2, kind)
    contest(game, 1, (2, 3))
    with pytest.raises(IllegalMove, match="Only Ana or Cy"):
        act(game, 2, "take", from_=3)
    act(game, 1, "take", from_=3)
    act(game, 1, "pass")
    assert game.view()["turn"] == 2


def test_no_person_can_give_a_verdict():
    with pytest.raises(IllegalMove, match="referee"):
        act(tracked([5, 4]), TABLE, "verdict")
