"""Who sits where. Every change makes a new Seating, which counts only once it is stored."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from slaptable.errors import Missing
from slaptable.inputs.events import UNIT
from slaptable.inputs.usb_buttons.buttons import Button
from slaptable.people.names import is_unnamed, name_key, tidy_name
from slaptable_engine import IllegalMove

PLACES = 8


@dataclass(frozen=True)
class Seat:
    place: int  # fixes the colour and the shape
    name: str
    paddle: int | None = None
    bot: str | None = None
    handicap_ms: int = 0
    token_hash: str | None = None  # of the phone that holds the seat
    address: str | None = None  # that the phone joined from
    awaited_paddle: int | None = None  # theirs as soon as a unit has it
    stands_in: bool = False  # the bot plays for this person until the game is left
    button: str | None = None  # on a USB device, instead of a paddle
    awaits_button: bool = False  # on a key or a phone, until its device is back

    def to_json(self) -> dict[str, Any]:
        """What a game keeps of it. The phone belongs to the table's record alone."""
        kept = {key: getattr(self, key) for key in ("place", "name", "paddle", "bot")}
        stand_in = {"stands_in": True} if self.stands_in else {}
        button = {"button": self.button} if self.button else {}
        return {**kept, "handicap_ms": self.handicap_ms, **stand_in, **button}

    @property
    def is_person(self) -> bool:
        return self.stands_in or not self.bot

    @property
    def contact(self) -> tuple[str, int] | None:
        """The source and the number of what it slaps, if that is a paddle or a button."""
        if self.paddle:
            return UNIT, self.paddle
        in_use = not (self.bot or self.awaits_button)
        return Button.named(self.button) if self.button and in_use else None

    def without_phone(self) -> "Seat":
        return replace(self, token_hash=None, address=None)

    def off_paddle(self) -> "Seat":
        """For now: `Seating.on_unit` gives it back."""
        return replace(self, paddle=None, awaited_paddle=self.paddle or self.awaited_paddle)

    def without_stand_in(self) -> "Seat":
        return replace(self, bot=None, stands_in=False) if self.stands_in else self


class Seating:
    """The occupied places in order: the first is seat 1."""

    def __init__(self, seats: Iterable[Seat] = ()) -> None:
        self._seats = sorted(seats, key=lambda seat: seat.place)

    def __iter__(self) -> Iterator[Seat]:
        return iter(self._seats)

    def __len__(self) -> int:
        return len(self._seats)

    def __getitem__(self, number: int) -> Seat:
        return self._seats[number - 1]

    def numbered(self) -> Iterator[tuple[int, Seat]]:
        return enumerate(self._seats, 1)

    def number_of(self, seat: Seat) -> int:
        return self._seats.index(seat) + 1

    def find(self, **wanted: object) -> Seat | None:
        matches = (s for s in self if all(getattr(s, k) == v for k, v in wanted.items()))
        return next(matches, None)

    def named(self, name: str) -> Seat | None:
        """The exact spelling comes first, as a stored game may hold two that look alike."""
        alike = (seat for seat in self if name_key(seat.name) == name_key(name))
        return self.find(name=name) or next(alike, None)

    def namesakes(self, others: "Seating") -> dict[int, Seat]:
        """By place here, the same person among `others`."""
        people = Seating(seat for seat in self if seat.is_person)
        return {
            seat.place: other
            for seat in people
            if (other := others.named(seat.name)) and people.named(other.name) == seat
        }

    def at(self, place: int) -> Seat:
        if seat := self.find(place=place):
            return seat
        raise Missing(f"Nobody sits at place {place}.")

    def free_places(self) -> list[int]:
        return [place for place in range(1, PLACES + 1) if not self.find(place=place)]

    def keys(self, next_button: str | None = None) -> dict[int, int]:
        """By place, the number key of each person with no paddle.

        It is nobody's paddle's, and has not been learned as a button.
        """
        places = [seat.place for seat in self if not (seat.contact or seat.bot)]
        buttons = filter(None, (next_button, *(seat.button for seat in self if seat.contact)))
        taken = {Button.named(name).key for name in buttons} | {str(seat.paddle) for seat in self}
        free = [key for key in range(1, PLACES + 1) if str(key) not in taken]
        spare = (key for key in free if key not in places)
        keys = {place: place if place in free else next(spare, None) for place in places}
        return {place: key for place, key in keys.items() if key}

    def without(self, place: int) -> "Seating":
        return Seating(seat for seat in self if seat.place != place)

    def without_button(self, button: str | None) -> "Seating":
        return Seating(replace(s, button=None) if s.button == button else s for s in self)

    def with_seat(self, seat: Seat) -> "Seating":
        """Whoever else had its paddle or its button, or was waiting for it, goes without."""
        others = self.without(seat.place).without_button(seat.button)
        if claimed := seat.paddle or seat.awaited_paddle:
            others = Seating(
                replace(other, paddle=None, awaited_paddle=None)
                if claimed in (other.paddle, other.awaited_paddle)
                else other
                for other in others
            )
        return Seating([*others, seat])

    def changed(self, place: int, **changes: Any) -> "Seating":
        """With somebody at `place`, and these fields changed."""
        others = self.without(place)
        stem = "Bot" if changes.get("bot") else "Player"
        before = self.find(place=place) or Seat(place, others._unused_name(stem, place))
        if changes.get("name", before.name) != before.name:
            changes["name"] = name = tidy_name(changes["name"])
            if namesake := others.named(name):
                raise IllegalMove(f"Somebody is already called {namesake.name}. Add an initial.")
            if not is_unnamed(before.name) and name_key(name) != name_key(before.name):
                changes.setdefault("handicap_ms", 0)  # it was somebody else's
        if changes.get("button"):
            changes["paddle"] = None
        elif changes.get("paddle"):
            changes["button"] = None
        if "paddle" in changes:
            changes.setdefault("awaited_paddle", None)
        seat = replace(before, **changes)
        if seat.bot:
            seat = seat.without_phone().off_paddle()
        if seat.paddle and (owner := others.find(paddle=seat.paddle)):
            raise IllegalMove(f"Paddle {seat.paddle} is {owner.name}'s.")
        if seat.awaited_paddle and others.find(paddle=seat.awaited_paddle):
            seat = replace(seat, awaited_paddle=None)
        return self.with_seat(seat)

    def on_unit(self, paddles: int) -> "Seating":
        """With everybody on their own paddle if this unit has it, and otherwise waiting for it."""

        def fitted(seat: Seat) -> Seat:
            own = seat.paddle or seat.awaited_paddle
            if own is None or seat.bot:
                return seat
            if own > paddles:
                return seat.off_paddle()
            return replace(seat, paddle=own, awaited_paddle=None)

        return Seating(map(fitted, self))

    def on_buttons(self, is_here: Callable[[str | None], bool]) -> "Seating":
        return Seating(replace(s, awaits_button=False) if is_here(s.button) else s for s in self)

    def _unused_name(self, stem: str, place: int) -> str:
        names = (f"{stem} {number}" for number in range(place, place + PLACES + 1))
        return next(name for name in names if not self.named(name))
