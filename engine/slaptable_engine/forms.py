"""A choice, declared once. Its checks, its default and its place on every form follow from that.

A form is a mapping of names to fields, in the order in which they are asked. A program gives
*values*, which `check` refuses if they do not fit. A person gives *answers*, which `fill` turns
into values. The two differ only for a `Choice`, whose answer is an id: so an answer such as "Ana"
stays right while her seat's number changes.
"""

import dataclasses
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, Generic, Literal, NotRequired, TypeAlias, TypeVar, cast, get_type_hints

from typing_extensions import TypedDict

from slaptable_engine.errors import BadInput
from slaptable_engine.fields import flag, whole_number

__all__ = ["Asking", "Choice", "Field", "Form", "Number", "Offer", "Switch", "everybody"]

T = TypeVar("T")
# A `Varying` is a value, or a function of the players and the earlier fields' values.
Varying: TypeAlias = T | Callable[["Asking"], T]


@dataclass(frozen=True)
class Seated:
    id: str  # The id stays with the person when seats are swapped.
    name: str
    seat: int
    place: int


@dataclass(frozen=True)
class Asking:
    """What a field may depend on."""

    players: Sequence[Seated]
    values: Mapping[str, Any]  # The values of the earlier fields, by name.

    def get(self, varying: Varying[T]) -> T:
        return varying(self) if callable(varying) else varying


@dataclass(frozen=True)
class Offer:
    """One of the things that a `Choice` offers."""

    id: str
    label: str
    value: object
    places: tuple[int, ...] = ()  # Their shapes are shown. A slap at a lone place chooses it.
    help: str = ""


class OfferView(TypedDict):
    id: str
    label: str
    places: list[int]
    help: str


class FieldView(TypedDict):
    """A field as it stands. `answer` and `default` are ids of `offers`, if it has those."""

    name: str
    label: str
    help: str
    type: Literal["number", "switch", "choice", "other"]
    remembered: bool
    answer: Any
    words: str
    default: Any
    min: NotRequired[int]
    max: NotRequired[int]
    step: NotRequired[int]
    offers: NotRequired[list[OfferView]]


@dataclass(frozen=True)
class Field:
    """The base of every field. Only a game's own widget can draw one of no more specific type."""

    label: str
    _: KW_ONLY
    default: Varying[Any] = None
    help: Varying[str] = ""
    remembered: bool = False  # True if the next game starts from the last answer.
    shown: Varying[bool] = True
    accepts: object = None  # The type that a program may send, if that is wider than the setting's.

    def read(self, name: str, value: object, asking: Asking) -> object:
        """Returns the setting for a program's value, or raises BadInput."""
        return value

    def value_of(self, answer: object, asking: Asking) -> object:
        return answer

    def answer_for(self, value: object, asking: Asking) -> object:
        return value

    def nearest(self, answer: object, asking: Asking) -> object:
        """Returns the answer itself if it suits, and otherwise the one that stands in for it."""
        return answer

    def usual(self, asking: Asking) -> object:
        """Returns the default, as an answer."""
        return self.answer_for(asking.get(self.default), asking)

    def say(self, answer: Any, asking: Asking) -> str:
        return ""

    def details(self, asking: Asking) -> dict[str, Any]:
        """Returns the keys of its `FieldView` that depend on its type."""
        return {"type": "other"}


@dataclass(frozen=True)
class Number(Field):
    """A whole number from `low` to `high`. Forms count in `step`s, and programs need not."""

    low: Varying[int]
    high: Varying[int]
    step: int = 1
    words: Callable[[int], str] = "{:,}".format
    scale: int = 1  # How many make one of the unit in `words`, such as 1000 µs to a millisecond.

    def read(self, name: str, value: object, asking: Asking) -> int:
        return whole_number({name: value}, name, asking.get(self.low), asking.get(self.high))

    def nearest(self, answer: object, asking: Asking) -> object:
        if type(answer) is not int:
            return self.usual(asking)
        return min(max(answer, asking.get(self.low)), asking.get(self.high))

    def usual(self, asking: Asking) -> object:
        return asking.get(self.low if self.default is None else self.default)

    def say(self, answer: int, asking: Asking) -> str:
        return self.words(answer)

    def details(self, asking: Asking) -> dict[str, Any]:
        low, high = asking.get(self.low), asking.get(self.high)
        return {"type": "number", "min": low, "max": high, "step": self.step}


@dataclass(frozen=True)
class Switch(Field):
    def read(self, name: str, value: object, asking: Asking) -> bool:
        return flag({name: value}, name)

    def nearest(self, answer: object, asking: Asking) -> object:
        return answer if isinstance(answer, bool) else self.usual(asking)

    def usual(self, asking: Asking) -> bool:
        return bool(asking.get(self.default))

    def say(self, answer: bool, asking: Asking) -> str:
        return "Yes" if answer else "No"

    def details(self, asking: Asking) -> dict[str, Any]:
        return {"type": "switch"}


@dataclass(frozen=True)
class Choice(Field):
    """`offers` may simply map each value to its label. With no `default`, the first is chosen."""

    offers: Varying[Sequence[Offer] | Mapping[Any, str]]

    def offered(self, asking: Asking) -> dict[str, Offer]:
        """Returns the offers by their ids."""
        offers = asking.get(self.offers)
        if isinstance(offers, Mapping):
            return {str(value): Offer(str(value), label, value) for value, label in offers.items()}
        return {offer.id: offer for offer in offers}

    def read(self, name: str, value: object, asking: Asking) -> object:
        if self.answer_for(value, asking) is None:
            values = sorted(str(offer.value) for offer in self.offered(asking).values())
            raise BadInput(f"'{name}' must be one of: {', '.join(values)}.")
        return value

    def value_of(self, answer: Any, asking: Asking) -> object:
        return self.offered(asking)[answer].value

    def answer_for(self, value: object, asking: Asking) -> str | None:
        offers = self.offered(asking).values()
        return next((offer.id for offer in offers if _is_same(offer.value, value)), None)

    def nearest(self, answer: object, asking: Asking) -> object:
        suits = isinstance(answer, str) and answer in self.offered(asking)
        return answer if suits else self.usual(asking)

    def usual(self, asking: Asking) -> object:
        return super().usual(asking) or next(iter(self.offered(asking)))

    def say(self, answer: str, asking: Asking) -> str:
        return self.offered(asking)[answer].label

    def details(self, asking: Asking) -> dict[str, Any]:
        offers: list[OfferView] = [
            {"id": each.id, "label": each.label, "places": list(each.places), "help": each.help}
            for each in self.offered(asking).values()
        ]
        return {"type": "choice", "offers": offers}


def everybody(asking: Asking) -> list[Offer]:
    """Offers each player as a choice, whose value is that player's seat."""
    return [Offer(each.id, each.name, each.seat, (each.place,)) for each in asking.players]


def check(
    fields: Mapping[str, Field], values: Mapping[str, object], players: Sequence[Seated] = ()
) -> dict[str, Any]:
    """Completes a program's values with the defaults. Raises BadInput if one does not fit."""
    refuse_unknown(values, list(fields))
    checked: dict[str, Any] = {}
    asking = Asking(players, checked)
    for name, field in fields.items():
        value = values.get(name)
        if value is None:
            value = field.value_of(field.usual(asking), asking)
        checked[name] = field.read(name, value, asking)
    return checked


def refuse_unknown(given: Mapping[str, object], known: Sequence[str]) -> None:
    """Refuses a misspelt name, since otherwise the default would silently be used."""
    for name in given:
        if name not in known:
            offered = ", ".join(known) or "none"
            raise BadInput(f"There is no option {name[:40]!r}. The options are: {offered}.")


@dataclass(frozen=True)
class Question:
    """A field of a form that is being filled in."""

    name: str
    field: Field
    asking: Asking
    answer: Any
    value: Any
    note: str  # If the given answer does not suit, this says so, and `answer` is a substitute.

    @property
    def shown(self) -> bool:
        return self.asking.get(self.field.shown)

    @property
    def words(self) -> str:
        return self.field.say(self.answer, self.asking)

    def view(self) -> FieldView:
        common = {
            "name": self.name,
            "label": self.field.label,
            "help": self.asking.get(self.field.help),
            "remembered": self.field.remembered,
            "answer": self.answer,
            "words": self.words,
            "default": self.field.usual(self.asking),
        }
        return cast(FieldView, common | self.field.details(self.asking))


def fill(
    fields: Mapping[str, Field],
    answers: Mapping[str, object],
    players: Sequence[Seated] = (),
    words: Mapping[str, str] | None = None,
) -> list[Question]:
    """Works out a form from a person's answers. A note on an unfit answer quotes its `words`."""
    questions: list[Question] = []
    for name, field in fields.items():
        asking, note = Asking(players, values_of(questions)), ""
        answer = field.nearest(answers[name], asking) if name in answers else field.usual(asking)
        if name in answers and not _is_same(answer, answers[name]) and asking.get(field.shown):
            given = (words or {}).get(name) or f"Your choice for “{field.label}”"
            note = f"{given} is not on offer."
        value = field.value_of(answer, asking)
        questions.append(Question(name, field, asking, answer, value, note))
    return questions


def values_of(questions: Sequence[Question]) -> dict[str, Any]:
    return {question.name: question.value for question in questions}


class FormView(TypedDict):
    """`notes` tell of answers that no longer suit. `values` are what the answers come to."""

    fields: list[FieldView]
    notes: list[str]
    values: dict[str, Any]


def describe(questions: Sequence[Question]) -> FormView:
    return {
        "fields": [question.view() for question in questions if question.shown],
        "notes": [question.note for question in questions if question.note],
        "values": values_of(questions),
    }


class Form(Generic[T]):
    """The fields of a TypedDict or dataclass, each of whose keys is `Annotated[type, field]`.

    A dataclass's defaults are those of its fields. A form serves as a `GameType`'s `settle`.
    """

    def __init__(self, settings: type[T]) -> None:
        self.settings = settings
        self.types: dict[str, Any] = get_type_hints(settings)
        self.fields: dict[str, Field] = {}
        for name, hint in get_type_hints(settings, include_extras=True).items():
            found = [each for each in getattr(hint, "__metadata__", ()) if isinstance(each, Field)]
            if not found:
                raise TypeError(f"{name!r} must be Annotated with a field, such as a Number.")
            self.fields[name] = found[0]
            if dataclasses.is_dataclass(settings):
                self.fields[name] = replace(found[0], default=getattr(settings, name))

    def __call__(self, players: int, options: Mapping[str, object]) -> T:
        return self.settings(**check(self.fields, options, unnamed(players)))


def unnamed(players: int) -> list[Seated]:
    """Stands in for the players where only their number is known."""
    return [Seated(str(seat), f"Player {seat}", seat, seat) for seat in range(1, players + 1)]


def _is_same(one: object, other: object) -> bool:
    """Compares the types too, because True equals 1 in Python but not in JSON."""
    return type(one) is type(other) and one == other
