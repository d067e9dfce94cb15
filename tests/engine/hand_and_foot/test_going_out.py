"""Into the foot, and out."""

import pytest

from slaptable_engine.hand_and_foot import position
from tests.support.hand_and_foot import refused

SIX_BOOKS = ["4*7", "5*7", "K*7", "6*6 2", "7*6 2", "8*6 2"]


def in_foot(rules="ten-thousand", **cards):
    return position(rules, foot="", **cards)


def house(**going_out):
    return {"extends": "ten-thousand", "going_out": going_out}


def test_playing_the_hands_last_card_picks_up_the_foot_and_play_goes_on():
    game = position(hand="K", foot="K 9 9", open=["K K K"])
    game.play("K", onto="K")
    assert (game.to_move, game.hand) == (1, ("9", "9", "K"))
    with refused("nothing to take back"):
        game.take_back()
    game.play("K", onto="K")


def test_discarding_the_hands_last_card_starts_the_foot_next_turn():
    game = position(hand="3H", foot="K 9 9", open=["K K K"])
    game.discard("3H")
    assert (game.to_move, game.hands[1], game.over) == (2, ("9", "9", "K"), False)


def test_short_of_going_out_you_must_discard_and_keep_a_card():
    game = in_foot(hand="K K K", open=["K K K"])
    game.play("K", onto="K")
    with refused("Keep a card.*still needs 3 clean books and 3 dirty books"):
        game.play("K", onto="K")
    with refused("cannot go out: your team still needs"):
        game.play("K K", onto="K")
    assert [str(move) for move in game.legal_moves()] == ["discard K"]


def test_the_last_card_may_be_played_or_discarded():
    played, discarded = (in_foot(hand="K K", closed=SIX_BOOKS) for _ in range(2))
    played.play("K K", onto="K")
    discarded.play("K", onto="K")
    discarded.discard("K")
    for game in (played, discarded):
        assert (game.over, game.went_out, game.scores()[0].bonus) == (True, 1, 100)


@pytest.mark.parametrize(("lacking", "kind"), [(0, "clean"), (5, "dirty")])
def test_ten_thousand_needs_three_clean_and_three_dirty_books(lacking, kind):
    books = [*SIX_BOOKS[:lacking], *SIX_BOOKS[lacking + 1 :], "2*7"]
    with refused(f"still needs 1 {kind} book"):
        in_foot(hand="K K", closed=books).play("K K", onto="K")


def test_ten_thousand_never_discards_a_three_as_the_last():
    game = in_foot(hand="K 3S", closed=SIX_BOOKS)
    with refused("last discard may not be a 3"):
        game.play("K", onto="K")
    game.discard("3S")
    assert not game.over


def test_the_last_card_may_finish_the_last_book_and_going_out_closes_it():
    game = in_foot(hand="Q Q", open=["Q*5"], closed=SIX_BOOKS[1:])
    game.play("Q", onto="Q")
    with refused("still needs 1 clean book"):
        game.discard("Q")
    game.play("Q", onto="Q")
    assert (game.went_out, game.scores()[0].books) == (1, 2400)


def test_a_close_that_would_leave_the_last_card_nowhere_to_go_is_refused():
    game = in_foot(house(last_card="play"), hand="K 2", open=["Q*6 2"], closed=SIX_BOOKS)
    game.play("K", onto="K")
    with refused("must be played, not discarded"):
        game.close("Q")


def test_a_partners_books_count_and_their_cards_count_against():
    game = in_foot(hand="K K", closed=SIX_BOOKS[1:], partner=["Q*7"])
    game.hands[3], game.feet[3] = ("A",), ("3H", "4")
    game.play("K K", onto="K")
    assert (game.scores()[0].books, game.scores()[0].left) == (2400, -525)


def test_six_rounds_needs_the_partners_yes_and_no_books():
    game = in_foot("six-rounds", hand="K 3S", open=["K K K"])
    with refused("ask your partner first"):
        game.play("K", onto="K")
    game.ask_partner()
    assert game.to_move == 3
    with refused("Wait for your partner's answer"):
        game.discard("K")
    game.answer(True)
    game.play("K", onto="K")
    game.discard("3S")
    assert game.went_out == 1


def test_not_yet_binds_for_that_turn_only():
    game = in_foot("six-rounds", hand="K K K", open=["K K K"])
    game.play("K", onto="K")
    game.ask_partner()
    game.answer(False)
    game.take_back()
    with refused("not yet"):
        game.play("K K K", onto="K")
    with refused("holds for this turn"):
        game.ask_partner()
    for _ in range(4):
        game.discard(game.hand[0])
        game.draw()
    game.ask_partner()
    assert game.to_move == 3


def test_a_player_with_no_partner_asks_nobody():
    game = in_foot("six-rounds", hand="K K", open=["K K K"], players=3)
    with refused("nobody's permission"):
        game.ask_partner()
    game.play("K K", onto="K")
    assert game.went_out == 1


def test_asking_waits_for_the_foot_and_answering_for_a_question():
    game = position("six-rounds", hand="K K", open=["K K K"])
    with refused("picked up your foot"):
        game.ask_partner()
    with refused("Nobody has asked"):
        game.answer(True)


def test_sevens_needs_a_book_of_sevens():
    books = ["4*7", "5*7", "8*6 2", "9*6 2"]
    game = in_foot("sevens", hand="4 7", closed=books, open=["7*6"], players=2)
    with refused("a book of 7s"):
        in_foot("sevens", hand="4 4", closed=books, players=2).play("4 4", onto="4")
    game.play("7", onto="7")
    game.discard("4")
    assert game.went_out == 1


def test_classic_needs_a_book_of_each_kind_and_a_last_discard():
    with refused("still needs 1 dirty book"):
        in_foot("classic", hand="K 9", open=["K*3"], closed=["4*7"]).play("K", onto="K")
    game = in_foot("classic", hand="K K", open=["K*3"], closed=["4*7", "5*6 2"])
    with refused("must be discarded"):
        game.play("K K", onto="K")
    game.play("K", onto="K")
    game.discard("K")
    assert game.went_out == 1


@pytest.mark.parametrize(
    ("going_out", "reason"),
    [
        ({"last_card": "discard"}, "must be discarded"),
        ({"partners_in_foot": True}, "partner has not picked up their foot"),
        ({"wild": 1}, "1 wild book"),
    ],
)
def test_house_rules_for_going_out(going_out, reason):
    with refused(reason):
        in_foot(house(**going_out), hand="K K", closed=SIX_BOOKS).play("K K", onto="K")
