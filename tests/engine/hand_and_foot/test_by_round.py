"""Rules that change by round, red 3s by their number, and rules stored before either."""

import re
from random import Random

import pytest

from slaptable_engine import BadInput
from slaptable_engine.hand_and_foot import Round, load_rules, rules_mapping
from slaptable_engine.hand_and_foot.rules.books import Book
from slaptable_engine.hand_and_foot.rules.presets import PRESETS
from slaptable_engine.hand_and_foot.rules.rule_sheet import rule_sheet
from slaptable_engine.hand_and_foot.scoring.score import Tally, score
from tests.suites import sample
from tests.support.hand_and_foot import house, random_house_rules
from tests.support.trials.refereed_rounds import play_beside_a_pad

RISING = house(
    "six-rounds",
    from_round={
        "4": {"turn": {"draw": 5}, "deal": {"hand": 15, "foot": 15}, "cards": {"K": 15}},
        "3": {"turn": {"draw": 3}, "going_out": {"clean": 4, "dirty": 4}},
    },
)


def test_later_tables_build_on_earlier_ones():
    rounds = [load_rules(RISING).in_round(number) for number in range(2, 6)]
    assert [(r.draw, r.clean_to_go_out) for r in rounds] == [(2, 0), (3, 4), (5, 4), (5, 4)]
    assert (rounds[-1].card_points["K"], rounds[-1].card_points["Q"]) == (15, 10)


def test_a_round_is_dealt_and_played_by_its_own_rules():
    game = Round.deal(RISING, number=4)
    game.draw()
    assert len(game.hand) == 20
    assert game.view()["teams"][0]["needs"] == ["4 red books", "4 black books"]


def test_the_rule_sheet_says_what_changes():
    third = rule_sheet(load_rules(RISING))[-2]
    assert third.title == "From round 3"
    assert third.lines == (
        "Draw 3, meld if you can and wish, then discard 1.",
        "Your team needs 4 red books and 4 black books.",
    )


@pytest.mark.parametrize(
    ("sections", "reason"),
    [
        ({"from_round": {"turn": {"draw": 3}}}, "heading such as [from_round.3]"),
        ({"from_round": {"0": {}}}, "from 1 to 100"),
        ({"from_round": {"3": {}, "03": {}}}, "twice"),
        ({"from_round": {"3": {"game": {"rounds": 3}}}}, "holds for the whole game"),
        ({"from_round": {"3": {"turn": {"drw": 3}}}}, "from_round.3: There is no key 'drw'"),
        ({"from_round": {"3": {"going_out": {"wild": 1}}}}, "From round 3: going_out.wild needs"),
        ({"from_round": {"2": {"deal": {"decks": 1}}}, "players": {"fewest": 4}}, "From round 2"),
        ({"threes": {"red_laid_totals": [100]}}, "give threes.red_laid a bonus"),
        ({"books": {"by_rank": {"3": {"clean": 1}}}}, "3s are never melded"),
        ({"books": {"wild": 1}, "melds": {"twos": True}}, "both clean"),
        ({"books": {"wilds_on_closed": "any", "add_to_closed": False}}, "take naturals too"),
        ({"books": {"run": 1, "size": 12}}, "too few for a book"),
        ({"going_out": {"runs": 1}}, "there are none"),
        ({"going_out": {"ranks": [7], "clean_ranks": [7]}}, "twice"),
        ({"deal": {"hand_is": "lower"}}, "set deal.shown"),
        ({"deal": {"shown": "top", "choose": False}}, "set deal.choose"),
        ({"discard_pile": {"may_help": True, "top_played": "at-once"}}, "cannot help"),
    ],
)
def test_mistakes_and_contradictions_are_named(sections, reason):
    with pytest.raises(BadInput, match=re.escape(reason)):
        load_rules(house("six-rounds", **sections))


@pytest.mark.parametrize(("laid", "bonus"), [(0, 100), (2, -500), (3, 1000), (5, 1600)])
def test_red_threes_by_their_number(laid, bonus):
    rules = house("classic", threes={"red_laid": 300, "red_laid_totals": [-300, -600, 900]})
    assert score(load_rules(rules), Tally(went_out=True, red_threes=laid)).bonus == bonus


def test_in_pennies_from_heaven_all_eight_score_1000_with_a_book_of_sevens():
    rules = load_rules("pennies-from-heaven")
    assert score(rules, Tally({Book("dirty", "7"): 1}, went_out=True, red_threes=8)).bonus == 1100
    assert score(rules, Tally({Book("clean", "K"): 1}, red_threes=8)).bonus == -1000


def test_going_out_may_double_red_threes_and_spare_a_partners_cards():
    rules = load_rules(house("classic", threes={"red_times_out": 2}, going_out={"spared": True}))
    assert score(rules, Tally(left={"A": 2}, went_out=True, red_threes=3))[2:] == (0, 700)
    assert score(rules, Tally(left={"A": 2}, red_threes=3))[2:] == (-40, 300)


def test_a_team_may_score_only_one_exact_grab():
    rules = load_rules(house("ten-thousand", bonus={"grab_once": True}))
    assert score(rules, Tally(exact_grabs=2)).bonus == 100


def test_a_copy_stored_without_the_key_still_plays_the_top_card_at_once():
    stored = rules_mapping(load_rules("six-rounds"))
    for key in ("top_played", "may_help", "stock_cards", "frozen", "barred", "barred_until"):
        del stored["discard_pile"][key]
    assert load_rules(stored).top_played == "at-once"
    assert load_rules(house("six-rounds", discard_pile={"cards": 7})).top_played == "this-turn"


@pytest.mark.parametrize("preset", PRESETS)
def test_the_pad_and_the_dealt_game_agree_under_a_preset(preset):
    assert len(play_beside_a_pad(preset, 4, seed=0, rounds=1)) == 1


@pytest.mark.sampled
@pytest.mark.parametrize("seed", range(sample(12)))
def test_and_under_any_house_rules(seed):
    rules, players = random_house_rules(Random(seed))
    assert play_beside_a_pad(rules, players, seed, rounds=3 if "from_round" in rules else 1)
