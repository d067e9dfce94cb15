"""Reads a game's types from its annotations, and checks what arrives against them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from inspect import signature
from typing import Annotated, Any, cast, get_type_hints

import pydantic
from pydantic import TypeAdapter, ValidationError
from pydantic_core import SchemaValidator
from typing_extensions import TypedDict

from slaptable_engine import BadInput
from slaptable_engine.forms import Field, Form, Number, refuse_unknown
from slaptable_engine.game import Game, GameType, Opaque
from slaptable_engine.words import listed


@dataclass(frozen=True)
class Wire:
    """The types of a game's JSON. Each is `Any` where the game has no annotation."""

    options: Any
    settings: Any
    state: Any
    action: Any
    result: Any
    question: Any
    answer: Any


def wire_of(game_type: GameType) -> Wire:
    start, settle = game_type.start, game_type.settle
    made = start if isinstance(start, type) else _returned(start)
    game = made if isinstance(made, type) and issubclass(made, Game) else Game
    return Wire(
        options=_options_of(settle) if isinstance(settle, Form) else _parameter(settle, 1),
        settings=settle.settings if isinstance(settle, Form) else _returned(settle),
        state=_returned(game.view),
        action=_parameter(game.apply, 2),
        result=_returned(game.apply),
        question=_parameter(game.ask, 2),
        answer=_returned(game.ask),
    )


def check_types(game_type: GameType) -> None:
    """Raises now, rather than in mid-game, if an annotation cannot be checked against."""
    wire = wire_of(game_type)
    for wanted in (wire.options, wire.action, wire.question):
        _validator(wanted)


def checked(wanted: Any, value: Opaque) -> Opaque:
    """`value` without the keys that its type lacks. Raises BadInput if it has another shape."""
    try:
        result: Opaque = _validator(wanted).validate_python(value, strict=True)
    except ValidationError as error:
        raise BadInput(_first_problem(error)) from None
    return result


def checked_options(wanted: Any, options: Opaque) -> Opaque:
    """Refuses a misspelt option, or the game would silently start under other rules."""
    known = checked(wanted, options)
    if options.keys() - known.keys():
        refuse_unknown(options, list(get_type_hints(wanted)))
    return known


def schema_of(field: Field) -> dict[str, Any]:
    """The JSON Schema of a field, without the parts that depend on the table."""
    parts = {"title": field.label, "description": field.help or None, "default": field.default}
    if isinstance(field, Number):
        parts |= {"minimum": field.low, "maximum": field.high}
    return {key: part for key, part in parts.items() if part is not None and not callable(part)}


@cache
def _options_of(form: Form[Any]) -> Any:
    """Makes a TypedDict like the form's settings, in which any key may be left out."""
    keys: dict[str, Any] = {
        name: Annotated[
            field.accepts or form.types[name], pydantic.Field(json_schema_extra=schema_of(field))
        ]
        for name, field in form.fields.items()
    }
    name = f"{form.settings.__name__.removesuffix('Settings')}Options"
    options = cast(Any, TypedDict)(name, keys, total=False)
    closed = pydantic.ConfigDict(json_schema_extra={"additionalProperties": False})
    return pydantic.with_config(closed)(options)


def _first_problem(error: ValidationError) -> str:
    """For a union, this reports only on the members whose "type" matches the value's."""
    problems = error.errors()
    misfits = [each for each in problems if each["loc"][1:] == ("type",)]
    ruled_out = {each["loc"][0] for each in misfits}
    relevant = [each for each in problems if not ruled_out.intersection(each["loc"][:1])]
    if not relevant:
        types = [each["ctx"]["expected"] for each in misfits if "ctx" in each]
        return f"'type' must be {listed(types, 'or')}." if types else "'type' is missing."
    place, problem = relevant[0]["loc"][bool(misfits) :], relevant[0]["msg"]
    return f"'{'.'.join(map(str, place))[:80]}': {problem[:200]}."


@cache
def _validator(wanted: Any) -> SchemaValidator:
    return SchemaValidator(_failing_fast(TypeAdapter(wanted).core_schema))


def _failing_fast(schema: Any) -> Any:
    """Stops each list at its first wrong item, as 30,000 errors would hold up the table."""
    if isinstance(schema, list):
        return list(map(_failing_fast, schema))
    if type(schema) is not dict:
        return schema
    copy = {key: _failing_fast(part) for key, part in schema.items()}
    return copy | {"fail_fast": True} if schema.get("type") == "list" else copy


def _returned(function: Callable[..., object]) -> Any:
    return get_type_hints(function, include_extras=True).get("return", Any)


def _parameter(function: Callable[..., object], position: int) -> Any:
    name = list(signature(function).parameters)[position]
    return get_type_hints(function, include_extras=True).get(name, Any)
