from dataclasses import replace

import pytest

from slaptable_engine.hand_and_foot.rules.house_rules import load_rules
from slaptable_engine.hand_and_foot.rules.keys import Choice, Flag, Number, Rank
from slaptable_engine.hand_and_foot.rules.model import KEYS
from slaptable_engine.hand_and_foot.rules.presets import PRESETS, SUMMARIES
from slaptable_engine.hand_and_foot.rules.rule_sheet import rule_sheet, summary


def sections(rules):
    return {section.title: section for section in rule_sheet(load_rules(rules))}


def test_ten_thousand_in_words():
    sheet = sections("ten-thousand")
    assert dict(sheet["Card values"].points) == {
        "Joker": 50,
        "A and 2": 20,
        "9 to K": 10,
        "4 to 8": 5,
    }
    assert dict(sheet["Opening"].points) == {
        "Team's score under 3,000": 50,
        "Team's score under 7,000": 90,
        "7,000 or more": 120,
    }
    assert (
        "Pass one pile to the right, then to the left, round by round." in sheet["The deal"].lines
    )
    assert sheet["Going out"].lines == (
        "Your team needs 3 clean books and 3 dirty books.",
        "Play or discard the last card of your foot, but never discard a 3 as the last."
        " That ends the round.",
    )


def test_a_familys_own_words_and_values():
    house = {
        "extends": "sevens",
        "cards": {"7": 10},
        "books": {"by_rank": {"7": {"clean": 1500}}},
        "game": {"rounds": 8},
    }
    sheet = sections(house)
    assert {("7 and 10 to K", 10), ("4 to 6, 8 and 9", 5)} < set(sheet["Card values"].points)
    assert ("Red book of 7s", 1500) in sheet["Books"].points
    assert sheet["Opening"].points[-1] == ("Round 6 and later", 210)
    assert summary(load_rules(house)) == "Like Sevens, but for: card values; special books; rounds."
    assert summary(load_rules("sevens")) == SUMMARIES["sevens"]


def other_values(key, value):
    if isinstance(key.type, Flag):
        return [not value]
    if isinstance(key.type, Choice):
        return [choice for choice in key.type.labels if choice != value]
    if isinstance(key.type, Number):
        return [(value or 0) + 1]
    return {
        "directions": [("across",)],
        "card_points": [dict.fromkeys(value, 5)],
        "books_by_rank": [{"7": {"clean": 1}}],
        "red_three_totals": [(1, 2)],
        "own_lines": [({"label": "Perfect cut", "points": 100},)],
    }.get(key.attribute) or [
        ("A",) if isinstance(key.type.item, Rank) else tuple(each + 1 for each in value)
    ]


@pytest.mark.parametrize("key", KEYS, ids=lambda key: key.path)
def test_every_key_shows_on_the_sheet(key):
    def shows(rules):
        values = other_values(key, getattr(rules, key.attribute))
        variants = [rules, *(replace(rules, **{key.attribute: value}) for value in values)]
        return len({tuple(rule_sheet(each)) for each in variants}) == len(variants)

    unusual = {"extends": "sevens", "deal": {"shown": "top"}, "books": {"run": 1000}}
    unusual |= {"threes": {"melded": "any-time"}}
    assert any(shows(load_rules(source)) for source in [*PRESETS, unusual])
