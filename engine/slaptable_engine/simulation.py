"""Bots play any game in virtual time, before the real referee, as they would at the table."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from slaptable_engine.agenda import Agenda
from slaptable_engine.chance import Chance
from slaptable_engine.entries import Entry, Step, play
from slaptable_engine.errors import BadInput
from slaptable_engine.game import Act, AnyGame, Bot, GameType, Opaque
from slaptable_engine.referee import Referee, Verdict

__all__ = ["Played", "Simulation", "Stalled"]

_HOLD_US = 80_000  # how long a bot's paddle stays down


class Stalled(Exception):
    """The game is not over, and no bot will move."""


@dataclass(frozen=True)
class Played:
    """An entry, as the table would store it, and its time."""

    time_us: int
    entry: Entry


class Simulation:
    """One game. `levels` names a bot for each seat; the same `seed` plays the same game."""

    def __init__(
        self,
        game_type: GameType,
        levels: Sequence[str],
        seed: int | str = 0,
        options: Opaque | None = None,
    ) -> None:
        _check_seats(game_type, levels)
        self.names = tuple(f"{level} {seat}" for seat, level in enumerate(levels, 1))
        self.settings = game_type.settle(len(levels), options or {})
        # The cards have their own generator, so that other bots can be given the same deal.
        self._luck = Random(f"{seed} cards")
        chance = Chance(self._luck)
        self.game: AnyGame = game_type.start(self.names, self.settings, chance)
        self.starting_luck = tuple(chance.outcomes)
        self._bots: Mapping[int, Bot] = {
            seat: game_type.bots[level](Random(f"{seed} seat {seat}"))
            for seat, level in enumerate(levels, 1)
        }
        self._type = game_type
        self._agenda = Agenda()
        self._referee = Referee(None)
        self._pressed: list[int] = []
        self._now_us = 0
        self._plan(moved=True)

    def play(self) -> Iterator[Played]:
        """Play on to the end, pausing after each move."""
        while not self.game.standing().over:
            yield from self._step()

    def _step(self) -> Iterator[Played]:
        releases = {seat: us + _HOLD_US for seat, us in self._referee.down_since_us.items()}
        times = (self._agenda.next_us(self._may_act), self._referee.deadline_us, *releases.values())
        next_us = min((time_us for time_us in times if time_us is not None), default=None)
        if next_us is None:
            raise Stalled(f"No bot has a move to make ({self.game.standing().progress}).")
        self._now_us = max(self._now_us, next_us)

        if verdict := self._referee.advance(self._now_us):
            yield self._judge(verdict)
            return
        for seat, time_us in releases.items():
            if time_us <= self._now_us:
                self._referee.release(seat, self._now_us)
        if due := self._agenda.pop(self._now_us, self._may_act):
            if due.act:
                yield self._apply(due.act)
            if due.press:
                yield from self._press(due.press)

    def _may_act(self, act: Act[Any]) -> bool:
        state = self._referee.state
        return not self._type.must_wait(act, state == "contest", state == "armed")

    def _press(self, seat: int) -> Iterator[Played]:
        lineup = self._referee.lineup
        if verdict := self._referee.press(seat, self._now_us):
            yield self._judge(verdict)
        elif lineup is None:
            if act := self.game.controls().paddles.get(seat):
                yield self._apply(act)
        elif self._referee.state == "contest" and seat in lineup.seats - {*self._pressed}:
            self._pressed.append(seat)
            self._plan(moved=False)

    def _judge(self, verdict: Verdict) -> Played:
        self._pressed = []
        self._agenda.drop_presses()
        return self._apply(verdict)

    def _apply(self, step: Step) -> Played:
        entry = play(self.game, step, Chance(self._luck))
        self._plan(moved=True)
        return Played(self._now_us, entry)

    def _plan(self, moved: bool) -> None:
        cue = None
        if moved:
            controls = self.game.controls()
            self._referee.lineup, cue = controls.lineup, controls.cue
        self._agenda.plan(self.game, self._bots, self._pressed, self._now_us, moved, cue)


def _check_seats(game_type: GameType, levels: Sequence[str]) -> None:
    players = game_type.players
    if not game_type.bots:
        raise BadInput(f"Bots cannot play {game_type.title} with real cards.")
    if len(levels) not in players:
        raise BadInput(f"The game is for {players[0]} to {players[-1]} players, not {len(levels)}.")
    for level in levels:
        if level not in game_type.bots:
            known = ", ".join(game_type.bots)
            raise BadInput(f"The game has no bot called {level[:40]!r}. Choose from: {known}.")
