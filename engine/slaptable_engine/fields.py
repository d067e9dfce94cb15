"""Reading untrusted JSON: each reader returns a value of its type or says what is wrong."""

from collections.abc import Collection, Mapping

from slaptable_engine.errors import BadInput

Fields = Mapping[str, object]


def check_options(options: Fields, known: Collection[str]) -> None:
    for key in options:
        if key not in known:
            raise BadInput(f"There is no option {key[:40]!r}. This game has: {', '.join(known)}.")


def whole_number(fields: Fields, key: str, low: int, high: int, default: int | None = None) -> int:
    value = fields.get(key, default)
    if type(value) is not int or not low <= value <= high:
        raise BadInput(f"'{key}' must be a whole number from {low:,} to {high:,}.")
    return value


def flag(fields: Fields, key: str, default: bool | None = None) -> bool:
    value = fields.get(key, default)
    if not isinstance(value, bool):
        raise BadInput(f"'{key}' must be true or false.")
    return value


def choice(fields: Fields, key: str, choices: Collection[str], default: str | None = None) -> str:
    value = fields.get(key, default)
    if not isinstance(value, str) or value not in choices:
        raise BadInput(f"'{key}' must be one of: {', '.join(choices)}.")
    return value


def text(fields: Fields, key: str, longest: int, default: str | None = None) -> str:
    value = fields.get(key, default)
    if not isinstance(value, str) or len(value) > longest:
        raise BadInput(f"'{key}' must be text of at most {longest} characters.")
    return value
