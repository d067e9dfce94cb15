"""The JSON that describes the house rules to the editor, which draws its form from it."""

from typing import Literal

from typing_extensions import TypedDict


class NumberField(TypedDict):
    type: Literal["number"]
    low: int
    high: int
    none: str | None  # the label of the value "none", or null if that is not allowed


class FlagField(TypedDict):
    type: Literal["flag"]


class LabelledChoice(TypedDict):
    value: str
    label: str


class ChoiceField(TypedDict):
    type: Literal["choice"]
    choices: list[LabelledChoice]


class ListField(TypedDict):
    type: Literal["list"]
    item: "Field"
    fewest: int
    most: int


class TableField(TypedDict):
    type: Literal["table"]
    keys: list[str]
    item: "Field"


class LineField(TypedDict):
    type: Literal["line"]
    longest: int  # the most characters in its label
    points: NumberField


Field = NumberField | FlagField | ChoiceField | ListField | TableField | LineField


class KeyWords(TypedDict):
    section: str
    key: str  # empty for a key that is its whole section
    label: str
    help: str


class NumberKey(KeyWords, NumberField):
    pass


class FlagKey(KeyWords, FlagField):
    pass


class ChoiceKey(KeyWords, ChoiceField):
    pass


class ListKey(KeyWords, ListField):
    pass


class TableKey(KeyWords, TableField):
    pass


FormKey = NumberKey | FlagKey | ChoiceKey | ListKey | TableKey


class FormSection(TypedDict):
    section: str
    title: str
    by_round: bool  # whether its keys may change from one round to the next
    keys: list[FormKey]
