from typing import Annotated

import pytest
from typing_extensions import TypedDict

from slaptable_engine import BadInput
from slaptable_engine.forms import (
    Choice,
    Form,
    Number,
    Seated,
    Switch,
    describe,
    everybody,
    fill,
    values_of,
)


class Settings(TypedDict):
    rounds: Annotated[int, Number("Rounds", 1, lambda asking: len(asking.players), default=2)]
    lives: Annotated[int, Number("Lives", 1, lambda asking: asking.values["rounds"])]
    jokers: Annotated[bool, Switch("Jokers", default=True)]
    first: Annotated[int, Choice("Who starts", everybody)]


FORM = Form(Settings)


def seated(*names):
    return [Seated(name, name, seat, seat) for seat, name in enumerate(names, 1)]


def test_defaults_complete_the_options_and_settings_pass_as_options():
    settings = FORM(3, {"lives": 2})
    assert settings == {"rounds": 2, "lives": 2, "jokers": True, "first": 1}
    assert FORM(3, settings) == settings


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"rounds": 4}, "'rounds' must be a whole number from 1 to 3"),
        ({"rounds": 1, "lives": 2}, "'lives' must be a whole number from 1 to 1"),
        ({"jokers": 1}, "'jokers' must be true or false"),
        ({"first": True}, "'first' must be one of: 1, 2, 3"),
        ({"round": 1}, "no option 'round'. The options are: rounds, lives, jokers, first"),
    ],
)
def test_a_value_that_does_not_fit_is_refused_with_the_cause(options, reason):
    with pytest.raises(BadInput, match=reason):
        FORM(3, options)


def test_an_answer_that_is_a_player_follows_them_to_another_seat():
    def first(*names):
        return values_of(fill(FORM.fields, {"first": "Ben"}, seated(*names)))["first"]

    assert (first("Ana", "Ben", "Cy"), first("Ana", "Cy", "Ben")) == (2, 3)


@pytest.mark.parametrize(
    ("name", "answer", "stand_in"),
    [("rounds", 9, 3), ("rounds", "2", 2), ("jokers", 1, True), ("first", ["Di"], 1)],
)
def test_an_answer_that_does_not_suit_is_named_and_another_stands_in(name, answer, stand_in):
    view = describe(fill(FORM.fields, {name: answer}, seated("Ana", "Ben", "Cy")))
    assert view["values"][name] == stand_in
    assert view["notes"] == [f"Your choice for “{FORM.fields[name].label}” is not on offer."]


def test_a_key_without_a_field_is_named():
    class Bare(TypedDict):
        rounds: int

    with pytest.raises(TypeError, match="'rounds' must be Annotated"):
        Form(Bare)
