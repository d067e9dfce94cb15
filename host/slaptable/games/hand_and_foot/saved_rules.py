"""House rules saved by name. Each is a full copy, so a changed preset changes none of them.

Each set has an id, which survives renaming and the bin. The table remembers a choice by that id.
"""

import json
import re
from dataclasses import replace
from functools import lru_cache
from itertools import chain, count
from typing import TYPE_CHECKING
from uuid import uuid4

from slaptable.games import Missing, Stale
from slaptable_engine import BadInput, IllegalMove
from slaptable_engine.game import Opaque
from slaptable_engine.hand_and_foot.rules.house_rules import LONGEST_NAME, load_rules, rules_mapping
from slaptable_engine.hand_and_foot.rules.model import Rules
from slaptable_engine.hand_and_foot.rules.presets import TITLES

if TYPE_CHECKING:
    from slaptable.games import Documents

MOST_SAVED = 50
MOST_BINNED = 100
_SAVED = "house-rules"
_BIN = "house-rules-bin"  # Its keys are rising numbers, since a name may be binned twice.


class SavedRules:
    def __init__(self, documents: "Documents") -> None:
        self._documents = documents

    def saved(self) -> list[Rules]:
        return [rules for _, rules in sorted(self._read(_SAVED).items()) if rules]

    def by_id(self) -> dict[str, Rules]:
        """The saved rules by their ids, in the order of their names."""
        bodies = sorted(self._documents.all(_SAVED).items())
        return {_id(body): rules for _, body in bodies if (rules := _rules(body))}

    def damaged(self) -> list[str]:
        """The names of saved rules that cannot be read, in small letters."""
        return sorted(key for key, rules in self._read(_SAVED).items() if rules is None)

    def binned(self) -> dict[int, Rules]:
        """The rules in the bin by their numbers, the latest first."""
        found = self._read(_BIN)
        return {number: rules for number in self._numbers() if (rules := found[str(number)])}

    def find(self, name: str) -> Rules:
        key = _key(name)
        if rules := _rules(self._documents.all(_SAVED).get(key, {})):
            return rules
        if key in self.damaged():
            raise Missing(f"The house rules {name[:60]!r} are damaged. Save them again.")
        raise Missing(f"No house rules are saved as {name[:60]!r}.")

    def save(self, rules: Rules, replaces: str | None = None, opened: Rules | None = None) -> None:
        """`opened` is the set that is being replaced, as it was when the edit began."""
        key, old_key = _key(rules.name), _key(replaces or "")
        if key in self.damaged():
            self._documents.set_aside(_SAVED, key)
        bodies = self._documents.all(_SAVED)
        keys = bodies.keys()
        if replaces and opened and old_key in keys:
            current = self.find(replaces)
            if rules_mapping(current) not in (rules_mapping(opened), rules_mapping(rules)):
                raise Stale(f"{current.name} has changed since you opened it.")
        if names_a_preset(rules.name) or (key in keys and key != old_key):
            raise IllegalMove(f"There are already rules called {rules.name}. Choose another name.")
        if replaces:
            self._documents.delete(_SAVED, old_key)
        self._add(rules, _id(bodies[old_key]) if old_key in keys else uuid4().hex)

    def delete(self, name: str) -> None:
        """Moves rules to the bin, which drops its oldest. Damaged rules only leave the list."""
        damaged = self.damaged()
        if (key := name if name in damaged else _key(name)) in damaged:
            self._documents.set_aside(_SAVED, key)
            self._documents.delete(_SAVED, key)
            return
        rules, numbers = self.find(name), self._numbers()
        body = {**rules_mapping(rules), "id": _id(self._documents.all(_SAVED)[key])}
        self._documents.put(_BIN, str(max(numbers, default=0) + 1), body)
        self._documents.delete(_SAVED, _key(name))
        for number in numbers[MOST_BINNED - 1 :]:
            self._documents.delete(_BIN, str(number))

    def restore(self, number: int) -> Rules:
        """Takes rules out of the bin. If their name has since been taken, it gains a number."""
        body = self._documents.all(_BIN).get(str(number), {})
        if (rules := _rules(body)) is None:
            raise Missing("Those rules are not in the bin.")
        taken = self._documents.all(_SAVED)
        numbered = (f"{rules.name[: LONGEST_NAME - 3].rstrip()} {n}" for n in count(2))
        free = next(name for name in chain([rules.name], numbered) if _key(name) not in taken)
        rules = replace(rules, name=free)
        self._add(rules, _id(body))
        self._documents.delete(_BIN, str(number))
        return rules

    def _add(self, rules: Rules, rules_id: str) -> None:
        if len(self._documents.all(_SAVED)) >= MOST_SAVED:
            raise IllegalMove(f"A table keeps {MOST_SAVED} sets of house rules. Delete one first.")
        self._documents.put(_SAVED, _key(rules.name), {**rules_mapping(rules), "id": rules_id})

    def _read(self, collection: str) -> dict[str, Rules | None]:
        """A collection's rules by key, with None for those that are damaged."""
        sound = {key: _rules(body) for key, body in self._documents.all(collection).items()}
        return dict.fromkeys(self._documents.damaged(collection)) | sound

    def _numbers(self) -> list[int]:
        keys = (*self._documents.all(_BIN), *self._documents.damaged(_BIN))
        return sorted((int(key) for key in keys if re.fullmatch("[1-9][0-9]*", key)), reverse=True)


def damage(documents: "Documents") -> list[str]:
    remedy = "Under House rules, make them again or take them off the list."
    return [f"The rules “{name}” are damaged. {remedy}" for name in SavedRules(documents).damaged()]


def _id(body: Opaque) -> str:
    return str(body.get("id"))


def _rules(body: Opaque) -> Rules | None:
    return _parsed(json.dumps({key: value for key, value in body.items() if key != "id"}))


@lru_cache(2 * (MOST_SAVED + MOST_BINNED))
def _parsed(text: str) -> Rules | None:
    """Checking rules is slow, and a form reads all of them after each answer."""
    try:
        return load_rules(json.loads(text))
    except BadInput:
        return None


def names_a_preset(name: str) -> bool:
    """Whether `name` reads as a preset's name or title, whatever its punctuation."""
    return _letters(name) in map(_letters, chain(TITLES, TITLES.values()))


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.replace("&", "and").casefold())


def _key(name: str) -> str:
    return " ".join(name.split()).casefold()
