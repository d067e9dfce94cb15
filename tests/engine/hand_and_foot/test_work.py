"""However large the hand or the board, each job takes a bounded number of calls, and is right."""

from copy import deepcopy
from cProfile import Profile
from dataclasses import fields

import pytest

from slaptable.store.replay import replay
from slaptable_engine.hand_and_foot import position
from slaptable_engine.hand_and_foot.play.narration import narrate
from tests.support.costly_cards import CASES, full_pad, jobs, last_deal
from tests.support.dealt_games import Record
from tests.support.hand_and_foot import house, refused

MOST_CALLS = 250_000
SIXTEEN_DECKS = {"decks": 16, "jokers": 4}
OWING = {"take": "top", "cards": 1, "at_least": 1, "top_played": "this-turn"}


def calls_in(work, *arguments, of=None):
    profile = Profile()
    profile.runcall(work, *arguments)
    stats = profile.getstats()
    return sum(entry.callcount for entry in stats if of is None or entry.code is of.__code__)


def listed(game):
    return [str(move) for move in game.legal_moves()]


@pytest.mark.slow
@pytest.mark.parametrize("make", CASES)
def test_the_costliest_jobs_are_bounded(make):
    case = make(3) if make in (last_deal, full_pad) else make()
    for name, work in jobs(case):
        assert calls_in(work, deepcopy(case.record.game)) < MOST_CALLS, name


def test_an_opening_that_needs_a_hundred_wilds_is_found_in_one_pass():
    rules = house(
        "ten-thousand",
        deal=SIXTEEN_DECKS,
        cards={"K": 0, "2": 10, "joker": 10},
        opening={"by": "round", "minimums": [1000]},
    )
    game = position(rules, hand="K*5 2*64 joker*64")
    assert [len(lay.cards) for lay in game.legal_moves()[0].lays] == [5 + 4, 96]
    assert calls_in(game.legal_moves) < 3000


def test_two_last_cards_are_tried_on_hundreds_of_melds_without_counting_the_books_each_time():
    rules = house("ten-thousand", deal=SIXTEEN_DECKS, going_out={"clean": 0, "dirty": 1})
    melds = [f"{rank}*3" for rank in "456789JQA"] * 21
    game = position(rules, hand="2 joker", foot="", open=[*melds, "K*5"])
    assert calls_in(game.legal_moves) < 30_000
    assert listed(game) == [
        "play 2 onto #190",
        "play joker onto #190",
        "discard 2",
        "discard joker",
    ]


def test_a_play_while_owing_is_listed_only_if_the_last_cards_can_still_go_out():
    rules = house(
        "ten-thousand", deal=SIXTEEN_DECKS, discard_pile=OWING, going_out={"clean": 0, "dirty": 1}
    )
    melds = [f"{rank}*3" for rank in "456789JQA"] * 21
    game = position(
        rules, hand="joker joker", foot="", open=[*melds, "K*4"], discards="2", drawn=False
    )
    game.pick_up_pile()
    assert calls_in(game.legal_moves) < 30_000
    assert [move for move in listed(game) if "joker onto" in move] == ["play joker onto #190"]
    with refused("no way to play the pile's top card"):
        game.play("joker", onto=1)
    game.play("joker", onto="K")
    assert listed(game) == ["play 2 onto #190", "play joker onto #190"]


def test_a_run_that_plays_the_owed_card_is_listed_once():
    rules = house("six-rounds", books={"run": 1000}, discard_pile=OWING)
    game = position(rules, hand="4 9 K", open=["4H 5H 6H"], discards="7H", drawn=False)
    game.pick_up_pile()
    assert listed(game) == ["play 7H onto #1"]


def test_a_take_that_spends_a_2_as_a_natural_is_listed_after_those_that_spend_none():
    rules = house("six-rounds", melds={"twos": True, "wilds": "half"}, discard_pile=OWING)
    game = position(rules, hand="2 4 9", open=["2 2 2 joker", "K*3"], discards="joker", drawn=False)
    assert listed(game)[1:3] == ["take joker onto #2", "take 2 joker onto #1"]


def test_a_copy_of_a_turn_has_every_field():
    turn = position(hand="K").turn
    marked = turn.but(**{field.name: object() for field in fields(turn) if field.init})
    assert marked.copy() == marked


def test_a_replayed_game_narrates_only_what_is_seen_and_shows_the_same():
    record = Record("six-rounds").played_until(lambda view: view["round"] == 2)
    record.played_until(lambda view: view["pile"]["size"] > 8)
    replaying = (record.game_type, record.opening, record.entries)
    assert replay(*replaying).view(1) == record.game.view(1)
    assert calls_in(replay, *replaying, of=narrate) == 0
