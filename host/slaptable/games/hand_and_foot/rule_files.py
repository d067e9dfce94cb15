"""Reads house rules from a preset's name or a TOML file, and writes them to a file."""

import os
from pathlib import Path

import tomli_w

from slaptable.games import naming, read_toml
from slaptable_engine import BadInput
from slaptable_engine.hand_and_foot.rules import house_rules
from slaptable_engine.hand_and_foot.rules.keys import plain
from slaptable_engine.hand_and_foot.rules.model import SECTIONS, Rules
from slaptable_engine.hand_and_foot.rules.presets import PRESETS
from slaptable_engine.words import suggestion


def load_rules(preset_or_path: str) -> Rules:
    """Reads the command line's RULES. A preset wins over a file of the same name."""
    if plain(preset_or_path) in map(plain, PRESETS):
        return house_rules.load_rules(preset_or_path)
    path = Path(preset_or_path)
    if not (path.suffix or len(path.parts) > 1 or os.path.lexists(preset_or_path)):
        advice = suggestion(preset_or_path, PRESETS)
        raise BadInput(f"There is no preset or file called {preset_or_path[:60]!r}. {advice}")
    with naming(path):
        return house_rules.load_rules(read_toml(path))


def rules_toml(rules: Rules) -> str:
    """A house-rule file that names the preset and what differs from it."""
    ours = house_rules.rules_mapping(rules)
    preset = house_rules.rules_mapping(house_rules.load_rules(rules.extends))
    file: dict[str, object] = {"extends": rules.extends, "name": rules.name}
    for section in SECTIONS:
        usual = preset[section]
        changed = {key: value for key, value in ours[section].items() if value != usual[key]}
        if changed:
            file[section] = changed
    if rules.from_round:
        file["from_round"] = ours["from_round"]
    return tomli_w.dumps(file)
