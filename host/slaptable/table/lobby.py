"""Taking, changing and leaving seats: what is allowed between games, and what during one."""

from collections.abc import Mapping
from typing import Any

from slaptable.table.seating import Seat, Seating, tidy_name
from slaptable_engine import BadInput, IllegalMove
from slaptable_engine.catalog import KINDS, game_type
from slaptable_engine.game import GameType

_SEATS_ARE_FIXED = "Seats and names stay during a game. Put it aside to change them."


def change_place(
    seating: Seating, playing: GameType | None, place: int, changes: Mapping[str, Any]
) -> Seating:
    seat = seating.find(place=place)
    if playing and (seat is None or changes.get("name", seat.name) != seat.name):
        raise IllegalMove(_SEATS_ARE_FIXED)
    if (level := changes.get("bot")) is not None:
        _check_bot(level, playing)
    return seating.changed(place, **changes)


def empty_place(seating: Seating, playing: GameType | None, place: int) -> Seating:
    if playing:
        raise IllegalMove(_SEATS_ARE_FIXED)
    return seating.without(place)


def join(
    seating: Seating,
    playing: GameType | None,
    token_hash: str | None,
    name: str | None,
    place: int | None,
) -> Seating:
    """Give a phone the place that it asks for, or the one with its name, or a new one."""
    if place is None:
        if name is None:
            raise BadInput("Type a name, or pick a seat.")
        namesake = seating.named(tidy_name(name))
        place = namesake.place if namesake else seating.free_place()
    seat = seating.find(place=place)
    if seat is None and playing:
        raise IllegalMove("A game is on. Take one of its free seats, or wait for the next game.")
    if seat and (seat.token_hash or seat.bot):
        raise IllegalMove(f"{seat.name}'s seat is taken. The table screen can free it.")
    renaming = {} if playing or name is None else {"name": name}
    return seating.changed(place, token_hash=token_hash, **renaming)


def with_bots(person: Seat | None, players: int, level: str | None, rules: GameType) -> Seating:
    """A table for a solo game or, with nobody, for the demo."""
    level = level or rules.default_bot
    _check_bot(level, rules)
    bots = [Seat(place, name, bot=level) for place, name in enumerate(_BOT_NAMES[:players], 1)]
    if person is None:
        return Seating(bots)
    others = Seating(bots[1:])
    if namesake := others.named(person.name):
        others = others.changed(namesake.place, name=_BOT_NAMES[0])
    return Seating([person, *others])


_BOT_NAMES = ("Bolt", "Cog", "Dynamo", "Fuse", "Gizmo", "Pixel", "Sprocket", "Widget")


def _check_bot(level: str | None, playing: GameType | None) -> None:
    games = [playing] if playing else map(game_type, KINDS)
    levels = dict.fromkeys(known for rules in games for known in rules.bots)
    if not levels:
        raise IllegalMove("Bots play only when the table deals.")
    if level not in levels:
        raise BadInput(f"A bot's level is one of: {', '.join(levels)}.")
