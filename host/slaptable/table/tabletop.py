"""Keeps the paddles, NEXT, the lamps and the notice in line with the game and the seats."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from slaptable.table.check import PaddleCheck
from slaptable.table.match import Match
from slaptable.table.next_button import NextButton
from slaptable.table.paddles import OLDEST_TAP_US, Paddles, Wiring
from slaptable.table.play import NoticeKind, Play
from slaptable.table.setup import Setup
from slaptable.unit.events import NEXT, Edge, Horizon, Lost, Status, Tone, Unit, UnitEvent


@dataclass(frozen=True)
class Notice:
    id: int
    kind: NoticeKind
    text: str


class Tabletop:
    """Reads the table's set-up, and never changes it."""

    def __init__(
        self,
        setup: Callable[[], Setup],
        unit: Unit,
        clock: Callable[[], int],
        rng: Random,
        pace: float,
        tap_switch: Callable[[int], None] | None,  # of a simulated unit
    ) -> None:
        self.unit = unit
        self.tap_switch = tap_switch
        self.status = Status("searching", "Looking for the unit.")
        self.paddles = Paddles()
        self.check = PaddleCheck()
        self.play: Play | None = None
        self.notice: Notice | None = None
        self.lamps: frozenset[int] = frozenset()
        self.revision = 0  # rises whenever a view may have changed
        self._setup = setup
        self._clock = clock
        self._rng = rng
        self._pace = pace
        self._next_button = NextButton()
        self._glance: object = None

    def open(self, match: Match | None) -> None:
        self.play = self.notice = None
        if match:
            self.play = Play(match, self.paddles, self, self._clock, self._rng, self._pace)
        self._restart_play()

    def interrupt(self, cause: str) -> None:
        in_contest = bool(self.paddles.pressed)
        self._restart_play()
        if in_contest:
            self.tell("void", f"{cause}, so that contest is void. Play it again.")

    def rewire(self) -> None:
        seating, play = self._setup().seating, self._running
        if play:
            self.paddles.wire(self._wiring(play), self._clock())
            paddles = [seating[number].paddle for number in play.controls.lamps]
        else:
            self.paddles.wire(Wiring(), self._clock())
            checking = self.check.paddle is not None
            paddles = [self.check.paddle] if checking else [seat.paddle for seat in seating]
        if (lamps := frozenset(filter(None, paddles))) != self.lamps:
            self.lamps = lamps
            self.unit.light(lamps)
        self.revision += 1

    def check_paddle(self, paddle: int | None) -> None:
        was_checking = self.check.paddle is not None
        self.check.ask_for(paddle)
        if was_checking == (paddle is not None):
            self.rewire()
        else:
            self.interrupt("The paddle check began")

    def tap(self, seat: int, time_us: int, uncertainty_us: int) -> None:
        if self._running:
            self.paddles.tap(seat, time_us, uncertainty_us)

    def hear(self, event: UnitEvent, now_us: int) -> None:
        outcomes = self.paddles.hear(event, now_us)
        if self.play:
            self.play.follow(outcomes)
        else:
            list(outcomes)
        if isinstance(event, Horizon):
            return
        self.check.hear(event, now_us)
        match event:
            case Status():
                self.status = event
                self.revision += 1
            case Lost():
                self._next_button.forget()
            case Edge(paddle, down) if paddle == NEXT:
                if self._next_button.edge(down, now_us):
                    self._work_next(hold=False)

    def tick(self, now_us: int) -> int | None:
        if self._next_button.held(now_us):
            self._work_next(hold=True)
        times = [self._next_button.hold_at_us]
        if play := self._running:
            times.append(play.tick(now_us))
        paddles = self.paddles
        glance = (paddles.state, paddles.pressed, paddles.stuck, self.check.view(now_us))
        if glance != self._glance:
            self._glance = glance
            self.revision += 1
        return min((time_us for time_us in times if time_us is not None), default=None)

    # What a game in motion needs (play.Surroundings)

    def moved(self) -> None:
        self.notice = None
        self.rewire()

    def tell(self, kind: NoticeKind, text: str) -> None:
        self.revision += 1
        self.notice = Notice(self.revision, kind, text)

    def sound(self, tune: tuple[Tone, ...]) -> None:
        if self._setup().settings.sound:
            self.unit.play(tune)

    def press_for(self, seat: int, time_us: int) -> None:
        player = self._setup().seating[seat]
        if player.bot and player.paddle and self.tap_switch:
            self.tap_switch(player.paddle)
        else:
            self.paddles.tap(seat, time_us)

    @property
    def _running(self) -> Play | None:
        return self.play if self.check.paddle is None else None

    def _restart_play(self) -> None:
        self.rewire()
        self.paddles.start_afresh()
        if play := self._running:
            play.restart(self._setup().seating)

    def _wiring(self, play: Play) -> Wiring:
        setup = self._setup()
        seats = dict(setup.seating.numbered())
        off_unit = [seat for seat in seats.values() if seat.token_hash or not seat.paddle]
        by_hand = any(not seat.bot for seat in off_unit)
        return Wiring(
            play.controls.lineup,
            {seat.paddle: number for number, seat in seats.items() if seat.paddle},
            OLDEST_TAP_US if by_hand else 0 if off_unit else None,
            setup.settings.timing,
            {number: seat.handicap_ms * 1000 for number, seat in seats.items()},
        )

    def _work_next(self, hold: bool) -> None:
        if play := self._running:
            play.attempt(lambda: play.press_next(hold))
