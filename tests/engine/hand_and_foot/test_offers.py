"""The plays that are offered in one tap, and the melds that may be set aside for an opening."""

from copy import deepcopy
from random import Random

import pytest

from slaptable_engine.hand_and_foot import Lay, Move, Round, position
from slaptable_engine.hand_and_foot.cards import RANK_OF, WILDS, parse_cards
from tests.suites import sample
from tests.support.dealt_games import stacked
from tests.support.hand_and_foot import house, random_house_rules


def offered(game, which="fits"):
    return game.view(game.to_move)["you"][which]


def move_of(offer):
    return Move("play", tuple(Lay(tuple(lay["cards"]), lay["onto"]) for lay in offer["melds"]))


def test_the_naturals_that_fit_are_one_play_which_one_take_back_undoes():
    game = position("six-rounds", hand="4 9 9 K 2 joker", open=["9*3", "K K 2"])
    before = game.hand, game.board
    assert offered(game)["then_discard"] == ["4", "2", "joker"]
    game.push(move_of(offered(game)))
    assert (game.hand, offered(game)) == (("4", "2", "joker"), None)
    game.take_back()
    assert (game.hand, game.board) == before


@pytest.mark.parametrize(
    ("rules", "layout", "play"),
    [
        # A clean meld is filled before a dirty one, and only as far as a book.
        ("ten-thousand", {"hand": "4 K*4", "open": ["K*5 2", "K*5"]}, "play K K onto #2"),
        # Kings that could begin a second book stay off the first.
        ("ten-thousand", {"hand": "4 K K", "closed": ["K*7"]}, None),
        ("six-rounds", {"hand": "4 K K", "closed": ["K*7"]}, "play K K onto #1"),
        # The player is left a discard that is no wild, and is not sent out.
        ("six-rounds", {"hand": "K K 2", "open": ["K*3"]}, "play K onto #1"),
        ("six-rounds", {"hand": "4 K K", "foot": "", "open": ["K*3"]}, "play K onto #1"),
        ("six-rounds", {"hand": "4 K", "partner": ["K*3"]}, None),
        (
            house("six-rounds", books={"run": 1000}),
            {"hand": "7H 7S 9 K", "open": ["4H 5H 6H"]},
            "play 7H onto #1",
        ),
    ],
)
def test_what_fits_does_no_harm(rules, layout, play):
    offer = offered(position(rules, **layout))
    assert (offer and str(move_of(offer))) == play


def test_no_discard_is_offered_past_a_book_that_could_be_closed():
    assert offered(position(hand="4 5 K", open=["K*6"]))["then_discard"] == []


def test_sets_are_the_ranks_that_have_no_open_meld_to_join():
    game = position(hand="black3*3 5*3 6 6 9*4 K*3 2*3", open=["K*3"])
    assert str(move_of(offered(game, "sets"))) == "play 5 5 5, 9 9 9 9"


@pytest.mark.parametrize("seed", range(sample(6)))
def test_under_any_rules_an_offer_is_legal_spends_no_wild_and_does_not_go_out(seed):
    rng = Random(seed)
    game = Round.deal(*random_house_rules(rng), seed=seed)
    for _ in range(120):
        if game.over:
            break
        for offer in filter(None, (offered(game), offered(game, "sets"))):
            played, move = deepcopy(game, {id(game.rules): game.rules}), move_of(offer)
            played.push(move)
            assert not any(RANK_OF[card] in WILDS for lay in move.lays for card in lay.cards)
            assert not played.over
            for rank in offer["then_discard"]:
                played.check(Move("discard", card=rank))
        game.push(rng.choice(game.legal_moves()))


@pytest.mark.parametrize(
    ("changes", "melds", "reason"),
    [
        ({}, ["5 5 5"], None),
        ({"opening": {"book": "any"}}, ["5 5 5", "A A A"], None),
        ({}, ["5 5 5", "5 5 5"], "A team may have only one meld of 5s."),
        ({"threes": {"melded": "going-out"}}, ["black3*3"], "3s are melded only as you go out."),
    ],
)
def test_a_check_says_whether_more_melds_could_make_an_opening_of_these(changes, melds, reason):
    game = (
        stacked("six-rounds", ["5*6 A A A black3 black3"], stock="black3 4", **changes).turn().game
    )
    action = {"type": "play", "melds": [{"cards": parse_cards(meld)} for meld in melds]}
    checked = game.ask(1, {"type": "check", "actions": [action]})
    assert checked["reasons"][0]
    assert checked["reasons_so_far"] == [reason]
