from random import Random

import pytest

from slaptable_engine import BadInput
from slaptable_engine.chance import Chance
from slaptable_engine.hand_and_foot import Round, load_rules
from slaptable_engine.hand_and_foot.cards import RANK_OF
from slaptable_engine.hand_and_foot.play.deal import Deal
from slaptable_engine.hand_and_foot.rules.table_setup import TableSetup
from tests.support.hand_and_foot import every_card

# The presets that seat and deal in the usual way.
USUAL_PRESETS = ("ten-thousand", "six-rounds", "sevens", "classic")


def seating(rules="ten-thousand", players=4, teams=None):
    return TableSetup.of(load_rules(rules), players, teams)


@pytest.mark.parametrize("preset", USUAL_PRESETS)
def test_two_to_eight_play_any_preset_alone_or_in_equal_teams(preset):
    assert [seating(preset, players).teams for players in range(2, 9)] == [2, 3, 2, 5, 3, 7, 4]
    assert seating(preset, 6, teams=2).seats_of(2) == (2, 4, 6)
    assert seating(preset, 4, teams=4).partners(1) == ()
    for players in (1, 9):
        with pytest.raises(BadInput, match="2 to 8 players"):
            seating(preset, players)
    with pytest.raises(BadInput, match="2, 3 or 6 equal teams"):
        seating(preset, 6, teams=4)


def test_partners_are_not_side_by_side():
    table = seating("six-rounds")
    assert [table.team_of(seat) for seat in table.seats] == [1, 2, 1, 2]
    assert seating(players=6, teams=2).partners(3) == (5, 1)


@pytest.mark.parametrize(
    ("preset", "decks"),
    [
        ("ten-thousand", [4, 4, 4, 5, 6, 7, 8]),
        ("six-rounds", [4, 4, 4, 5, 6, 7, 8]),
        ("sevens", [4, 5, 6, 7, 8, 9, 10]),
        ("classic", [3, 4, 5, 6, 7, 8, 9]),
    ],
)
def test_decks_for_two_to_eight(preset, decks):
    assert [seating(preset, players).decks for players in range(2, 9)] == decks


@pytest.mark.parametrize("preset", USUAL_PRESETS)
def test_a_deck_is_fifty_two_cards_and_two_jokers(preset):
    game = Round.deal(preset)
    cards, decks = every_card(game), game.setup.decks
    assert (cards.pop("joker"), len(cards), set(cards.values())) == (2 * decks, 52, {decks})


@pytest.mark.parametrize(
    ("preset", "first_step"),
    [("ten-thousand", "grab"), ("six-rounds", "choose"), ("classic", None)],
)
def test_only_ten_thousand_is_grabbed(preset, first_step):
    assert Deal(seating(preset), 1, Chance(Random(0))).phase == first_step


def test_six_may_play_with_five_decks():
    assert seating({"extends": "ten-thousand", "deal": {"decks": 5}}, 6).decks == 5


def test_the_first_player_moves_one_seat_left_each_round():
    assert [Round.deal(number=number).to_move for number in range(1, 7)] == [1, 2, 3, 4, 1, 2]


def test_there_is_no_round_before_the_first():
    with pytest.raises(BadInput, match="no round 0"):
        Round.deal("six-rounds", number=0)


def test_ten_thousand_passes_one_pile_right_and_then_left():
    assert [seating().receivers(1, number) for number in (1, 2, 3)] == [(1, 4), (1, 2), (1, 4)]


def test_six_rounds_passes_both_piles_left():
    assert {seating("six-rounds").receivers(4, number) for number in range(1, 7)} == {(1, 1)}


def test_house_rules_pass_each_way_across_or_not_at_all():
    each_way = seating({"extends": "six-rounds", "deal": {"passing": "each-way"}})
    assert each_way.receivers(1, 1) == (4, 2)
    turns = seating({"extends": "ten-thousand", "deal": {"directions": ["across", "keep"]}})
    assert [turns.receivers(1, number) for number in (1, 2)] == [(1, 3), (1, 1)]
    assert seating("classic").receivers(2, 1) == (2, 2)


@pytest.mark.parametrize("preset", USUAL_PRESETS)
def test_each_player_has_a_hand_and_a_foot_of_eleven(preset):
    game = Round.deal(preset)
    assert {len(pile) for pile in (*game.hands.values(), *game.feet.values())} == {11}


def test_choosing_the_second_pile_makes_it_the_hand():
    deal = Deal(seating("six-rounds"), 1, Chance(Random(0)))
    first, second = deal.hands[1], deal.feet[1]
    deal.choose(1, 2)
    assert (deal.hands[1], deal.feet[1]) == (second, first)


def test_the_card_turned_up_is_never_a_wild_or_a_red_three():
    tops = {RANK_OF[Round.deal("classic", seed=seed).discards[0]] for seed in range(80)}
    assert len(tops) > 8
    assert tops.isdisjoint({"2", "joker", "red3"})
