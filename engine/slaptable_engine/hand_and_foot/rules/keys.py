"""The types of value that a house rule can have. Each one reads what people type, and describes
itself to the editor's form."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from types import NoneType
from typing import Annotated, Any, NamedTuple, Union, cast, get_args, get_origin

from typing_extensions import TypedDict

from slaptable_engine.errors import BadInput
from slaptable_engine.hand_and_foot.cards import THREES, parse_card, rank_name
from slaptable_engine.hand_and_foot.rules.form import (
    ChoiceField,
    FlagField,
    FormKey,
    LineField,
    ListField,
    NumberField,
    TableField,
)
from slaptable_engine.words import suggestion, tidy_name

_WHOLE_NUMBER = re.compile(r"[+-]?(\d{1,9}|\d{1,3}([,_ ]\d{3}){1,2})", re.ASCII)
_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}
Sections = dict[str, Any]  # the contents of a house-rule file, by section

NONE = "none"  # TOML has no null
LONGEST_LABEL = 30


class OwnLine(TypedDict):
    """A family's own bonus or penalty, such as "Perfect cut" for 100."""

    label: str
    points: int


def plain(word: object) -> str:
    """Spells a key or a choice one way, whatever its letter case and its word separators."""
    return _plain(str(word)[:60])


@lru_cache(maxsize=1024)  # Every stored copy of the rules repeats the same few hundred words.
def _plain(word: str) -> str:
    return re.sub(r"[\s_-]+", "_", word.strip().lower())


def entries(value: object, place: str) -> dict[str, object]:
    """Reads a table of a file, and spells its keys as `plain` does."""
    if not isinstance(value, Mapping):
        raise BadInput(f"{place} must be a table of keys and values.")
    found: dict[str, object] = {}
    for typed, entry in value.items():
        if (key := plain(typed)) in found:
            raise BadInput(f"{place} gives '{key}' twice.")
        found[key] = entry
    return found


@dataclass(frozen=True)
class Number:
    low: int
    high: int
    none: str | None = None  # the label of the value "none", if that is allowed

    def read(self, value: object, place: str) -> int | None:
        if isinstance(value, str):
            typed = " ".join(value[:40].replace("−", "-").split())
            value = int(re.sub("[,_ ]", "", typed)) if _WHOLE_NUMBER.fullmatch(typed) else typed
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        if type(value) is int and self.low <= value <= self.high:
            return value
        if self.none and (value is None or (isinstance(value, str) and plain(value) == NONE)):
            return None
        advice = f', or "{NONE}"' if self.none else ""
        if type(value) is int and self.low <= -value < self.high == 0:
            advice = f": it counts against you, so write {-value}"
        raise BadInput(
            f"{place} must be a whole number from {self.low:,} to {self.high:,}{advice}."
        )

    def describe(self) -> NumberField:
        return {"type": "number", "low": self.low, "high": self.high, "none": self.none}


@dataclass(frozen=True)
class Flag:
    def read(self, value: object, place: str) -> bool:
        if isinstance(value, bool):
            return value
        if isinstance(value, str) and plain(value) in _TRUTHS:
            return _TRUTHS[plain(value)]
        raise BadInput(f"{place} must be true or false.")

    def describe(self) -> FlagField:
        return {"type": "flag"}


@dataclass(frozen=True)
class Choice:
    labels: Mapping[str, str]

    @cached_property
    def _by_spelling(self) -> dict[str, str]:
        return {plain(choice): choice for choice in self.labels}

    def read(self, value: object, place: str) -> str:
        if not isinstance(value, str):
            raise BadInput(f"{place} must be one of: {', '.join(self.labels)}.")
        if choice := self._by_spelling.get(plain(value)):
            return choice
        raise BadInput(f"{place} cannot be {value[:40]!r}. {suggestion(value, self.labels)}")

    def describe(self) -> ChoiceField:
        return {
            "type": "choice",
            "choices": [{"value": value, "label": label} for value, label in self.labels.items()],
        }


@dataclass(frozen=True)
class Rank:
    ranks: tuple[str, ...]

    def read(self, value: object, place: str) -> str:
        readable = isinstance(value, str) or (isinstance(value, int) and abs(value) < 10**9)
        typed = str(value)[:20] if readable else ""
        if typed.strip() in self.ranks:
            return typed.strip()
        with suppress(BadInput):
            if (rank := parse_card(typed)) in self.ranks:
                return rank
        misplaced = "3" in typed and not any("3" in rank for rank in self.ranks)
        advice = "3s have their own section." if misplaced else suggestion(typed, self.ranks)
        raise BadInput(f"{place} cannot take the rank {typed!r}. {advice}")

    def describe(self) -> ChoiceField:
        return Choice({r: rank_name(r, 1) if r in THREES else r for r in self.ranks}).describe()


@dataclass(frozen=True)
class Line:
    points: Number

    def read(self, value: object, place: str) -> OwnLine:
        if not isinstance(value, Mapping) or set(map(plain, value)) != {"label", "points"}:
            raise BadInput(f'{place} must be like {{ label = "Perfect cut", points = 100 }}.')
        given = entries(value, place)
        if not (label := tidy_name(given["label"], LONGEST_LABEL)):
            raise BadInput(f"{place} needs a label of 1 to {LONGEST_LABEL} printable characters.")
        points = self.points.read(given["points"], f"{place} needs points: {label!r}")
        return {"label": label, "points": points or 0}

    def describe(self) -> LineField:
        return {"type": "line", "longest": LONGEST_LABEL, "points": self.points.describe()}


@dataclass(frozen=True)
class ListOf:
    item: "ValueType"
    fewest: int
    most: int

    def read(self, value: object, place: str) -> tuple[Any, ...]:
        items = value if isinstance(value, list | tuple) else [value]
        if not self.fewest <= len(items) <= self.most:
            raise BadInput(f"{place} must be a list of {self.fewest} to {self.most} values.")
        return tuple(self.item.read(item, f"Each of {place}") for item in items)

    def describe(self) -> ListField:
        item = self.item.describe()
        return {"type": "list", "item": item, "fewest": self.fewest, "most": self.most}


@dataclass(frozen=True)
class TableOf:
    """A table that gives a value to any of the ranks, or to any of the choices."""

    key: Rank | Choice
    item: "ValueType"

    def read(self, value: object, place: str) -> dict[str, Any]:
        table = {}
        for typed, entry in entries(value, place).items():
            key = self.key.read(typed, place)
            if key in table:
                raise BadInput(f"{place} gives {key!r} twice.")
            table[key] = self.item.read(entry, f"{place}.{key}")
        return table

    def describe(self) -> TableField:
        keys = [choice["value"] for choice in self.key.describe()["choices"]]
        return {"type": "table", "keys": keys, "item": self.item.describe()}


ValueType = Number | Flag | Choice | Rank | Line | ListOf | TableOf


class Length(NamedTuple):
    """How many values a rule that is a list may hold."""

    fewest: int
    most: int


def value_type(annotation: Any) -> ValueType:
    """Reads the annotation of a field of `Rules`."""
    origin, parts = get_origin(annotation), get_args(annotation)
    if annotation is bool:
        return Flag()
    if origin is Annotated and isinstance(parts[1], Number | Rank | Line):
        return parts[1]
    if origin is Annotated and isinstance(parts[1], Length):
        return ListOf(value_type(get_args(parts[0])[0]), *parts[1])
    if origin is Mapping and isinstance(key := value_type(parts[0]), Rank | Choice):
        return TableOf(key, value_type(parts[1]))
    if origin is Union:
        notes = dict(map(get_args, parts))
        if notes.keys() == {int, NoneType}:
            number: Number = notes[int]
            return replace(number, none=notes[NoneType])
        return Choice({get_args(literal)[0]: label for literal, label in notes.items()})
    raise TypeError(f"A house rule cannot be {annotation}. Give it a range or labelled choices.")


@dataclass(frozen=True)
class Key:
    """One house rule, as a file and the editor's form know it."""

    attribute: str  # its name in `Rules`
    type: ValueType
    path: str  # "books.wild", or only "cards" for a rule that is a whole section
    label: str
    help: str

    @cached_property
    def section(self) -> str:
        return self.path.partition(".")[0]

    @cached_property
    def name(self) -> str:
        return self.path.partition(".")[2]

    def describe(self) -> FormKey:
        words = {"section": self.section, "key": self.name, "label": self.label, "help": self.help}
        return cast(FormKey, {**words, **self.type.describe()})
