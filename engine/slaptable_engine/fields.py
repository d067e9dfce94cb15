"""Reading untrusted JSON: each reader returns a value of its type or says what is wrong."""

from collections.abc import Collection, Mapping
from typing import TypeVar, cast

from slaptable_engine.errors import BadInput

Fields = Mapping[str, object]
Word = TypeVar("Word", bound=str)


def whole_number(fields: Fields, key: str, low: int, high: int, default: int | None = None) -> int:
    value = fields.get(key, default)
    if type(value) is not int or not low <= value <= high:
        raise BadInput(f"'{key}' must be a whole number from {low:,} to {high:,}.")
    return value


def whole_numbers(fields: Fields, key: str, low: int, high: int) -> tuple[int, ...]:
    values = fields.get(key)
    if not isinstance(values, list):
        raise BadInput(f"'{key}' must be a list of whole numbers.")
    return tuple(whole_number({key: value}, key, low, high) for value in values)


def seat_set(fields: Fields, key: str, players: int) -> tuple[int, ...]:
    return tuple(sorted(set(whole_numbers(fields, key, 1, players))))


def flag(fields: Fields, key: str, default: bool | None = None) -> bool:
    value = fields.get(key, default)
    if not isinstance(value, bool):
        raise BadInput(f"'{key}' must be true or false.")
    return value


def choice(
    fields: Fields, key: str, choices: Collection[Word], default: Word | None = None
) -> Word:
    value = fields.get(key, default)
    if not isinstance(value, str) or value not in choices:
        raise BadInput(f"'{key}' must be one of: {', '.join(choices)}.")
    return cast(Word, value)


def text(fields: Fields, key: str, longest: int, default: str | None = None) -> str:
    value = fields.get(key, default)
    if not isinstance(value, str) or len(value) > longest:
        raise BadInput(f"'{key}' must be text of at most {longest} characters.")
    return value
