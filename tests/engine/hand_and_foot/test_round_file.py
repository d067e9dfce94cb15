import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from slaptable_engine import BadInput
from slaptable_engine.hand_and_foot.rules.house_rules import load_rules
from slaptable_engine.hand_and_foot.rules.presets import PRESETS
from slaptable_engine.hand_and_foot.scoring.round_file import read_round
from slaptable_engine.hand_and_foot.scoring.score import Score, score
from tests.suites import sample


def scored(preset, **team):
    rules = load_rules(preset)
    [(_, tally)] = read_round(rules, {"team": [{"name": "Sharks", **team}]})
    return score(rules, tally)


def test_only_the_name_is_required():
    assert scored("ten-thousand") == Score()


def test_seven_cards_are_a_book_in_either_list_only_where_books_close_at_seven():
    assert scored("six-rounds", open=["J*7"]).books == 500
    assert scored("ten-thousand", open=["J*7"]).books == 0


def test_red_threes_laid_down_are_a_bonus():
    assert scored("classic", red_threes=2, left="3D 3C") == Score(left=-105, bonus=200)


@pytest.mark.parametrize(
    "team",
    [
        {"closed": "t*7", "left": ["3♥", 9], "exact_grabs": "1"},
        {"Closed": [[10] * 7, ""], "LEFT": "Red 3, 9", "Exact Grabs": 1, "went-out": "No"},
    ],
)
def test_other_ways_to_write_a_team(team):
    assert scored("ten-thousand", **team) == Score(500, 70, -510, 100)


@pytest.mark.parametrize(
    ("team", "message"),
    [
        ({"open": ["9 9 9", "K K Q"]}, r"team 1 \(Sharks\), open meld 2 'K K Q': .*one rank"),
        ({"open": ["K K 2 2"]}, "more naturals than wilds"),
        ({"closed": ["K*6"]}, "closed meld 1 .*at least 7 cards"),
        ({"closed": ["K*7"], "open": ["K K K"]}, "only one meld of kings"),
        ({"went_out": True, "closed": ["K*7"]}, "went_out: .*1 red book, 2 black books and a book"),
        ({"left": "3"}, "left: A 3 needs its suit"),
        ({"left": 10}, "left: Write the cards themselves"),
        ({"left": "K*999999999"}, "too many cards"),
        ({"left": "red3*21"}, "21 red 3s, but these rules use 10 decks at most"),
        ({"open": ["K K K"] * 101}, "100 melds at most"),
        ({"red_threes": 1}, "do not lay red 3s down"),
        ({"exact_grabs": -1}, "exact_grabs must be a whole number"),
        ({"exact_grabs": 5}, "from 0 to 4"),
        ({"wentout": True}, "Did you mean 'went_out'"),
        ({"name": " "}, "team 1 needs a name"),
        ({"name": "\x1b[2J"}, "team 1 needs a name"),
        ({"name": "\u202eSharks"}, "team 1 needs a name"),
    ],
)
def test_a_faulty_team_is_refused_with_the_place_and_the_cause(team, message):
    with pytest.raises(BadInput, match=message):
        scored("sevens", **team)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ({}, r"1 to 8 teams, each under a \[\[team\]\]"),
        ({"teams": []}, "Did you mean 'team'"),
        ({"name": "Sharks"}, r"belongs under a \[\[team\]\]"),
        ({"team": [{"name": name, "went_out": True} for name in "AB"]}, "but A and B did"),
    ],
)
def test_a_faulty_round_is_refused(source, message):
    with pytest.raises(BadInput, match=message):
        read_round(load_rules("six-rounds"), source)


CARDS = st.lists(st.sampled_from(["K", "K*4", "2", "joker", "3H", "3", "*", "²", ","])).map(
    " ".join
)
VALUES = st.recursive(
    CARDS | st.text(max_size=4) | st.integers() | st.floats() | st.booleans() | st.dates(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=4,
)
KEYS = st.sampled_from(["name", "went_out", "exact_grabs", "red_threes", "closed", "open", "left"])


@settings(max_examples=sample(200))
@given(st.sampled_from(list(PRESETS)), st.dictionaries(KEYS, VALUES, max_size=2))
def test_any_team_is_scored_or_refused_in_one_line(preset, team):
    try:
        outcome = scored(preset, **team)
    except BadInput as refusal:
        outcome = str(refusal)
    assert outcome.left <= 0 if isinstance(outcome, Score) else "\n" not in outcome
