from contextlib import suppress

import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

from slaptable.files.typed_toml import parse_toml
from slaptable.games.hand_and_foot.rule_files import load_rules, rules_toml
from slaptable_engine import BadInput
from slaptable_engine.hand_and_foot.rules import house_rules
from slaptable_engine.hand_and_foot.rules.model import KEYS
from slaptable_engine.hand_and_foot.rules.presets import PRESETS
from slaptable_engine.hand_and_foot.rules.rule_sheet import rule_sheet
from tests.suites import sample
from tests.support.score_pad import Pad


def test_a_preset_comes_before_a_file_of_the_same_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("sevens", "ours"):
        (tmp_path / name).write_text('extends = "classic"')
    assert load_rules("Sevens").extends == "sevens"
    assert load_rules("./sevens").extends == load_rules("ours").extends == "classic"


@pytest.mark.parametrize("typed", ["", "x" * 5000, "a/" * 5000])
def test_neither_a_preset_nor_a_file(typed):
    with pytest.raises(BadInput):
        load_rules(typed)


def values(described):
    """Mostly what a key accepts, so that most files get as far as being played."""
    match described:
        case {"type": "number", "low": low, "high": high}:
            return st.integers(low, high) | st.sampled_from([low, high, "none", "1,500"])
        case {"type": "choice", "choices": choices}:
            return st.sampled_from([choice["value"] for choice in choices])
        case {"type": "line", "points": points}:
            return st.fixed_dictionaries({"label": st.text(max_size=3), "points": values(points)})
        case {"type": "list", "item": item}:
            return st.lists(values(item), max_size=4)
        case {"type": "table", "keys": keys, "item": item}:
            return st.dictionaries(st.sampled_from(keys), values(item), max_size=3)
    return st.booleans()


NONSENSE = st.text(max_size=3) | st.floats() | st.dates() | st.just([[]]) | st.just({"": {}})
CHANGES = st.one_of(st.tuples(st.just(key), values(key.describe())) for key in KEYS)


@settings(max_examples=sample(300))
@given(
    st.sampled_from(list(PRESETS)),
    st.lists(CHANGES | st.tuples(st.sampled_from(KEYS), NONSENSE), max_size=4),
)
def test_any_file_is_refused_or_can_be_printed_exported_and_scored(preset, changes):
    file = {"extends": preset}
    for key, value in changes:
        file[key.section] = file.get(key.section, {}) | {key.name: value} if key.name else value
    try:
        rules = house_rules.load_rules(parse_toml(tomli_w.dumps(file).encode()))
    except BadInput:
        return
    assert house_rules.load_rules(parse_toml(rules_toml(rules).encode())) == rules
    assert all(section.lines or section.points for section in rule_sheet(rules))
    pad = None
    with suppress(BadInput):  # too few decks for this many players
        pad = Pad(rules.fewest_players, rules=house_rules.rules_mapping(rules))
    if pad:
        assert pad.sum(books=700, cards=35, left=-5, bonus=0, went_out=True)["after"] == 730


def test_rules_that_change_by_round_come_back_from_their_file():
    later = {"3": {"turn": {"draw": 3}, "cards": {"K": 15}, "books": {"wild": "none"}}}
    rules = house_rules.load_rules({"extends": "ten-thousand", "from_round": later})
    assert house_rules.load_rules(parse_toml(rules_toml(rules).encode())) == rules
    assert rules.in_round(3).wild_book is None
