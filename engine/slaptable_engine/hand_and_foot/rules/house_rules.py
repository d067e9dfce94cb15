"""Reads `Rules` from what a file or a form holds, and writes them back."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from slaptable_engine.errors import BadInput
from slaptable_engine.hand_and_foot.rules.contradictions import contradictions
from slaptable_engine.hand_and_foot.rules.form import FormSection
from slaptable_engine.hand_and_foot.rules.keys import (
    NONE,
    Choice,
    Key,
    Number,
    Sections,
    entries,
    plain,
)
from slaptable_engine.hand_and_foot.rules.model import (
    KEYS,
    KEYS_OF,
    MOST_ROUNDS,
    SECTIONS,
    WHOLE_GAME,
    Rules,
)
from slaptable_engine.hand_and_foot.rules.presets import PRESETS
from slaptable_engine.hand_and_foot.rules.wire import RulesMapping
from slaptable_engine.hand_and_foot.upgrades import upgrade_house_rules
from slaptable_engine.words import suggestion, tidy_name

LONGEST_NAME = 60
MOST_STAGES = 20
FROM_ROUND = "from_round"

_PRESET = Choice({name: name for name in PRESETS})
_ROUND = Number(1, MOST_ROUNDS)
_BY_PATH = {key.path: key for key in KEYS}
_BOOK_COLOURS = {"red": "clean", "black": "dirty"}


def load_rules(source: object) -> Rules:
    """Reads rules from a preset's name, or from a mapping shaped like a house-rule file."""
    if isinstance(source, Rules):
        return source
    if isinstance(source, str):
        return _preset(_PRESET.read(source, "The preset"))
    sections = entries(source, "A set of house rules")
    extends, name = sections.pop("extends", None), sections.pop("name", "House rules")
    from_round = _read_from_round(sections.pop(FROM_ROUND, {}))
    changes = upgrade_house_rules(_read(sections))
    if extends is None:
        raise BadInput(f"extends is missing. Name the preset to start from: {', '.join(PRESETS)}.")
    if not (name := tidy_name(name, LONGEST_NAME)):
        raise BadInput(
            f"name must be text of 1 to {LONGEST_NAME} characters, with no control characters."
        )
    base = _preset(_PRESET.read(extends, "extends"))
    rules = base.changed({**changes, "name": name, "extends": base.name, FROM_ROUND: from_round})
    for reason in contradictions(rules):
        raise BadInput(reason)
    return rules


def rules_mapping(rules: Rules) -> RulesMapping:
    """Returns every key with its value, fit for JSON or TOML. `load_rules` reads it back."""
    return {
        "extends": rules.extends,
        "name": rules.name,
        **_sections({key.attribute: getattr(rules, key.attribute) for key in KEYS}),
        FROM_ROUND: {str(number): _sections(values) for number, values in rules.from_round.items()},
    }


def _sections(values: Mapping[str, object]) -> Sections:
    """Writes values that are given by attribute as a file has them, by section and key."""
    sections: Sections = {}
    for section, keys in KEYS_OF.items():
        table = {k.name: _written(values[k.attribute]) for k in keys if k.attribute in values}
        if table:
            sections[section] = table.get("", table)  # A key with no name is its whole section.
    return sections


def rules_form() -> list[FormSection]:
    """The sections and their keys, described so that a form can be made from them."""
    return [
        {
            "section": section,
            "title": title,
            "by_round": section not in WHOLE_GAME,
            "keys": [key.describe() for key in KEYS_OF[section]],
        }
        for section, title in SECTIONS.items()
    ]


@cache
def _preset(name: str) -> Rules:
    sections = dict(PRESETS[name])
    base = sections.pop("extends", None)
    if base is None:
        return Rules(name, name, **_read(sections))
    return _preset(base).changed({**_read(sections), "name": name, "extends": name})


def _read_from_round(source: object) -> dict[int, dict[str, Any]]:
    tables = entries(source, FROM_ROUND)
    if len(tables) > MOST_STAGES:
        raise BadInput(f"{FROM_ROUND} may change the rules in {MOST_STAGES} rounds at most.")
    stages: dict[int, dict[str, Any]] = {}
    for typed, table in tables.items():
        number = _ROUND.read(typed, "The round in a heading such as [from_round.3]") or 1
        place = f"{FROM_ROUND}.{number}"
        if number in stages:
            raise BadInput(f"{place} is given twice.")
        sections = entries(table, place)
        for section in sections.keys() & {*WHOLE_GAME, "extends", "name", FROM_ROUND}:
            raise BadInput(f"{place}: {section} holds for the whole game, so it cannot change.")
        try:
            stages[number] = _read(sections)
        except BadInput as refusal:
            raise BadInput(f"{place}: {refusal}") from None
    return {number: values for number, values in sorted(stages.items()) if values}


def _read(sections: Mapping[str, object]) -> dict[str, Any]:
    values = {}
    for section, content in sections.items():
        if section not in SECTIONS:
            known = [*SECTIONS, FROM_ROUND, "extends", "name"]
            raise BadInput(f"There is no section or key {section!r}. {_nearest(section, known)}")
        whole = section in _BY_PATH
        for name, value in ({"": content} if whole else entries(content, section)).items():
            key = _BY_PATH[section] if whole else _find(section, name)
            values[key.attribute] = key.type.read(value, key.path)
    return values


def _find(section: str, name: str) -> Key:
    if key := _BY_PATH.get(f"{section}.{name}"):
        return key
    names = [key.name for key in KEYS_OF[section]]
    if name in ("extends", "name"):
        advice = "Move it above the first [section]."
    elif _BOOK_COLOURS.get(name) in names:
        advice = suggestion(_BOOK_COLOURS[name], names)
    else:
        advice = _nearest(name, names)
    raise BadInput(f"There is no key {name!r} in [{section}]. {advice}")


def _nearest(typed: str, known: list[str]) -> str:
    """Suggests a spelling, or the right section for a key that was put in the wrong one."""
    if any(plain(typed) == name.removesuffix("s") for name in known):
        return suggestion(typed, known)
    homes = [f"[{key.section}]" for key in KEYS if key.name == plain(typed)]
    return f"It belongs in {' or '.join(homes)}." if homes else suggestion(typed, known)


def _written(value: object) -> Any:
    if isinstance(value, dict):
        return {key: _written(entry) for key, entry in value.items()}
    if isinstance(value, tuple):
        return list(map(_written, value))
    return NONE if value is None else value
