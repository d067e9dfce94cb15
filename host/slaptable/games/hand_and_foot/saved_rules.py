"""House rules saved by name. Each is a full copy, so a changed preset changes none of them.

Each set has an id, which survives renaming and the bin. The table remembers a choice by that id.
"""

import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import chain, count
from json import JSONDecodeError
from typing import TYPE_CHECKING, NamedTuple
from uuid import uuid4

from slaptable.games import Missing, Stale
from slaptable_engine import BadInput, IllegalMove
from slaptable_engine.hand_and_foot.rules.house_rules import LONGEST_NAME, load_rules, rules_mapping
from slaptable_engine.hand_and_foot.rules.model import Rules
from slaptable_engine.hand_and_foot.rules.presets import TITLES
from slaptable_engine.hand_and_foot.rules.rule_sheet import summary
from slaptable_engine.hand_and_foot.rules.wire import RulesMapping

if TYPE_CHECKING:
    from slaptable.games import Documents

MOST_SAVED = 50
MOST_BINNED = 100
_SAVED = "house-rules"
_BIN = "house-rules-bin"  # Its keys are rising numbers, since a name may be binned twice.


class Saved(NamedTuple):
    id: str
    rules: Rules
    mapping: RulesMapping


class Label(NamedTuple):
    name: str
    summary: str


class SavedRules:
    """A change reads only the set that it is about, because the table waits for it."""

    def __init__(self, documents: "Documents") -> None:
        self._documents = documents

    def sets(self) -> list[Saved]:
        """The sound ones, in the order of their names."""
        texts = sorted(self._documents.texts(_SAVED).items())
        return [found for _, text in texts if (found := _parsed(text))]

    def damaged(self) -> list[str]:
        """The names of saved rules that cannot be read, in small letters."""
        texts = self._documents.texts(_SAVED)
        return sorted(key for key, text in texts.items() if not _parsed(text))

    def binned(self) -> dict[int, Label]:
        """What is in the bin by its number, the latest first."""
        texts = self._documents.texts(_BIN)
        return {n: label for n in _numbers(texts) if (label := _label(texts[str(n)]))}

    def find(self, name: str) -> Rules:
        return _find(self._documents.texts(_SAVED), name).rules

    def save(self, rules: Rules, replaces: str | None = None, opened: Rules | None = None) -> None:
        """`opened` is the set that is being replaced, as it was when the edit began."""
        key, old_key = _key(rules.name), _key(replaces or "")
        texts = self._documents.texts(_SAVED)
        namesake, old = _parsed(texts.get(key)), _parsed(texts.get(old_key))
        if key in texts and not namesake:
            self._documents.set_aside(_SAVED, key)
        if old and opened and old.mapping not in (rules_mapping(opened), rules_mapping(rules)):
            raise Stale(f"{old.rules.name} has changed since you opened it.")
        if names_a_preset(rules.name) or (namesake and key != old_key):
            raise IllegalMove(f"There are already rules called {rules.name}. Choose another name.")
        if replaces:
            self._documents.delete(_SAVED, old_key)
        self._add(rules, old.id if old else uuid4().hex)

    def delete(self, name: str) -> None:
        """Moves rules to the bin, which drops its oldest. Damaged rules only leave the list."""
        texts = self._documents.texts(_SAVED)
        key = name if name in texts else _key(name)
        if key in texts and not _parsed(texts[key]):
            self._documents.set_aside(_SAVED, key)
            self._documents.delete(_SAVED, key)
            return
        found, numbers = _find(texts, name), _numbers(self._documents.texts(_BIN))
        body = {**found.mapping, "id": found.id}
        self._documents.put(_BIN, str(max(numbers, default=0) + 1), body)
        self._documents.delete(_SAVED, _key(name))
        for number in numbers[MOST_BINNED - 1 :]:
            self._documents.delete(_BIN, str(number))

    def restore(self, number: int) -> Rules:
        """Takes rules out of the bin. If their name has since been taken, it gains a number."""
        if (found := _parsed(self._documents.texts(_BIN).get(str(number)))) is None:
            raise Missing("Those rules are not in the bin.")
        name, taken = found.rules.name, self._documents.texts(_SAVED)
        numbered = (f"{name[: LONGEST_NAME - 3].rstrip()} {n}" for n in count(2))
        free = next(each for each in chain([name], numbered) if not taken.get(_key(each)))
        rules = replace(found.rules, name=free)
        self._add(rules, found.id)
        self._documents.delete(_BIN, str(number))
        return rules

    def _add(self, rules: Rules, rules_id: str) -> None:
        if sum(map(bool, self._documents.texts(_SAVED).values())) >= MOST_SAVED:
            raise IllegalMove(f"A table keeps {MOST_SAVED} sets of house rules. Delete one first.")
        self._documents.put(_SAVED, _key(rules.name), {**rules_mapping(rules), "id": rules_id})


def damage(documents: "Documents") -> list[str]:
    remedy = "Under House rules, make them again or take them off the list."
    return [f"The rules “{name}” are damaged. {remedy}" for name in SavedRules(documents).damaged()]


def _find(texts: Mapping[str, str | None], name: str) -> Saved:
    if found := _parsed(texts.get(_key(name))):
        return found
    if _key(name) in texts:
        raise Missing(f"The house rules {name[:60]!r} are damaged. Save them again.")
    raise Missing(f"No house rules are saved as {name[:60]!r}.")


def _numbers(keys: Iterable[str]) -> list[int]:
    return sorted((int(key) for key in keys if re.fullmatch("[1-9][0-9]*", key)), reverse=True)


def _parse(text: str | None) -> Saved | None:
    with suppress(BadInput, JSONDecodeError):
        if isinstance(body := json.loads(text or ""), dict):
            rules_id, rules = str(body.pop("id", None)), load_rules(body)
            return Saved(rules_id, rules, rules_mapping(rules))
    return None


# Checking rules is slow, and a form reads all the saved ones after each answer.
_parsed = lru_cache(2 * MOST_SAVED)(_parse)


@lru_cache(2 * MOST_BINNED)
def _label(text: str | None) -> Label | None:
    found = _parse(text)
    return found and Label(found.rules.name, summary(found.rules))


def names_a_preset(name: str) -> bool:
    """Whether `name` reads as a preset's name or title, whatever its punctuation."""
    return _letters(name) in map(_letters, chain(TITLES, TITLES.values()))


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.replace("&", "and").casefold())


def _key(name: str) -> str:
    return " ".join(name.split()).casefold()
