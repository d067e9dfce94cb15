"""A game in motion: presses, NEXT, bots and cues all become moves, and go through one door."""

import logging
from collections.abc import Callable, Iterable
from random import Random
from typing import Literal, Protocol

from slaptable.errors import Trouble
from slaptable.table import tunes
from slaptable.table.match import Match
from slaptable.table.paddles import Button, Outcome, Paddles, Void
from slaptable.table.seating import Seating
from slaptable.unit.events import Tone
from slaptable_engine import BadInput, IllegalMove
from slaptable_engine.agenda import Agenda
from slaptable_engine.game import REFEREE, Bot, Move
from slaptable_engine.referee import Verdict

log = logging.getLogger(__name__)

NoticeKind = Literal["void", "refusal", "trouble"]
_RETRY_US = 5_000_000
_LOSSES = {
    "unplugged": "The unit was unplugged",
    "reset": "The unit restarted",
    "overflow": "The unit heard more than it could report",
    "late": "A press was held up until the turn had changed",
}


class Surroundings(Protocol):
    """What a game in motion needs of its table."""

    def moved(self) -> None: ...

    def tell(self, kind: NoticeKind, text: str) -> None: ...

    def sound(self, tune: tuple[Tone, ...]) -> None: ...

    def press_for(self, seat: int, time_us: int) -> None: ...


class Play:
    def __init__(
        self,
        match: Match,
        paddles: Paddles,
        table: Surroundings,
        clock: Callable[[], int],
        rng: Random,
        pace: float,
    ) -> None:
        self.match = match
        self.controls = match.game.controls()
        self._paddles = paddles
        self._table = table
        self._clock = clock
        self._rng = rng
        self._agenda = Agenda(pace)
        self._bots: dict[int, Bot] = {}
        self._pressed: tuple[int, ...] = ()  # as the bots last saw it
        self._retry_us: int | None = None

    def restart(self, seating: Seating) -> None:
        """After a pause or a change of players: whatever was in the air starts again."""
        rules = self.match.type
        self._bots = {}
        for number, seat in seating.numbered():
            if seat.bot and rules.default_bot:
                new_bot = rules.bots.get(seat.bot, rules.bots[rules.default_bot])
                self._bots[number] = new_bot(Random(self._rng.getrandbits(64)))
        self._agenda.clear()
        self._void()

    def act(self, move: Move) -> None:
        """The door: check by the rules, store, and only then let anybody see."""
        if reason := self._reason_to_wait(move):
            raise IllegalMove(reason)
        self.match.play(move, self._rng)
        self.controls = self.match.game.controls()
        self._table.moved()
        if self.match.over:
            self._table.sound(tunes.GAME_OVER)
        self._plan(moved=True)

    def press_next(self, hold: bool) -> None:
        if move := self.controls.next_hold if hold else self.controls.next_tap:
            self.act(move)

    def attempt(self, step: Callable[[], None]) -> None:
        """For moves that came by no request: a refusal goes on the screen instead."""
        try:
            step()
        except (BadInput, IllegalMove) as refusal:
            self._table.tell("refusal", str(refusal))
        except Trouble as trouble:
            log.error("%s", trouble)
            self._table.tell("trouble", f"That move was not saved, and does not count. {trouble}")
            self._retry_us = self._clock() + _RETRY_US

    def follow(self, outcomes: Iterable[Outcome]) -> None:
        for outcome in outcomes:
            match outcome:
                case Verdict():
                    self._agenda.drop_presses()
                    self._table.sound(tunes.VERDICT[outcome.kind])
                    self._try(Move(REFEREE, {"type": "verdict", **outcome.to_json()}))
                case Button(seat) if seat in self.controls.paddles:
                    self._try(self.controls.paddles[seat])
                case Void():
                    self._void()
                    self._announce(outcome)

    def tick(self, now_us: int) -> int | None:
        """Do what is due, and say when something next will be."""
        if self._retry_us is not None and now_us >= self._retry_us:
            self._retry_us = None
            self._plan(moved=True)
        # One step a tick, so that a table of quick bots still hears its people.
        if due := self._agenda.pop(now_us, self._may_act):
            if due.move:
                self._try(due.move)
            if due.press:
                self._table.press_for(due.press, due.time_us)
        if not due or (self._agenda.next_us(self._may_act) or now_us + 1) > now_us:
            self.follow(self._paddles.settle(now_us))
        if self._paddles.pressed != self._pressed:
            self._plan(moved=False)
        times = (self._retry_us, self._agenda.next_us(self._may_act), self._paddles.wake_us(now_us))
        return min((time_us for time_us in times if time_us is not None), default=None)

    def _reason_to_wait(self, move: Move) -> str | None:
        if move.actor == REFEREE:
            return None
        if self._paddles.pressed:
            return "Wait for the verdict."
        if move.action.get("type") in self.match.type.need_armed and self._paddles.state != "armed":
            return "Wait until the paddles are ready."
        return None

    def _may_act(self, move: Move) -> bool:
        return self._reason_to_wait(move) is None

    def _try(self, move: Move) -> None:
        self.attempt(lambda: self.act(move))

    def _plan(self, moved: bool) -> None:
        self._pressed = self._paddles.pressed
        self._agenda.plan(self.match.game, self._bots, self._pressed, self._clock(), moved)

    def _void(self) -> None:
        self._agenda.drop_presses()
        if self.controls.on_void:
            self._try(Move(REFEREE, self.controls.on_void))
        self._plan(moved=True)

    def _announce(self, void: Void) -> None:
        if void.in_contest:
            advice = "so that contest is void. Play it again."
        else:
            advice = "so any slap just now is void."
        self._table.tell("void", f"{_LOSSES[void.reason]}, {advice}")
        self._table.sound(tunes.VOID)
