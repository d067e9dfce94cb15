"""Each preset, as each release printed it in full, means the same rules today."""

import json

import pytest
import tomli_w

from slaptable.games.hand_and_foot.rule_files import load_rules
from slaptable_engine.hand_and_foot import Rules, rules_mapping
from tests.compatibility.record import RELEASES, released
from tests.support.recorded import assert_holds

PRINTED = [
    pytest.param(rules, id=f"{release.name}-{rules['name']}")
    for release in RELEASES
    for rules in json.loads(released(release, "presets.json"))
]


@pytest.fixture
def loaded(tmp_path):
    def load(mapping):
        (tmp_path / "ours.toml").write_text(tomli_w.dumps(mapping))
        return rules_mapping(load_rules(str(tmp_path / "ours.toml")))

    return load


def paths(mapping):
    tables = {section: table for section, table in mapping.items() if isinstance(table, dict)}
    return [(section, key) for section, table in tables.items() for key in table]


@pytest.mark.parametrize("then", PRINTED)
def test_a_full_copy_keeps_its_values_and_takes_the_default_of_each_newer_rule(loaded, then):
    today, defaults = loaded(then), rules_mapping(Rules("", ""))
    assert_holds(today, then)
    for section, key in {*paths(today)} - {*paths(then)}:
        assert today[section][key] == defaults[section][key], f"{section}.{key}"
    if "top_played" not in then["discard_pile"]:
        assert today["discard_pile"]["top_played"] == "at-once"


@pytest.mark.parametrize("then", PRINTED)
def test_an_export_that_names_only_its_preset_keeps_those_values_in_their_order(loaded, then):
    today = loaded({"extends": then["extends"], "name": then["name"]})
    assert_holds(today, then)
    assert [path for path in paths(today) if path in paths(then)] == paths(then)
