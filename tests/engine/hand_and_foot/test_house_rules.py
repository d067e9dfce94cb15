import json
import re
import tomllib
from pathlib import Path
from random import Random
from typing import Literal

import pytest

from slaptable_engine import BadInput
from slaptable_engine.hand_and_foot import load_rules, rules_mapping
from slaptable_engine.hand_and_foot.rules.house_rules import rules_form
from slaptable_engine.hand_and_foot.rules.keys import value_type
from slaptable_engine.hand_and_foot.rules.model import KEYS
from slaptable_engine.hand_and_foot.rules.presets import PRESETS, SUMMARIES
from slaptable_engine.hand_and_foot.rules.table_setup import TableSetup
from slaptable_engine.hand_and_foot.scoring.round_file import read_round
from slaptable_engine.hand_and_foot.scoring.score import score
from tests.support.hand_and_foot import random_house_rules
from tests.support.keys_table import PAGE, with_fresh_table

ROOT = Path(__file__).parents[3]


def house(extends="ten-thousand", **sections):
    return load_rules({"extends": extends, **sections})


def test_a_file_names_a_preset_and_what_differs():
    rules = house(
        name="Lake house",
        cards={"8": 10},
        threes={"red_left": -300, "black_left": -5},
        books={"dirty": 200, "wild": 1500, "by_rank": {"7": {"clean": 1500}}},
        going_out={"clean": 2},
    )
    assert (rules.name, rules.extends) == ("Lake house", "ten-thousand")
    assert (rules.card_points["8"], rules.card_points["7"]) == (10, 5)
    assert (rules.red_three_left, rules.black_three_left) == (-300, -5)
    assert (rules.clean_book, rules.dirty_book, rules.wild_book) == (500, 200, 1500)
    assert (rules.clean_to_go_out, rules.dirty_to_go_out) == (2, 3)
    assert load_rules("ten-thousand").card_points["8"] == 5


def test_sevens_is_six_rounds_with_more_decks_and_five_books_to_go_out():
    going_out = {"clean": 2, "dirty": 2, "ranks": [7]}
    ours = house("six-rounds", name="sevens", deal={"extra_decks": 2}, going_out=going_out)
    assert rules_mapping(ours) | {"extends": "sevens"} == rules_mapping(load_rules("sevens"))


def test_a_name_may_hold_any_emoji_and_its_accents_have_one_spelling():
    family = "\N{WOMAN}\N{ZERO WIDTH JOINER}\N{GIRL}"
    assert house(name=f" Zoe\N{COMBINING DIAERESIS}  {family}").name == f"Zoë {family}"


def test_letter_case_and_typed_numbers_do_not_matter():
    typed = {
        "Extends": "Six Rounds",
        "CARDS": {"t": "15", "Joker": 60.0, "a": 25},
        "Going-Out": {"Ask Partner": "No", "ranks": 7},
        "threes": {"red_left": "−1,000"},
        "books": {"wild": "1,500", "closing": "Choice"},
    }
    assert load_rules(typed) == house(
        "six-rounds",
        cards={"10": 15, "joker": 60, "A": 25},
        going_out={"ask_partner": False, "ranks": ["7"]},
        threes={"red_left": -1000},
        books={"wild": 1500, "closing": "choice"},
    )


@pytest.mark.parametrize(
    ("sections", "reason"),
    [
        ({"book": {}}, "no section or key 'book'. Did you mean 'books'"),
        ({"books": {"claen": 1}}, "no key 'claen' in [books]. Did you mean 'clean'"),
        ({"books": {"red": 1}}, "Did you mean 'clean'"),
        ({"books": {"exact_grab": 1}}, "belongs in [bonus]"),
        ({"books": {"name": "Ours"}}, "above the first [section]"),
        ({"books": {"by_rank": {"7": {"claen": 1}}}}, "Did you mean 'clean'"),
        ({"books": {"clean": 1, "Clean": 2}}, "twice"),
        ({"books": 500}, "books must be a table"),
        ({"books": {"clean": True}}, "books.clean must be a whole number"),
        ({"books": {"clean": "1,5"}}, "books.clean must be a whole number"),
        ({"books": {"clean": "none"}}, "books.clean must be a whole number"),
        ({"books": {"clean": float("inf")}}, "books.clean must be a whole number"),
        ({"books": {"closing": "at one"}}, "Did you mean 'at-once'"),
        ({"cards": {"jokr": 5}}, "Did you mean 'joker'"),
        ({"cards": {"3": 5}}, "3s have their own section"),
        ({"cards": {"10": 5, "T": 5}}, "twice"),
        ({"threes": {"red_left": 500}}, "write -500"),
        ({"opening": {"minimums": []}}, "list of 1 to 20"),
        ({"deal": {"choose": 1}}, "true or false"),
        ({"name": ""}, "name must be text"),
        ({"name": "\x1b[2J"}, "control characters"),
        ({"extends": "ten-thousend"}, "Did you mean 'ten-thousand'"),
        ({"extends": None}, "extends is missing"),
    ],
)
def test_a_mistake_is_named(sections, reason):
    with pytest.raises(BadInput, match=re.escape(reason)):
        house(**sections)


@pytest.mark.parametrize(
    ("sections", "reason"),
    [
        ({"players": {"fewest": 5, "most": 4}}, "nobody could play"),
        ({"deal": {"foot": 13}}, "hand and foot differ in size"),
        ({"deal": {"decks": 1}, "players": {"fewest": 3}}, "the deal and one turn each take 72"),
        ({"deal": {"decks": 1}}, "a rank has only 4 cards"),
        ({"deal": {"decks": 2}, "going_out": {"wild": 2}}, "only 12 wilds"),
        ({"opening": {"minimums": [50, 90, 120, 150]}}, "needs 3 scores"),
        ({"opening": {"scores": [7000, 3000]}}, "must rise"),
        ({"opening": {"minimums": [50, 90, 1000]}, "deal": {"decks": 2}}, "could open at 1000"),
        ({"books": {"wild": "none"}, "going_out": {"wild": 1}}, "there are none"),
        ({"melds": {"most_wilds": 0}}, "allows no wilds"),
        ({"melds": {"per_rank": "one"}, "going_out": {"clean": 9}}, "Nobody could go out"),
        ({"going_out": {"ranks": [7, "7"]}}, "twice"),
        ({"game": {"target": "none"}}, "game would never end"),
        ({"turn": {"draw": 1}}, "round might never end"),
        (
            {
                "cards": dict.fromkeys(load_rules("classic").card_points, 0),
                "books": {"clean": 0, "dirty": 0, "wild": 0},
                "bonus": {"going_out": 0},
            },
            "out of reach",
        ),
    ],
)
def test_contradictions_are_refused_with_the_reason(sections, reason):
    with pytest.raises(BadInput, match=reason):
        house(**sections)


def test_too_few_decks_are_refused_only_for_the_table_that_needs_more():
    rules = house(deal={"decks": 3})
    assert TableSetup.of(rules, 4).decks == 3
    with pytest.raises(BadInput, match="With 8 players, 3 decks would be too few"):
        TableSetup.of(rules, 8)


def test_any_rules_survive_being_stored():
    for source in [*PRESETS, *(random_house_rules(Random(seed))[0] for seed in range(20))]:
        rules = load_rules(source)
        assert load_rules(json.loads(json.dumps(rules_mapping(rules)))) == rules


@pytest.mark.parametrize(
    "junk", [None, [], [[]], {}, {"x": {}}, "", "x" * 9999, -1, 10**5000, 0.5], ids=type
)
def test_any_value_for_any_key_is_read_or_refused(junk):
    refused = 0
    for key in KEYS:
        try:
            house(**{key.section: {key.name: junk} if key.name else junk})
        except BadInput as error:
            refused += len(str(error)) < 300
    assert refused > len(KEYS) * 0.8


def test_the_form_offers_every_key_with_its_words():
    form = json.loads(json.dumps(rules_form()))
    keys = [key for section in form for key in section["keys"]]
    assert len(keys) == len(KEYS)
    assert all(key["label"] and key["help"] for key in keys)
    assert SUMMARIES.keys() == PRESETS.keys()


def test_no_code_branches_on_a_presets_name():
    for path in (ROOT / "engine").rglob("*.py"):
        for name in PRESETS:
            assert not re.search(rf'(==|!=|\bin|\bcase) \(?"{name}"', path.read_text("utf-8")), path


def test_the_docs_table_of_keys_is_fresh():
    page = PAGE.read_text("utf-8")
    assert page == with_fresh_table(page), "Run: make types"


@pytest.mark.parametrize("annotation", [str, int, int | None, Literal["one", "both"]])
def test_a_rule_cannot_be_declared_without_a_range_or_labelled_choices(annotation):
    with pytest.raises(TypeError, match="a range or labelled choices"):
        value_type(annotation)


def test_the_examples_in_the_docs_score_as_they_say():
    examples = re.findall(r"```toml\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)
    house_rules, round_file = map(tomllib.loads, examples)
    rules = load_rules(house_rules)
    [(_, tally)] = read_round(rules, round_file)
    assert "".join(f"{points:8,}" for points in score(rules, tally))[1:] in PAGE.read_text("utf-8")
