"""Who sits where. Every change makes a new Seating, which counts only once it is stored."""

import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from slaptable.errors import Missing
from slaptable.unit.events import PADDLES
from slaptable_engine import BadInput, IllegalMove, words
from slaptable_engine.game import Json

PLACES = 8
LONGEST_NAME = 20
MOST_HANDICAP_MS = 1000


@dataclass(frozen=True)
class Seat:
    place: int  # fixes the colour and the shape
    name: str
    paddle: int | None = None
    bot: str | None = None
    handicap_ms: int = 0
    token_hash: str | None = None  # of the phone that holds the seat

    def to_json(self) -> Json:
        """Without the token's hash, which belongs to this evening and not to a game."""
        return {key: value for key, value in vars(self).items() if key != "token_hash"}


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
        return next((seat for seat in self if seat.name.casefold() == name.casefold()), None)

    def at(self, place: int) -> Seat:
        if seat := self.find(place=place):
            return seat
        raise Missing(f"Nobody sits at place {place}.")

    def free_place(self) -> int:
        for place in range(1, PLACES + 1):
            if not self.find(place=place):
                return place
        raise IllegalMove(f"All {PLACES} places are taken.")

    def without(self, place: int) -> "Seating":
        return Seating(seat for seat in self if seat.place != place)

    def changed(self, place: int, **changes: Any) -> "Seating":
        """With somebody at `place`, and these fields changed."""
        others = self.without(place)
        newcomer = Seat(
            place, others._unused_name("Bot" if changes.get("bot") else "Player", place)
        )
        if "name" in changes:
            changes["name"] = tidy_name(changes["name"])
        seat = replace(self.find(place=place) or newcomer, **changes)
        if seat.bot:
            seat = replace(seat, paddle=None, token_hash=None)
        if others.named(seat.name):
            raise IllegalMove(f"Somebody is already called {seat.name}. Add an initial.")
        if seat.paddle and (owner := others.find(paddle=seat.paddle)):
            raise IllegalMove(f"Paddle {seat.paddle} is {owner.name}'s.")
        return Seating([*others, seat])

    def with_paddles(self, places: Iterable[int]) -> "Seating":
        """With the people at these places on their own paddles, where those are free."""
        free = set(places) & set(range(1, PADDLES + 1)) - {seat.paddle for seat in self}
        return Seating(
            replace(seat, paddle=seat.place)
            if seat.place in free and not (seat.paddle or seat.bot)
            else seat
            for seat in self
        )

    def with_phones_of(self, earlier: "Seating") -> "Seating":
        """With each person on the phone that held their name in `earlier`."""
        return Seating(
            replace(seat, token_hash=namesake.token_hash)
            if not seat.bot and (namesake := earlier.named(seat.name))
            else seat
            for seat in self
        )

    def _unused_name(self, stem: str, place: int) -> str:
        names = (f"{stem} {number}" for number in range(place, place + PLACES + 1))
        return next(name for name in names if not self.named(name))


def tidy_name(typed: str) -> str:
    name = words.tidy_name(typed, LONGEST_NAME) or ""
    if {"Cf", "Zs"}.issuperset(map(unicodedata.category, name)):  # nothing would show
        raise BadInput(f"A name has 1 to {LONGEST_NAME} characters, and no control characters.")
    return name
