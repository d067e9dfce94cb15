"""A game's record: playing a step makes an entry, and an entry can be played again."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from slaptable_engine.chance import Chance
from slaptable_engine.errors import IllegalMove
from slaptable_engine.fields import whole_number
from slaptable_engine.game import REFEREE, Act, AnyGame, Opaque
from slaptable_engine.referee import Verdict

SEATING = -2  # The actor of an entry that says that somebody has come or gone.


@dataclass(frozen=True)
class Arrival:
    seat: int  # This is the next seat number, or that of somebody who had left.
    name: str


@dataclass(frozen=True)
class Departure:
    seat: int


Step = Act[Any] | Verdict | Arrival | Departure


@dataclass(frozen=True)
class Entry:
    """One line of the record. A verdict is the referee's action of the type "verdict"."""

    actor: int
    action: Opaque
    luck: Sequence[int]
    result: Opaque

    @property
    def is_verdict(self) -> bool:
        return self.actor == REFEREE and self.action["type"] == "verdict"


def play(game: AnyGame, step: Step, chance: Chance) -> Entry:
    if isinstance(step, Verdict):
        result = game.judge(step, chance)
        return Entry(REFEREE, {"type": "verdict", **step.to_json()}, chance.outcomes, result)
    if isinstance(step, Arrival):
        result = game.arrive(step.seat, step.name)
        return Entry(SEATING, {"type": "arrive", **vars(step)}, [], result)
    if isinstance(step, Departure):
        return Entry(SEATING, {"type": "leave", **vars(step)}, [], game.leave(step.seat))
    result = game.apply(step.actor, step.action, chance)
    return Entry(step.actor, step.action, chance.outcomes, result)


def step_of(entry: Entry, players: int) -> Step:
    if entry.is_verdict:
        return Verdict.from_json(entry.action, players)
    if entry.actor == SEATING:
        seat = whole_number(entry.action, "seat", 1, players)
        name = entry.action.get("name")
        return Departure(seat) if name is None else Arrival(seat, name)
    return Act(entry.actor, entry.action)


def play_again(game: AnyGame, entry: Entry, players: int) -> None:
    """Raises IllegalMove or BadInput if today's rules would play it differently."""
    result = play(game, step_of(entry, players), Chance(entry.luck)).result
    # Storing turns tuples into lists, and numbers that are keys into text.
    if result != entry.result and json.loads(json.dumps(result)) != entry.result:
        raise IllegalMove("A move came out differently.")


def play_renamed(game: AnyGame, entry: Entry, names: Sequence[str]) -> None:
    step = step_of(entry, len(names))
    if isinstance(step, Arrival):
        step = replace(step, name=names[step.seat - 1])
    play(game, step, Chance(entry.luck))


class Roll(NamedTuple):
    names: list[str]  # This names everybody who has had a seat, in seat order.
    gone: set[int]  # The seats of those who have left.


def roll_of(first_names: Sequence[str], entries: Sequence[Entry]) -> Roll:
    roll = Roll(list(first_names), set())
    for action in (entry.action for entry in entries if entry.actor == SEATING):
        if action.get("seat") == len(roll.names) + 1:
            roll.names.append(action.get("name", ""))
        else:
            roll.gone.symmetric_difference_update([action.get("seat", 0)])
    return roll
