"""The single writer. It has no thread or clock of its own: see runner.py."""

import logging
from collections.abc import Callable, Mapping, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random, SystemRandom
from typing import Any

from slaptable.clock import now_us
from slaptable.errors import Forbidden, Missing, Trouble
from slaptable.store.database import trusting
from slaptable.store.store import Store
from slaptable.table import lobby, tunes
from slaptable.table.check import PaddleCheck
from slaptable.table.match import Match
from slaptable.table.next_button import NextButton
from slaptable.table.paddles import Paddles, Wiring
from slaptable.table.play import NoticeKind, Play
from slaptable.table.seating import Seat, Seating, tidy_name
from slaptable.table.setup import Setup
from slaptable.table.viewer import Viewer, new_token
from slaptable.unit.events import NEXT, Edge, Horizon, Lost, Status, Tone, Unit, UnitEvent
from slaptable_engine import IllegalMove
from slaptable_engine.catalog import game_type
from slaptable_engine.game import TABLE, GameType, Json, Move

log = logging.getLogger(__name__)

OLDEST_TAP_US = 300_000  # the time that a phone has to deliver a press
_DEMO_KIND, _DEMO_PLAYERS = "hands-down-dealt", 4


@dataclass(frozen=True)
class Notice:
    id: int
    kind: NoticeKind
    text: str


@dataclass(frozen=True)
class Lan:
    url: str | None  # None until the computer has a network


class Table:
    def __init__(
        self,
        store: Store,
        unit: Unit,
        clock: Callable[[], int] = now_us,
        rng: Random | None = None,
        pace: float = 1.0,
        tap_switch: Callable[[int], None] | None = None,  # of a simulated unit
    ) -> None:
        self.store = store
        self.unit = unit
        self.clock = clock
        self.tap_switch = tap_switch
        self.setup = Setup.load(store.documents)
        self.status = Status("searching", "Looking for the unit.")
        self.paddles = Paddles()
        self.check = PaddleCheck()
        self.play: Play | None = None
        self.notice: Notice | None = None
        self.lamps: frozenset[int] = frozenset()
        self.watching: Set[Viewer] = frozenset()
        self.lan: Lan | None = None  # None while phones cannot join
        self.revision = 0  # rises whenever a view may have changed
        self._rng = rng or SystemRandom()  # no seed exists that could give a deal away
        self._pace = pace
        self._next_button = NextButton()
        self._glance: object = None
        self._reopen()

    # Seats

    def change_place(self, place: int, changes: Mapping[str, Any]) -> None:
        seating = lobby.change_place(self.setup.seating, self._playing, place, changes)
        if not self.setup.seating.find(place=place) and "paddle" not in changes:
            seating = seating.with_paddles([place] if self.status.state == "ready" else [])
        self._reseat(seating)

    def empty_place(self, place: int) -> None:
        self._reseat(lobby.empty_place(self.setup.seating, self._playing, place))

    def join(self, name: str | None, place: int | None) -> tuple[str, int]:
        """Returns the new token, and the place that it holds."""
        token = new_token()
        phone = Viewer.holding(token)
        self._reseat(lobby.join(self.setup.seating, self._playing, phone.token_hash, name, place))
        return token, self._seat_of(phone).place

    def free_phone(self, viewer: Viewer, place: int) -> None:
        if viewer.role != "screen" and self._seat_of(viewer).place != place:
            raise Forbidden("That is not your seat.")
        self.setup.seating.at(place)
        self._reseat(self.setup.seating.changed(place, token_hash=None))

    def change_settings(self, changes: Mapping[str, Any]) -> None:
        self._adopt(replace(self.setup, settings=replace(self.setup.settings, **changes)))

    def watch(self, viewers: Set[Viewer]) -> None:
        self.watching = viewers
        self.revision += 1

    def invite(self, lan: Lan) -> None:
        self.revision += lan != self.lan
        self.lan = lan

    # Games

    def start(self, kind: str, options: Json) -> None:
        self._begin(self.setup.between_games(), kind, options)

    def start_solo(
        self, kind: str, options: Json, name: str, level: str | None, players: int
    ) -> tuple[str, int]:
        token = new_token()
        person = Seat(1, tidy_name(name), token_hash=Viewer.holding(token).token_hash)
        seating = lobby.with_bots(person, players, level, game_type(kind))
        self._begin(self.setup.lent_to(seating), kind, options)
        return token, person.place

    def start_demo(self) -> None:
        bots = lobby.with_bots(None, _DEMO_PLAYERS, None, game_type(_DEMO_KIND))
        seating = Seating(replace(bot, paddle=bot.place) for bot in bots)
        self._begin(self.setup.lent_to(seating), _DEMO_KIND, {}, demo=True)

    def rematch(self, viewer: Viewer) -> None:
        match = self._in_play.match
        if self._actor(viewer) != TABLE and not match.over:
            raise Forbidden("Only the table screen can restart a game that is not over.")
        options = match.type.rematch(len(self.setup.seating), match.opening.settings)
        self._begin(self.setup, match.opening.kind, options, match.opening.demo)

    def resume(self, game_id: int) -> None:
        stored = self.store.games.load(game_id)
        if stored.opening.demo:
            raise Missing(f"There is no game {game_id}.")
        match = Match(self.store.games, game_id, stored.opening, stored.entries)
        with trusting("This game's record"):
            seating = Seating(Seat(**seat) for seat in stored.seats)
            seating = seating.with_phones_of(self.setup.seating)
        self._adopt(self.setup.resuming(game_id, seating), match)

    def put_aside(self) -> None:
        self._adopt(self.setup.between_games())

    def act(self, viewer: Viewer, game_id: int, after: int, action: Json) -> int:
        """Returns the game's version after the move."""
        move, play = Move(self._actor(viewer), action), self._in_play
        play.match.check_fresh(move, game_id, after)
        play.act(move)
        return play.match.version

    def ask(self, viewer: Viewer, question: Json) -> Json:
        return self._in_play.match.game.ask(self._actor(viewer), question)

    def press_next(self, hold: bool) -> None:
        self._in_play.press_next(hold)

    def check_paddle(self, paddle: int | None) -> None:
        """Light one paddle's lamp, with play paused; None ends the check."""
        was_checking = self.check.paddle is not None
        self.check.ask_for(paddle)
        if was_checking == (paddle is not None):
            self._rewire()
        else:
            self._interrupt("The paddle check began")

    # Presses and time

    def tap(self, viewer: Viewer, place: int | None, time_us: int, uncertainty_us: int) -> None:
        """A press on a phone or, for a person with no paddle, on the screen's keyboard."""
        seat = viewer.seat_in(self.setup.seating)
        if viewer.role == "screen":
            seat = self.setup.seating.find(place=place, paddle=None, bot=None)
        elif seat is None or place not in (None, seat.place):
            raise Forbidden("That is not your paddle.")
        if seat and self._running:
            self.paddles.tap(self.setup.seating.number_of(seat), time_us, uncertainty_us)

    def hear(self, events: Sequence[UnitEvent]) -> None:
        now = self.clock()
        for event in events:
            outcomes = self.paddles.hear(event, now)
            if self.play:
                self.play.follow(outcomes)
            else:
                list(outcomes)
            if not isinstance(event, Horizon):
                self.check.hear(event, now)
                with suppress(Trouble):  # seating by paddle is a convenience; moves report theirs
                    self._hear_outside_contests(event, now)

    def tick(self, now: int) -> int | None:
        """Do what was due by `now`. Returns when to tick next, if no input comes first."""
        if self._next_button.held(now):
            self._work_next(hold=True)
        times = [self._next_button.hold_at_us]
        if play := self._running:
            times.append(play.tick(now))
        glance = (
            self.paddles.state,
            self.paddles.pressed,
            self.paddles.stuck,
            self.check.view(now),
        )
        if glance != self._glance:
            self._glance = glance
            self.revision += 1
        return min((time_us for time_us in times if time_us is not None), default=None)

    # What a game in motion needs (play.Surroundings)

    def moved(self) -> None:
        self.notice = None
        self._rewire()

    def tell(self, kind: NoticeKind, text: str) -> None:
        self.revision += 1
        self.notice = Notice(self.revision, kind, text)

    def sound(self, tune: tuple[Tone, ...]) -> None:
        if self.setup.settings.sound:
            self.unit.play(tune)

    def press_for(self, seat: int, time_us: int) -> None:
        player = self.setup.seating[seat]
        if player.bot and player.paddle and self.tap_switch:
            self.tap_switch(player.paddle)
        else:
            self.paddles.tap(seat, time_us)

    @property
    def _playing(self) -> GameType | None:
        return self.play.match.type if self.play else None

    @property
    def _running(self) -> Play | None:
        return self.play if self.check.paddle is None else None

    @property
    def _in_play(self) -> Play:
        if self.play is None:
            raise IllegalMove("No game is being played.")
        return self.play

    def _seat_of(self, viewer: Viewer) -> Seat:
        if seat := viewer.seat_in(self.setup.seating):
            return seat
        raise Forbidden("Take a seat first.")

    def _actor(self, viewer: Viewer) -> int:
        if viewer.role == "screen":
            return TABLE
        return self.setup.seating.number_of(self._seat_of(viewer))

    def _reopen(self) -> None:
        """Go on with the game that was being played when the table last stopped."""
        if self.setup.game_id is not None:
            try:
                stored = self.store.games.load(self.setup.game_id)
                if not stored.opening.demo:
                    self._open(
                        Match(self.store.games, self.setup.game_id, stored.opening, stored.entries)
                    )
                    return
            except (Trouble, Missing) as trouble:
                log.error("%s", trouble)
                self.tell("trouble", str(trouble))
            self.setup = self.setup.between_games()
        self._rewire()

    def _begin(self, setup: Setup, kind: str, options: Json, demo: bool = False) -> None:
        with self.store.database.write():
            match = Match.begin(self.store.games, kind, options, setup.seating, self._rng, demo)
            setup = replace(setup, game_id=match.id)
            setup.save(self.store.documents)
        self.setup, self.notice = setup, None
        self._open(match)

    def _adopt(self, setup: Setup, match: Match | None = None) -> None:
        setup.save(self.store.documents)
        self.setup = setup
        if match or setup.game_id is None:
            self.notice = None
            self._open(match)
        else:
            self._rewire()

    def _reseat(self, seating: Seating) -> None:
        before, setup = self.setup.seating, replace(self.setup, seating=seating)
        with self.store.database.write():
            setup.save(self.store.documents)
            if self.play:
                self.store.games.reseat(self.play.match.id, [seat.to_json() for seat in seating])
        self.setup = setup
        if [(seat.bot, seat.paddle) for seat in before] == [(s.bot, s.paddle) for s in seating]:
            self._rewire()
        else:
            self._interrupt("The seats changed")

    def _open(self, match: Match | None) -> None:
        self.play = None
        if match:
            self.play = Play(match, self.paddles, self, self.clock, self._rng, self._pace)
        self._restart_play()

    def _interrupt(self, cause: str) -> None:
        in_contest = bool(self.paddles.pressed)
        self._restart_play()
        if in_contest:
            self.tell("void", f"{cause}, so that contest is void. Play it again.")

    def _restart_play(self) -> None:
        self._rewire()
        if play := self._running:
            self.paddles.start_afresh()
            play.restart(self.setup.seating)

    def _rewire(self) -> None:
        """Bring the paddles, the lamps and the views into line with the game and the seats."""
        seating, play = self.setup.seating, self._running
        if play:
            self.paddles.wire(self._wiring(play), self.clock())
            paddles = [seating[number].paddle for number in play.controls.lamps]
        else:
            self.paddles.wire(Wiring(), self.clock())
            checking = self.check.paddle is not None
            paddles = [self.check.paddle] if checking else [seat.paddle for seat in seating]
        if (lamps := frozenset(filter(None, paddles))) != self.lamps:
            self.lamps = lamps
            self.unit.light(lamps)
        self.revision += 1

    def _wiring(self, play: Play) -> Wiring:
        seats = dict(self.setup.seating.numbered())
        off_unit = [seat for seat in seats.values() if seat.token_hash or not seat.paddle]
        by_hand = any(not seat.bot for seat in off_unit)
        return Wiring(
            play.controls.lineup,
            {seat.paddle: number for number, seat in seats.items() if seat.paddle},
            OLDEST_TAP_US if by_hand else 0 if off_unit else None,
            self.setup.settings.timing,
            {number: seat.handicap_ms * 1000 for number, seat in seats.items()},
        )

    def _hear_outside_contests(self, event: UnitEvent, now: int) -> None:
        match event:
            case Status():
                self.status = event
                self.revision += 1
                if event.state == "ready":
                    self._hand_out_paddles(
                        [s.place for s in self.setup.seating if not s.token_hash]
                    )
            case Lost():
                self._next_button.forget()
            case Edge(paddle, down) if paddle == NEXT:
                if self._next_button.edge(down, now):
                    self._work_next(hold=False)
            case Edge(paddle, down=True) if not self.play and self.check.paddle is None:
                self._claim(paddle)

    def _claim(self, paddle: int) -> None:
        if not self.setup.seating.find(paddle=paddle):
            if self.setup.seating.find(place=paddle):
                self._hand_out_paddles([paddle])
            else:
                self.change_place(paddle, {"paddle": paddle})
            self.sound(tunes.SEATED)

    def _hand_out_paddles(self, places: Sequence[int]) -> None:
        seating = self.setup.seating.with_paddles(places)
        if list(seating) != list(self.setup.seating):
            self._reseat(seating)

    def _work_next(self, hold: bool) -> None:
        if play := self._running:
            play.attempt(lambda: play.press_next(hold))
