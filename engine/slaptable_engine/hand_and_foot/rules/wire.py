"""The type of the rules as JSON. It is built from their declaration, so that the API's schema and
the pages' types follow it."""

from collections.abc import Callable
from types import GenericAlias
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typing_extensions import TypedDict

from slaptable_engine.hand_and_foot.rules.keys import (
    NONE,
    Choice,
    Flag,
    Line,
    ListOf,
    Number,
    OwnLine,
    Rank,
    Sections,
    TableOf,
    ValueType,
)
from slaptable_engine.hand_and_foot.rules.model import KEYS_OF

BookKind = Literal["clean", "dirty", "wild", "run"]
RuleValue = bool | int | str | list[int] | list[str] | list[OwnLine] | dict[str, dict[str, int]]


class _InSchema:
    """Adds keywords to a type's JSON Schema. The host's pydantic finds the method by its name."""

    def __init__(self, **keywords: object) -> None:
        self._keywords = keywords

    def __get_pydantic_json_schema__(self, schema: object, describe: Callable[..., Any]) -> Any:
        return describe(schema) | self._keywords


def _json_type(value_type: ValueType) -> Any:
    match value_type:
        case Flag():
            return bool
        case Number(low, high, none):
            number: Any = Annotated[int, _InSchema(minimum=low, maximum=high)]
            return number | Literal[NONE] if none else number
        case Choice(values) | Rank(values):
            return Literal[tuple(values)]
        case Line():
            return OwnLine
        case ListOf(item, fewest, most):
            items = GenericAlias(list, _json_type(item))
            return Annotated[items, _InSchema(minItems=fewest, maxItems=most)]
        case TableOf(_, item):
            return GenericAlias(dict, (str, _json_type(item)))


def _section_type(section: str) -> Any:
    types = {
        key.name: Annotated[_json_type(key.type), _InSchema(title=key.label)]
        for key in KEYS_OF[section]
    }
    if "" in types:  # A key with no name, such as the card values, is its whole section.
        return types[""]
    return TypedDict(f"{section.title().replace('_', '')}Rules", types)  # type: ignore[operator]


if TYPE_CHECKING:
    RulesMapping = Sections  # mypy cannot read a type that is built at run time.
else:
    RulesMapping = TypedDict(
        "RulesMapping",
        {
            "extends": str,
            "name": str,
            **{section: _section_type(section) for section in KEYS_OF},
            "from_round": dict[str, dict[str, dict[str, RuleValue]]],  # by round, section and key
        },
    )
