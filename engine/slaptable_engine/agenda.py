"""What bots and the game itself mean to do next, and when. The table and simulations share it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from slaptable_engine.game import REFEREE, Act, AnyGame, Bot, Cue


@dataclass(frozen=True)
class Due:
    """A move, a press, or (from a cue) both: play the move, then press."""

    time_us: int  # This is the planned time, so it is in the past if the move had to wait.
    act: Act[Any] | None = None
    press: int | None = None  # a seat


class Agenda:
    """The caller supplies the time. `pace` scales the bots' pauses before moves."""

    def __init__(self, pace: float = 1.0) -> None:
        self.pace = pace
        self._moves: dict[int, Due] = {}  # By actor. The game's cue is kept as REFEREE's move.
        self._presses: dict[int, Due] = {}  # by seat

    def plan(
        self,
        game: AnyGame,
        bots: Mapping[int, Bot],
        pressed: Sequence[int],
        now_us: int,
        moved: bool,
        cue: Cue[Any] | None = None,
        waited_us: int = 0,
    ) -> None:
        """Ask every bot again: after an action (`moved`), or because `pressed` has grown.

        `cue` is the action's, and `waited_us` is how much of its delay had passed before a pause.
        """
        kept_cue = self._moves.get(REFEREE)
        self._moves = {}
        if not moved and kept_cue:
            self._moves[REFEREE] = kept_cue
        elif cue:
            time_us = now_us + max(0, cue.delay_ms * 1000 - waited_us)
            self._moves[REFEREE] = Due(time_us, Act(REFEREE, cue.action), cue.press)

        self._presses = {seat: due for seat, due in self._presses.items() if seat in bots}
        for seat, bot in bots.items():
            intent = bot.decide(game.view(seat), pressed)
            if intent is None:
                continue
            if intent.action is not None:
                time_us = now_us + round(intent.delay_ms * 1000 * self.pace)
                self._moves[seat] = Due(time_us, Act(seat, intent.action))
            elif seat not in pressed:
                # A hand that is already on its way goes on.
                self._presses.setdefault(seat, Due(now_us + intent.delay_ms * 1000, press=seat))

    def drop_presses(self) -> None:
        """Stop every hand on its way to a paddle: the contest is decided, or void."""
        self._presses = {}

    def clear(self) -> None:
        self._moves = {}
        self._presses = {}

    def next_us(self, may_act: Callable[[Act[Any]], bool]) -> int | None:
        """When `pop` will next have something. Moves for which `may_act` is false wait."""
        due = self._earliest(may_act)
        return due.time_us if due else None

    def pop(self, now_us: int, may_act: Callable[[Act[Any]], bool]) -> Due | None:
        """Take off the earliest thing that is due by `now_us`."""
        due = self._earliest(may_act)
        if due is None or due.time_us > now_us:
            return None
        if due.act:
            del self._moves[due.act.actor]
        elif due.press:
            del self._presses[due.press]
        return due

    def _earliest(self, may_act: Callable[[Act[Any]], bool]) -> Due | None:
        planned = (*self._presses.values(), *self._moves.values())
        ready = (due for due in planned if due.act is None or may_act(due.act))
        return min(ready, key=lambda due: due.time_us, default=None)
