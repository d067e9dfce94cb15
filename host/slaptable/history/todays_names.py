"""A game is stored under the names that it was played with, and is shown under today's."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, TypeVar

from slaptable.contract.past import PastGame, Player, Summary
from slaptable.people.people import Roster
from slaptable_engine.words import told_apart

Game = TypeVar("Game", bound=Summary)

_BETWEEN_PARTNERS = " & "
_KEYS_OF_NAMES = {"name", "names", "teams"}  # Other text may only happen to equal a name.


def with_todays_names(game: Game, people: Roster) -> Game:
    seats = [_today(seat, people) for seat in game.seats]
    if seats == game.seats:
        return game
    renamed = {
        then.name: now.name
        for then, now in zip(game.seats, seats, strict=True)
        if then.name != now.name
    }
    if not renamed:
        return replace(game, seats=seats)
    names = []
    for side in game.sides:
        then, now = (
            _BETWEEN_PARTNERS.join(each[seat - 1].name for seat in side.seats)
            for each in (game.seats, seats)
        )
        renamed[side.name] = now if side.name == then else side.name  # A typed name stays.
        names.append(renamed[side.name])
    sides = [
        replace(side, name=new) for side, new in zip(game.sides, told_apart(names), strict=True)
    ]
    views = ("final_view", "view_so_far") if isinstance(game, PastGame) else ()
    shown = {key: _renamed(getattr(game, key), renamed) for key in views}
    return replace(game, seats=seats, sides=sides, **shown)


def _today(seat: Player, people: Roster) -> Player:
    if seat.person is None:
        return seat
    person = people[seat.person]
    name = person.name or seat.name
    if person.id == seat.person and name == seat.name:
        return seat
    return replace(seat, name=name, person=person.id)


def _renamed(value: Any, names: Mapping[str, str], key: str = "") -> Any:
    if isinstance(value, dict):
        return {key: _renamed(each, names, key) for key, each in value.items()}
    if isinstance(value, list):
        return [_renamed(each, names, key) for each in value]
    return names.get(value, value) if key in _KEYS_OF_NAMES and isinstance(value, str) else value
