"""The single writer: who may change the seats and the game, and storing each change first.

It has no thread or clock of its own: see runner.py.
"""

import logging
from collections.abc import Callable, Mapping, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random, SystemRandom
from typing import Any

from slaptable.clock import now_us
from slaptable.errors import Forbidden, Missing, Trouble
from slaptable.store.database import trusting
from slaptable.store.games import no_such_game
from slaptable.store.store import Store
from slaptable.table import lobby, tunes
from slaptable.table.match import Match
from slaptable.table.play import Play
from slaptable.table.seating import Seat, Seating, tidy_name
from slaptable.table.setup import Setup
from slaptable.table.tabletop import Tabletop
from slaptable.table.viewer import Viewer, new_token
from slaptable.unit.events import NEXT, Edge, Status, Unit, UnitEvent
from slaptable_engine import IllegalMove
from slaptable_engine.catalog import game_type
from slaptable_engine.game import TABLE, GameType, Json, Move

log = logging.getLogger(__name__)

_DEMO_KIND, _DEMO_PLAYERS = "hands-down-dealt", 4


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
        self.clock = clock
        self.setup = Setup.load(store.documents)
        self.watching: Set[Viewer] = frozenset()
        self.lan: Lan | None = None  # None while phones cannot join
        self._rng = rng or SystemRandom()  # no seed exists that could give a deal away
        self.top = Tabletop(lambda: self.setup, unit, clock, self._rng, pace, tap_switch)
        self._reopen()

    @property
    def play(self) -> Play | None:
        return self.top.play

    @property
    def revision(self) -> int:
        return self.top.revision

    # Seats

    def change_place(self, place: int, changes: Mapping[str, Any]) -> None:
        seating = lobby.change_place(self.setup.seating, self._playing, place, changes)
        if not self.setup.seating.find(place=place) and "paddle" not in changes:
            seating = seating.with_paddles([place] if self.top.status.state == "ready" else [])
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
        self.top.revision += 1

    def invite(self, lan: Lan) -> None:
        self.top.revision += lan != self.lan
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
            raise no_such_game(game_id)
        match = Match(self.store.games, game_id, stored.opening, stored.entries)
        with trusting("This game's record"):
            seating = Seating(Seat(**seat) for seat in stored.seats)
            setup = self.setup.resuming(game_id, seating)
        self._adopt(setup, match)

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
        self.top.check_paddle(paddle)

    # Presses and time

    def tap(self, viewer: Viewer, place: int | None, time_us: int, uncertainty_us: int) -> None:
        """A press on a phone or, for a person with no paddle, on the screen's keyboard."""
        seat = viewer.seat_in(self.setup.seating)
        if viewer.role == "screen":
            seat = self.setup.seating.find(place=place, paddle=None, bot=None)
        elif seat is None or place not in (None, seat.place):
            raise Forbidden("That is not your paddle.")
        if seat:
            self.top.tap(self.setup.seating.number_of(seat), time_us, uncertainty_us)

    def hear(self, events: Sequence[UnitEvent]) -> None:
        now = self.clock()
        for event in events:
            self.top.hear(event, now)
            with suppress(Trouble):  # seating by paddle is a convenience; moves report theirs
                self._seat_by_paddle(event)

    def tick(self, now: int) -> int | None:
        """Do what was due by `now`. Returns when to tick next, if no input comes first."""
        return self.top.tick(now)

    @property
    def _playing(self) -> GameType | None:
        return self.play.match.type if self.play else None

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
                    self.top.open(
                        Match(self.store.games, self.setup.game_id, stored.opening, stored.entries)
                    )
                    return
            except (Trouble, Missing) as trouble:
                log.error("%s", trouble)
                self.top.tell("trouble", str(trouble))
            self.setup = self.setup.between_games()
        self.top.rewire()

    def _begin(self, setup: Setup, kind: str, options: Json, demo: bool = False) -> None:
        with self.store.database.write():
            match = Match.begin(self.store.games, kind, options, setup.seating, self._rng, demo)
            setup = replace(setup, game_id=match.id)
            setup.save(self.store.documents)
        self.setup = setup
        self.top.open(match)

    def _adopt(self, setup: Setup, match: Match | None = None) -> None:
        setup.save(self.store.documents)
        self.setup = setup
        if match or setup.game_id is None:
            self.top.open(match)
        else:
            self.top.rewire()

    def _reseat(self, seating: Seating) -> None:
        before, setup = self.setup.seating, replace(self.setup, seating=seating)
        with self.store.database.write():
            setup.save(self.store.documents)
            if self.play and not self.play.match.over:  # or a rematch's bot would rewrite it
                self.store.games.reseat(self.play.match.id, [seat.to_json() for seat in seating])
        self.setup = setup
        if [(seat.bot, seat.paddle) for seat in before] == [(s.bot, s.paddle) for s in seating]:
            self.top.rewire()
        else:
            self.top.interrupt("The seats changed")

    def _seat_by_paddle(self, event: UnitEvent) -> None:
        match event:
            # In a game that has paddles, whoever is without one has chosen so: theirs is broken.
            case Status(state="ready") if not (
                self.play and any(seat.paddle for seat in self.setup.seating)
            ):
                self._hand_out_paddles([s.place for s in self.setup.seating if not s.token_hash])
            case Edge(paddle, down=True) if paddle != NEXT:
                if not self.play and self.top.check.paddle is None:
                    self._claim(paddle)

    def _claim(self, paddle: int) -> None:
        if not self.setup.seating.find(paddle=paddle):
            if self.setup.seating.find(place=paddle):
                self._hand_out_paddles([paddle])
            else:
                self.change_place(paddle, {"paddle": paddle})
            self.top.sound(tunes.SEATED)

    def _hand_out_paddles(self, places: Sequence[int]) -> None:
        seating = self.setup.seating.with_paddles(places)
        if list(seating) != list(self.setup.seating):
            self._reseat(seating)
