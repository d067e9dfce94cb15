"""Saved house rules get ids, and choices are remembered by id instead of by label."""

import json
from collections.abc import Container, Iterator
from contextlib import suppress
from typing import Any

from slaptable.store.database import Database
from slaptable.store.documents import Documents

_OLD = "menu-options"
# Each of these kinds now shares the choices of another, which win if both have some.
_SHARING = {"hands-down-dealt": "hands-down", "hand-and-foot-dealt": "hand-and-foot"}
_PRESETS = {
    "ten-thousand": "Ten thousand",
    "six-rounds": "Six rounds",
    "sevens": "Sevens",
    "classic": "Classic",
    "hand-knee-foot": "Hand, Knee and Foot",
    "pennies-from-heaven": "Pennies from Heaven",
}
_ANSWERS: dict[tuple[str, str], dict[str, object]] = {
    ("hands-down", "highest_card"): {f"1 to {n}: {4 * n + 1} cards": n for n in range(3, 11)},
    ("hands-down", "no_pair_costs_card"): {"Costs a card": True, "Costs nothing": False},
    ("hands-down", "fake_ends_turn"): {"The turn goes on": False, "The turn ends": True},
    ("quiz", "target"): {"No end": 0} | {f"{n} points": n for n in (5, 10, 15, 20)},
    ("hand-and-foot", "rules"): {title: name for name, title in _PRESETS.items()},
}


def upgrade(database: Database) -> None:
    documents = Documents(database)
    saved = documents.all("house-rules")
    for collection, prefix in (("house-rules", ""), ("house-rules-bin", "binned #")):
        for key, rules in documents.all(collection).items():
            documents.put(collection, key, {**rules, "id": prefix + key})
    latest: dict[str, dict[str, Any]] = {}
    # The screen kept its choice of rules in the browser, so the latest game stands for that.
    for game_id, name in _rules_played(database):
        if name in _PRESETS:
            latest["hand-and-foot"] = {"rules": {"answer": name, "words": _PRESETS[name]}}
        elif _key(name) in saved:
            latest["hand-and-foot"] = {"rules": {"answer": f"saved {_key(name)}", "words": name}}
            documents.put("game-choices", str(game_id), latest["hand-and-foot"])
    for old_kind, labels in sorted(documents.all(_OLD).items(), reverse=True):
        kind = _SHARING.get(old_kind, old_kind)
        latest[kind] = {
            name: {"answer": _answer(kind, name, str(label), saved), "words": str(label)}
            for name, label in labels.items()
        }
        documents.delete(_OLD, old_kind)
    for kind, choices in latest.items():
        documents.put("choices", kind, choices)


def _answer(kind: str, name: str, label: str, saved: Container[str]) -> object:
    """A plug-in's `Value` that has no key goes by its label, so that label stays as it is."""
    if (kind, name) == ("hand-and-foot", "rules") and label not in _ANSWERS[kind, name]:
        # Rules that had a preset's name were shown with "(ours)" after it.
        key = _key(label)
        return f"saved {key if key in saved else key.removesuffix(' (ours)')}"
    return _ANSWERS.get((kind, name), {}).get(label, label)


def _rules_played(database: Database) -> Iterator[tuple[int, str]]:
    kinds = "'hand-and-foot', 'hand-and-foot-dealt'"
    query = f"SELECT id, settings FROM games WHERE kind IN ({kinds}) AND NOT demo ORDER BY id"
    with database.read() as sql:
        rows = sql.execute(query).fetchall()
    for game_id, settings in rows:
        with suppress(ValueError, LookupError, TypeError):  # A damaged game stays as it is.
            yield game_id, str(json.loads(settings)["rules"]["name"])


def _key(name: str) -> str:
    return " ".join(name.split()).casefold()
