import pytest

from slaptable_engine.hand_and_foot import AmbiguousMove, Round, position
from tests.support.hand_and_foot import refused


def test_a_turn_is_draw_two_then_discard_one():
    game = Round.deal()
    with refused("Draw first"):
        game.discard(game.hand[0])
    game.draw()
    assert len(game.hand) == 13
    with refused("already drawn"):
        game.draw()
    card = game.hand[0]
    game.discard(card)
    assert (len(game.hands[1]), game.discards, game.to_move) == (12, [card], 2)


@pytest.mark.parametrize(
    ("meld", "reason"),
    [
        ("K K", "at least 3 cards"),
        ("K K Q", "all of one rank, but this has queens and kings"),
        ("K 2 joker", "more naturals than wilds"),
        ("K K 2 2", "more naturals than wilds"),
        ("3S 3S 3S", "3s are never melded"),
        ("K K K", "do not hold enough kings"),
        ("KD K 2", r"do not hold that king \(KD\)"),
        ("", "Choose the cards"),
    ],
)
def test_what_is_not_a_meld(meld, reason):
    game = position(hand="KH KS Q 2 2 joker 3S*3", open=["4 4 4"])
    with refused(reason):
        game.play(meld)


def test_a_bare_rank_leaves_the_card_named_by_suit():
    game = position(hand="KC KH KS 9", open=["4 4 4"])
    game.play("K KC K")
    assert game.board[-1].cards == ("KS", "KC", "KH")


def test_a_meld_takes_only_its_rank_and_wilds():
    game = position(hand="8 3S 2 9", open=["K K K"])
    with refused("cannot play an 8 on a meld of kings"):
        game.play("8", onto="K")
    with refused("3s are never melded"):
        game.play("3S", onto="K")
    game.play("2", onto="K")
    assert game.board[0].kind == "dirty"


def test_five_sevens_take_four_wilds_not_five():
    game = position(hand="2*5 9", open=["7*5"])
    game.play("2*4", onto="7")
    with refused("more naturals than wilds"):
        game.play("2", onto="7")


def test_six_rounds_allows_fewer_wilds_than_naturals_and_three_at_most():
    game = position("six-rounds", hand="7*5 2*4 9", open=["4 4 4"])
    with refused("more naturals than wilds"):
        game.play("7 7 2 2")
    with refused("3 wilds at most"):
        game.play("7*5 2*4")


@pytest.mark.parametrize(("share", "wilds"), [("half", 2), ("fewer", 3), ("equal", 4)])
def test_house_rules_set_the_share_of_wilds(share, wilds):
    rules = {"extends": "ten-thousand", "melds": {"wilds": share}}
    game = position(rules, hand="2*6", open=["K*4"])
    game.play(f"2*{wilds}", onto="K")
    with refused("A meld needs"):
        game.play("2", onto="K")


def test_an_opening_must_reach_the_minimum_together():
    game = position(hand="J J J K K joker 9")
    with refused("needs 50 points, and these cards make 30"):
        game.play("J J J")
    game.play("J J J", "K K joker")
    assert game.hand == ("9",)


@pytest.mark.parametrize("opening", ["A A A", "A A 2"])
def test_exactly_the_minimum_opens(opening):
    game = position("six-rounds", hand="A A A 2 4 4 4 9")
    game.play(opening)
    game.play("4 4 4")
    assert len(game.board) == 2


def test_a_books_bonus_does_not_count_toward_an_opening():
    with refused("needs 60 points, and these cards make 35"):
        position("six-rounds", hand="4*7 9").play("4*7")


def test_ten_thousand_allows_any_number_of_melds_of_a_rank():
    game = position(hand="K*4 9", open=["K K K"])
    game.play("K K K")
    with pytest.raises(AmbiguousMove, match="Which kings"):
        game.play("K", onto="K")
    game.play("K", onto=2)
    assert [len(meld.cards) for meld in game.board] == [3, 4]


@pytest.mark.parametrize("melds", [{"closed": ["K*7"]}, {"open": ["4*3"], "partner": ["K*3"]}])
def test_six_rounds_allows_one_meld_of_a_rank_per_team(melds):
    with refused("only one meld of kings"):
        position("six-rounds", hand="K K K 9", **melds).play("K K K")


def test_classic_allows_another_meld_once_the_first_is_closed():
    game = position("classic", hand="K*8 9", open=["K*6"])
    for meld in ("K K K", "K*7"):
        with refused("only one open meld of kings"):
            game.play(meld)
    game.play("K", onto="K")
    game.play("K K K")
    assert [meld.closed for meld in game.board] == [True, False]


def test_closing_is_the_players_choice_at_seven_or_more():
    game = position(hand="K K 9", open=["K*6"])
    with refused("at least 7 cards"):
        game.close("K")
    game.play("K K", onto="K")
    assert not game.board[0].closed
    game.close("K")
    with refused("already closed"):
        game.close("K")


def test_six_rounds_closes_at_once_at_seven():
    game = position("six-rounds", hand="2 2 9", open=["K*6"])
    with refused("closes at 7 cards"):
        game.play("2 2", onto="K")
    game.play("2", onto="K")
    assert game.board[0].closed


def test_a_closed_book_takes_naturals_but_no_wild():
    game = position(hand="2 K 9", closed=["K*7"])
    with refused("closed book takes only kings"):
        game.play("2", onto="K")
    game.play("K", onto="K")
    assert len(game.board[0].cards) == 8


def test_a_classic_book_holds_seven_cards_and_no_more():
    game = position("classic", hand="K K 9", open=["K*6"])
    with refused("takes no more"):
        game.play("K K", onto="K")
    game.play("K", onto="K")
    with refused("takes no more"):
        game.play("K", onto="K")


def test_a_wild_book_is_only_wilds_and_takes_no_more_once_closed():
    game = position(hand="2*6 joker joker K")
    game.play("2*6 joker")
    with refused("cannot play a king on a meld of wilds"):
        game.play("K", onto="wild")
    game.close("wild")
    with refused("closed wild book takes no more"):
        game.play("joker", onto="wild")


def test_six_rounds_has_no_wild_books():
    with refused("no wild books"):
        position("six-rounds", hand="2 2 joker 9").play("2 2 joker")


@pytest.mark.parametrize("preset", ["ten-thousand", "six-rounds"])
def test_each_partner_opens_alone_and_plays_on_the_others_melds_from_the_next_turn(preset):
    game = position(preset, hand="A A A K 4 4 4 9", partner=["K K K"])
    with refused("opening needs"):
        game.play("4 4 4")
    game.play("A A A")
    with refused("from the turn after you open"):
        game.play("K", onto="K")
    game.discard("9")
    while game.to_move != 1:
        game.draw()
        game.discard(game.hand[0])
    game.draw()
    game.play("K", onto="K")
    assert [(meld.seat, len(meld.cards)) for meld in game.board] == [(3, 4), (1, 3)]


def test_six_rounds_boards_stay_separate_with_nothing_to_merge():
    game = position("six-rounds", hand="A A A 9 9", partner=["K K K"])
    game.play("A A A")
    game.discard("9")
    assert (game.to_move, [meld.seat for meld in game.boards[1]]) == (2, [3, 1])


def test_in_classic_one_partner_opens_for_the_team():
    game = position("classic", hand="K 4 4 4 9", partner=["K K K"])
    game.play("K", onto="K")
    game.play("4 4 4")
    assert game.hand == ("9",)


def test_melds_of_one_rank_may_be_merged_as_they_join_and_never_later():
    game = position(hand="K*4 A*3 9 9", partner=["K K K", "A A A"])
    game.play("K*4", "A*3")
    with refused("only as they join"):
        game.merge(3, onto=1)
    game.discard("9")
    with refused("of one rank"):
        game.merge(3, onto=2)
    game.merge(3, onto=1)
    game.close(1)
    game.done_merging()
    assert [len(meld.cards) for meld in game.boards[1]] == [7, 3, 3]
    for _ in range(4):
        game.draw()
        game.discard(game.hand[0])
    assert (game.to_move, game.turn.phase) == (2, "draw")


def test_a_merge_must_give_a_legal_meld():
    rules = {"extends": "ten-thousand", "melds": {"most_wilds": 1}}
    game = position(rules, hand="K K 2 A A A 9 9", partner=["K K 2", "A A A"])
    game.play("K K 2", "A A A")
    game.discard("9")
    with refused("1 wild at most"):
        game.merge(3, onto=1)


def test_a_merge_cannot_put_a_wild_on_a_closed_book():
    game = position(hand="K*7 A A A 9 9", partner=["K K 2", "A A A"])
    game.play("K*7", "A A A")
    game.close(3)
    game.discard("9")
    with refused("closed book takes only kings"):
        game.merge(3, onto=1)


def test_plays_are_taken_back_one_by_one_as_far_as_the_draw():
    game = position(hand="K*7 A 9", stock="4*9", drawn=False)
    game.draw()
    seen = [game.view(1)]
    game.play("K*7")
    seen.append(game.view(1))
    game.close("K")
    for view in reversed(seen):
        game.take_back()
        assert game.view(1) == view
    with refused("nothing to take back"):
        game.take_back()
