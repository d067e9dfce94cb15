"""Rules from what a file or a form holds, and back."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from slaptable_engine.errors import BadInput
from slaptable_engine.game import Json
from slaptable_engine.hand_and_foot.contradictions import contradictions
from slaptable_engine.hand_and_foot.keys import NONE, Choice, Key, entries, plain
from slaptable_engine.hand_and_foot.presets import PRESETS
from slaptable_engine.hand_and_foot.rules import KEYS, SECTIONS, Rules
from slaptable_engine.words import suggestion, tidy_name

LONGEST_NAME = 60

_PRESET = Choice({name: name for name in PRESETS})
_BY_PATH = {key.path: key for key in KEYS}
_BOOK_COLOURS = {"red": "clean", "black": "dirty"}


def load_rules(source: object) -> Rules:
    """Rules from a preset's name, or from a mapping shaped like a house-rule file."""
    if isinstance(source, Rules):
        return source
    if isinstance(source, str):
        return _preset(_PRESET.read(source, "The preset"))
    sections = entries(source, "A set of house rules")
    extends, name = sections.pop("extends", None), sections.pop("name", "House rules")
    changes = _read(sections)
    if extends is None:
        raise BadInput(f"extends is missing. Name the preset to start from: {', '.join(PRESETS)}.")
    if not (name := tidy_name(name, LONGEST_NAME)):
        raise BadInput(
            f"name must be text of 1 to {LONGEST_NAME} characters, with no control characters."
        )
    base = _preset(_PRESET.read(extends, "extends"))
    rules = _extended(base, changes, name, base.name)
    for reason in contradictions(rules):
        raise BadInput(reason)
    return rules


def rules_mapping(rules: Rules) -> Json:
    """Every key with its value, fit for JSON or TOML. `load_rules` reads it back."""
    mapping: Json = {"extends": rules.extends, "name": rules.name}
    for key in KEYS:
        value = _written(getattr(rules, key.attribute))
        mapping.setdefault(key.section, {}).update({key.name: value} if key.name else value)
    return mapping


def rules_form() -> list[Json]:
    """The sections and their keys, described so that a form can be made from them."""
    return [
        {"section": section, "title": title, "keys": [key.describe() for key in _keys_of(section)]}
        for section, title in SECTIONS.items()
    ]


@cache
def _preset(name: str) -> Rules:
    sections = dict(PRESETS[name])
    base = sections.pop("extends", None)
    if base is None:
        return Rules(name, name, **_read(sections))
    return _extended(_preset(base), _read(sections), name, name)


def _extended(base: Rules, changes: dict[str, Any], name: str, extends: str) -> Rules:
    values = {key.attribute: getattr(base, key.attribute) for key in KEYS} | changes
    values["card_points"] = {**base.card_points, **values["card_points"]}
    return Rules(name, extends, **values)


def _read(sections: Mapping[str, object]) -> dict[str, Any]:
    values = {}
    for section, content in sections.items():
        if section not in SECTIONS:
            known = [*SECTIONS, "extends", "name"]
            raise BadInput(f"There is no section or key {section!r}. {_nearest(section, known)}")
        whole = section in _BY_PATH
        for name, value in ({"": content} if whole else entries(content, section)).items():
            key = _BY_PATH[section] if whole else _find(section, name)
            values[key.attribute] = key.type.read(value, key.path)
    return values


def _find(section: str, name: str) -> Key:
    if key := _BY_PATH.get(f"{section}.{name}"):
        return key
    names = [key.name for key in _keys_of(section)]
    if name in ("extends", "name"):
        advice = "Move it above the first [section]."
    elif _BOOK_COLOURS.get(name) in names:
        advice = suggestion(_BOOK_COLOURS[name], names)
    else:
        advice = _nearest(name, names)
    raise BadInput(f"There is no key {name!r} in [{section}]. {advice}")


def _nearest(typed: str, known: list[str]) -> str:
    """A key that was spelt rightly but put in the wrong place is nearest of all."""
    homes = [f"[{key.section}]" for key in KEYS if key.name == plain(typed)]
    return f"It belongs in {' or '.join(homes)}." if homes else suggestion(typed, known)


def _keys_of(section: str) -> list[Key]:
    return [key for key in KEYS if key.section == section]


def _written(value: object) -> Any:
    if isinstance(value, Mapping):
        return {key: _written(entry) for key, entry in value.items()}
    if isinstance(value, tuple):
        return list(value)
    return NONE if value is None else value
