"""The stock, the discard pile and red 3s."""

import pytest

from slaptable_engine.hand_and_foot import position
from tests.support.hand_and_foot import refused


def to_draw(rules="six-rounds", **cards):
    return position(rules, drawn=False, **cards)


def test_ten_thousand_never_takes_the_pile():
    with refused("never taken"):
        to_draw("ten-thousand", hand="K K 9", open=["K*3"], discards="4 5 6 7 K").take_pile()


def test_six_rounds_takes_the_top_five_instead_of_drawing():
    game = to_draw(hand="9", open=["K K K"], discards="A 4 5 6 7 K")
    game.take_pile()
    assert (game.hand, game.discards) == (("4", "5", "6", "7", "9"), ["A"])
    assert game.board[0].cards == ("K",) * 4
    with refused("already drawn"):
        game.draw()
    with refused("nothing to take back"):
        game.take_back()


@pytest.mark.parametrize(
    ("discards", "reason"),
    [
        ("", "empty"),
        ("5 6 7 K", "5 cards or more"),
        ("4 5 6 7 3S", "3 on top"),
        ("4 5 Q Q Q", "must play its top card, a queen, with cards you hold"),
    ],
)
def test_when_the_pile_cannot_be_taken(discards, reason):
    game = to_draw(hand="9 9", open=["K K K"], discards=discards)
    with refused(reason):
        game.take_pile()
    assert reason in game.view(1)["you"]["why_not_take"]


def test_the_top_card_must_be_among_those_played():
    with refused("must play its top card"):
        to_draw(hand="9 9 9", open=["K K K"], discards="4 5 6 7 K").take_pile("9 9 9")


def test_the_top_card_counts_toward_an_opening_but_those_under_it_do_not():
    game = to_draw(hand="A A 9", discards="4 5 6 7 A")
    game.take_pile("A A A")
    assert game.has_opened(1)
    game = to_draw(hand="K K 9", discards="K K K K K")
    with refused("needs 60 points, and these cards make 30"):
        game.take_pile("K K K")
    with refused("do not hold enough kings"):
        game.take_pile("K*6")


def test_a_wild_on_top_may_need_a_natural_beside_it():
    game = to_draw(hand="K 9", open=["K K 2"], discards="4 5 6 7 joker")
    game.take_pile()
    assert game.board[0].wilds == 2


def test_classic_takes_the_top_seven_with_a_matching_pair():
    with refused("with two kings you hold"):
        to_draw("classic", hand="K 2 9", open=["K*3"], discards="4*8 K").take_pile(
            "K K 2", onto="K"
        )
    game = to_draw("classic", hand="K K 9", open=["K*3"], discards="4*8 K")
    game.take_pile()
    assert (game.hand, game.discards) == (("4",) * 6 + ("9",), ["4", "4"])


def test_classic_takes_all_of_a_smaller_pile_but_not_under_a_wild():
    game = to_draw("classic", hand="K K 9", open=["4*3"], discards="5 K")
    game.take_pile()
    assert (game.hand, game.discards) == (("5", "9"), [])
    with refused("wild on top"):
        to_draw("classic", hand="2 2 9", open=["4*4"], discards="5 2").take_pile()


def test_house_rules_take_the_whole_pile_and_only_after_opening():
    rules = {"extends": "six-rounds", "discard_pile": {"take": "all", "after_opening": True}}
    with refused("once you have opened"):
        to_draw(rules, hand="A A 9", discards="4*9 A").take_pile("A A A")
    game = to_draw(rules, hand="9", open=["A A A"], discards="4*9 A")
    game.take_pile()
    assert len(game.hand) == 10


def test_taking_the_pile_must_leave_a_way_to_end_the_turn():
    with refused("Keep a card to discard and one to hold"):
        to_draw("classic", hand="K K", foot="", open=["4*3"], discards="5 K").take_pile("K K K")


def test_when_the_stock_runs_short_the_discards_but_the_top_one_are_shuffled_in():
    game = to_draw(hand="9", stock="A", discards="4 5 K")
    game.draw()
    assert game.discards == ["K"]
    assert sorted([*game.hand, *game.stock]) == ["4", "5", "9", "A"]


def test_if_two_cards_still_cannot_be_drawn_the_round_ends_with_nobody_out():
    game = position(hand="9 9", stock="A")
    game.discard("9")
    assert (game.over, game.went_out, game.legal_moves()) == (True, None, [])
    assert [score.bonus for score in game.scores()] == [0, 0]
    with refused("round is over"):
        game.draw()


def test_house_rules_may_end_the_round_with_the_stock():
    rules = {"extends": "six-rounds", "turn": {"reshuffle": False}}
    game = position(rules, hand="9 9", stock="A", discards="4*9")
    game.discard("9")
    assert game.over


def test_classic_lays_a_red_three_down_and_replaces_it():
    game = to_draw("classic", hand="9", stock="4 5 3D 3H 6")
    game.draw()
    assert (game.hand, game.red_threes[1]) == (("5", "6", "9"), ("3H", "3D"))
    assert game.scores()[0].bonus == 200


def test_red_threes_in_the_foot_are_laid_down_when_it_is_picked_up():
    game = position("classic", hand="K", foot="3H 9 9", open=["K*3"], stock="4 4 5")
    game.play("K", onto="K")
    assert (game.hand, game.red_threes[1]) == (("5", "9", "9"), ("3H",))


def test_a_red_three_that_cannot_be_replaced_never_strands_its_player():
    game = to_draw("classic", hand="9", foot="", open=["K*3"], stock="3H 3D")
    game.draw()
    assert (len(game.hand), len(game.red_threes[1])) == (2, 1)
