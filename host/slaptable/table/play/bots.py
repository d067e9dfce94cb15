"""What happens by itself: the bots' moves and presses, and the game's cues."""

from collections.abc import Mapping
from random import Random

from slaptable.table.play.match import Match
from slaptable.table.seating.seats import Seating
from slaptable_engine.agenda import Agenda
from slaptable_engine.game import Bot


class Bots:
    def __init__(self, rng: Random, pace: float) -> None:
        self.agenda = Agenda(pace)
        self.retry_us: int | None = None  # when to plan again, after a move that was not saved
        self._rng = rng
        self._bots: Mapping[int, Bot] = {}
        self._pressed: tuple[int, ...] = ()  # The presses that the bots last saw.
        # The cue's clock, which runs from the latest move and stands still during a pause.
        self._move: tuple[int, int] | None = None  # the game's id and version
        self._moved_us = 0
        self._paused_us: int | None = None

    def seat(self, match: Match | None, seating: Seating, now_us: int) -> None:
        """Makes new bots with no plans. Nothing happens by itself until `plan` is called."""
        self.agenda.clear()
        if self._paused_us is None:
            self._paused_us = now_us
        self._bots, self.retry_us = {}, None
        if match and (usual := match.type.default_bot):
            levels = match.type.bots
            self._bots = {
                number: levels.get(seat.bot, levels[usual])(Random(self._rng.getrandbits(64)))
                for number, seat in seating.numbered()
                if seat.bot
            }

    def plan(self, match: Match, pressed: tuple[int, ...], now_us: int) -> None:
        self._pressed, self.retry_us = pressed, None
        waited_us = self.waited_us(match, now_us)
        self._move, self._paused_us = (match.id, match.version), None
        self._moved_us = now_us - waited_us
        cue = match.controls.cue
        self.agenda.plan(
            match.game, self._bots, pressed, now_us, moved=True, cue=cue, waited_us=waited_us
        )

    def waited_us(self, match: Match, now_us: int) -> int:
        """For how long the game has run since its latest move."""
        if self._move != (match.id, match.version):
            return 0
        return (now_us if self._paused_us is None else self._paused_us) - self._moved_us

    def watch(self, match: Match, pressed: tuple[int, ...], now_us: int) -> None:
        """Shows the bots any new press in the open contest."""
        if self.retry_us is not None and now_us >= self.retry_us:
            self.plan(match, pressed, now_us)
        elif pressed != self._pressed:
            self._pressed = pressed
            self.agenda.plan(match.game, self._bots, pressed, now_us, moved=False)
