"""The table's state, which changes as a game is played or a set-up adopted.

Each change checks by the rules, stores, and only then changes what can be seen. It calls nobody
back: what there is to tell waits here until the loop publishes it.
"""

import logging
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from contextlib import contextmanager
from dataclasses import dataclass, replace
from random import Random, SystemRandom
from typing import Any, Literal

from slaptable.clock import now_us
from slaptable.errors import Fault, Missing, Refusal
from slaptable.inputs.events import NEXT, UNIT, Status, Tone
from slaptable.inputs.outcomes import Instant
from slaptable.inputs.presses import Presses, Wiring
from slaptable.store.games import no_such_game
from slaptable.store.store import Store
from slaptable.table import events, tunes
from slaptable.table.bots import Bots
from slaptable.table.buttons import Buttons
from slaptable.table.changes import Changes
from slaptable.table.check import PaddleCheck
from slaptable.table.consent import Consent
from slaptable.table.holders import Holders
from slaptable.table.match import Match
from slaptable.table.menus.state import Menu
from slaptable.table.pages import Pages
from slaptable.table.seating import Seat, Seating
from slaptable.table.setup import Setup
from slaptable.table.upkeep import Upkeep
from slaptable.table.viewer import Viewer
from slaptable.table.wiring import for_a_game, for_the_menus, paddles_of
from slaptable_engine import BadInput, IllegalMove
from slaptable_engine.entries import Step
from slaptable_engine.game import REFEREE, Act, GameType, Opaque
from slaptable_engine.referee import Verdict

log = logging.getLogger(__name__)

NoticeKind = Literal["void", "refusal", "trouble"]
Power = Literal["on", "off"]  # "off" from when that is asked for
_RETRY_US = 5_000_000


@dataclass(frozen=True)
class Notice:
    id: int
    kind: NoticeKind
    text: str
    brief: bool = False  # to be shown for a moment, since nothing has to be put right


@dataclass(frozen=True)
class Remark:
    id: int
    text: str


@dataclass(frozen=True)
class Lan:
    url: str | None  # None until the computer has a network

    def join_url(self, code: str) -> str | None:
        return self.url and f"{self.url}/play#{code}"


class Table:
    def __init__(
        self,
        store: Store,
        kinds: Mapping[str, GameType],
        clock: Callable[[], int] = now_us,
        rng: Random | None = None,
        pace: float = 1.0,
        simulated: bool = False,
        survives_bugs: bool = False,
    ) -> None:
        self.store = store
        self.kinds = kinds
        self.clock = clock
        self.simulated = simulated
        self.emulated = False  # whether the simulated unit runs the shipped firmware
        self.emulated_lamps: frozenset[int] = frozenset()  # as read from that firmware's pins
        self._survives_bugs = survives_bugs
        self._rng = rng or SystemRandom()  # no seed exists that could give a deal away

        self.setup = Setup.load(store.documents)
        self.match: Match | None = None
        self.bots = Bots(self._rng, pace)
        self.presses = Presses()
        self.check = PaddleCheck()
        self.buttons = Buttons(store.documents)
        self.menu = Menu()
        self.changes = Changes()
        self.pages = Pages(store.documents)
        self.status = Status("searching", "Looking for the unit.")
        self.watching: Set[Viewer] = frozenset()
        self.lan: Lan | None = None  # None while phones cannot join
        self.power: Power | None = None  # None unless the computer is the table's to switch off
        self.consent = Consent()
        self.pairing_key: str | None = None
        self.last_rematch: tuple[int, Viewer, int] | None = None  # the new game, who asked, when
        self.notice: Notice | None = None
        self.news: Remark | None = None
        self.interrupted = False  # since the last move, which is therefore no longer news

        self.revision = 0  # rises whenever a view may have changed
        self.unsent_events: list[events.Event] = []
        self.unsent_tune: tuple[Tone, ...] | None = None
        self.unsent_hotspot: bool | None = None  # whether the menus want it on
        self.upkeep = Upkeep(store)
        self._reopen()

    @property
    def running(self) -> Match | None:
        """The game, unless the paddle check or the menu has paused it."""
        return self.match if self.check.paddle is None and not self.menu.open else None

    @property
    def waiting_for(self) -> frozenset[int]:
        """The seats of a dealt game that would be in its next contest, and could not see it."""
        match = self.running
        if not (match and match.type.dealt and match.controls.lineup):
            return frozenset()
        seats = match.controls.lineup.seats
        return frozenset(seat for seat in seats if self.pages.cannot_see(self.setup.seating[seat]))

    @property
    def misses_the_unit(self) -> bool:
        """A game on keys, phones or USB buttons does not, and is not disturbed about it."""
        on_paddles = self.match is None or any(seat.paddle for seat in self.setup.seating)
        return self.status.state != "ready" and on_paddles

    @property
    def is_attended(self) -> bool:
        """Whether the table's screen is open, or its host's page."""
        host = self.setup.host
        return any(v.is_screen or (host and v.token_hash == host.token_hash) for v in self.watching)

    @property
    def lamps(self) -> dict[str, frozenset[int]]:
        """The paddles and buttons to light, by source. The unit is always among them."""
        seating = self.setup.seating
        if match := self.running:
            controls = match.controls
            lit = controls.lamps
            if self.interrupted and controls.lineup and controls.turn:  # not an old verdict's
                lit = frozenset({controls.turn})
            seats = [seating[number] for number in lit]
        elif self.check.paddle is not None:
            return {UNIT: frozenset({self.check.paddle} - {NEXT})}
        else:
            seats = list(seating)
        return {source: frozenset(each) for source, each in paddles_of(Seating(seats)).items()}

    def game_type(self, kind: str) -> GameType:
        if kind not in self.kinds:
            known = ", ".join(self.kinds)
            raise BadInput(f"There is no game called {kind[:40]!r}. Choose from: {known}.")
        return self.kinds[kind]

    def in_play(self) -> Match:
        if self.match is None:
            raise IllegalMove("No game is being played.")
        return self.match

    # The game

    def play(self, step: Step, at: Instant | None = None) -> None:
        """`at` is for a step that a press makes. Any other is played as of now."""
        match = self.in_play()
        if not isinstance(step, Verdict) and (reason := self.must_wait(step, at)):
            raise IllegalMove(reason)
        before = events.Moment.of(match)
        match.play(step, self._rng)
        self.notice, self.interrupted = None, False
        self.unsent_events += events.after_step(match, step, before)
        if isinstance(step, Verdict):
            self.sound(tunes.VERDICT[step.kind])
        if match.over:
            self.sound(tunes.GAME_OVER)
        self._rewire(at)
        if self.running:
            self.bots.plan(match, self.presses.pressed, self.clock())

    def attempt(self, step: Step, at: Instant | None = None) -> None:
        with self.telling_of_refusals():
            self.play(step, at)

    @contextmanager
    def telling_of_refusals(self) -> Iterator[None]:
        """For what came by no request, and so cannot be answered: a refusal goes on the screen."""
        try:
            yield
        except (BadInput, IllegalMove, Refusal) as refusal:
            self.tell("refusal", str(refusal))
        except Fault as fault:
            log.error("%s", fault)
            if self.running:
                self.tell("trouble", f"That move was not saved, and does not count. {fault}")
                self.bots.retry_us = self.clock() + _RETRY_US
            else:
                self.tell("trouble", str(fault))

    @contextmanager
    def surviving(self, complaint: str) -> Iterator[None]:
        """A bug in one game must not end the evening, but it must fail a test."""
        try:
            yield
        except Exception:
            if not self._survives_bugs:
                raise
            log.exception("%s", complaint)

    def must_wait(self, act: Act[Any], at: Instant | None = None) -> str | None:
        referee = at.referee if at else self.presses.state
        in_contest = referee == "contest" if at else self.presses.in_contest
        return self.in_play().type.must_wait(act, in_contest, referee == "armed")

    def void(self) -> None:
        """Whatever was in the air starts again."""
        self.bots.agenda.drop_presses()
        self._rewire()
        if match := self.running:
            if match.controls.on_void:
                self.attempt(Act(REFEREE, match.controls.on_void))
            self.bots.plan(match, self.presses.pressed, self.clock())

    def wake(self, until_us: int) -> None:
        """After a suspension: no press or key from before this time counts."""
        self.presses.held_up(until_us)
        self.changes.renumber()
        self.revision += 1
        if self.running and self.running.awaits_presses:  # a press may never have reached us
            self.tell("void", "The table was held up, so any press just now is void.")

    # The set-up

    def begin(
        self,
        setup: Setup,
        kind: str,
        options: Opaque,
        demo: bool = False,
        dismissed: Iterable[str] = (),
    ) -> None:
        """The phones whose tokens are `dismissed` lose their seats before they see a card."""
        games, rules = self.store.games, self.game_type(kind)
        setup = self.fitted(setup)
        with self.store.database.write():
            match = Match.begin(games, kind, rules, options, setup.seating, self._rng, demo)
            setup = replace(setup, game_id=match.id)
            for token_hash in dismissed:
                setup = setup.dismissing(token_hash, "another-hand")
            self._save(setup, match, is_new=True)
        self._open(setup, match)

    def adopt(self, setup: Setup, match: Match | None = None) -> None:
        """`match` is the game that `setup` names, if that is to be opened."""
        before, same_game = self.setup.seating, not match and setup.game_id == self.setup.game_id
        setup, game = self.fitted(setup), self.match if same_game else match
        with self.store.database.write():
            self._save(setup, game)
            # Not once it is over, or a rematch's bot would be written into it.
            if game and not game.over and (match or list(setup.seating) != list(before)):
                self.store.games.reseat(game.id, [seat.to_json() for seat in setup.seating])
        if not same_game:
            self._open(setup, match)
            self.interrupted = match is not None
            return
        self.setup = setup
        if _who_presses(before) == _who_presses(setup.seating):
            self._rewire()
        else:
            self._interrupt("The seats changed")

    def reseat(self, seating: Seating) -> None:
        self.adopt(self.setup.reseated(seating))

    def fitted(self, setup: Setup) -> Setup:
        """To the unit and the buttons that are here. One that is away is waited for."""
        if taken := setup.next_button:  # from a seat, or from one that a stored game brings back
            waiting = setup.waiting and setup.waiting.without_button(taken)
            setup = replace(setup, seating=setup.seating.without_button(taken), waiting=waiting)
        seating = setup.seating.on_buttons(self.buttons.is_here)
        if self.status.state == "ready":
            seating = seating.on_unit(self.status.paddles)
        return replace(setup, seating=seating)

    def load(self, game_id: int) -> tuple[Match, Seating]:
        """A stored game, and who sat at it."""
        stored = self.store.games.load(game_id)
        if stored.opening.demo:
            raise no_such_game(game_id)
        if (rules := self.kinds.get(stored.opening.kind)) is None:
            raise Fault(
                f"The game {stored.opening.kind!r} is not installed. Its games stay in the "
                "history, and can go on once it is back."
            )
        match = Match(self.store.games, game_id, rules, stored.opening, stored.entries)
        return match, Seating(Seat(**seat) for seat in stored.seats)

    def require_paddle(self, paddle: int | None) -> None:
        if paddle and paddle > self.status.paddles:
            raise BadInput(f"There is no paddle {paddle}: the unit has {self.status.paddles}.")

    def check_paddle(self, paddle: int | None) -> None:
        """Light one paddle's lamp, with play paused; None ends the check."""
        self.require_paddle(paddle)
        was_checking = self.check.paddle is not None
        self.check.ask_for(paddle, self.setup.settings.timing)
        if was_checking == (paddle is not None):
            self.revision += 1
        else:
            self._interrupt("The paddle check began")

    def show_menu(self, shown: bool) -> None:
        """It pauses a game, and has the paddles, until it is closed."""
        if shown == self.menu.open:
            return
        self.menu = replace(self.menu, open=True) if shown else Menu()
        # One press is the chord's own, if its paddle came before NEXT.
        self._interrupt("The menu was opened", spared=1)

    # What there is to tell

    def tell(self, kind: NoticeKind, text: str) -> None:
        self.revision += 1
        self.notice = Notice(self.revision, kind, text, brief=kind == "refusal")
        self.interrupted |= kind == "void"

    def look_after_the_store(self) -> None:
        if self.presses.in_contest:
            return
        if words := self.upkeep.to_tell(self.notice is not None, self.clock()):
            self.tell("trouble", words)

    def ignore(self, text: str) -> None:
        """Say that a press did nothing. The latest move is still news."""
        self.revision += 1
        self.notice = Notice(self.revision, "void", text, brief=True)

    def tell_news(self, text: str) -> None:
        """Apart from the notice, so that neither hides the other."""
        self.revision += 1
        self.news = Remark(self.revision, text)

    def sound(self, tune: tuple[Tone, ...]) -> None:
        if self.setup.settings.sound:
            self.unsent_tune = tune

    def watch(self, viewers: Set[Viewer]) -> None:
        self.watching = viewers
        self.revision += 1

    def see_pages(self, in_sight: Mapping[str, bool | None]) -> None:
        before = self.waiting_for
        self.pages.note(in_sight)
        if gone := sorted(self.waiting_for - before - set(self.presses.pressed)):
            self._interrupt(f"{self.setup.seating[gone[0]].name} could not see the game")
        elif self.waiting_for != before:
            self._rewire()

    def see_emulated_lamps(self, lit: frozenset[int]) -> None:
        self.revision += 1
        self.emulated_lamps = lit

    def invite(self, lan: Lan) -> None:
        self.revision += lan != self.lan
        self.lan = lan

    def _save(self, setup: Setup, match: Match | None, is_new: bool = False) -> None:
        documents = self.store.documents
        setup.save(documents)
        if match and (match.type.dealt or setup.lent):
            holders = Holders() if is_new else Holders.load(documents, match.id)
            holders.note(setup)
            holders.save(documents, match.id)

    def _reopen(self) -> None:
        """Go on with the game that was being played when the table last stopped."""
        try:
            match = None if self.setup.game_id is None else self.load(self.setup.game_id)[0]
        except Missing:  # a demo
            self._open(self.setup.between_games(), None)
        except Fault as fault:
            self._open(self.setup.between_games(), None)
            self.store.database.untold.append(str(fault))
        else:
            self._open(self.setup, match)
            self.interrupted = match is not None
            # A contest's opening is not stored, so there is no knowing whether one was cut short.
            if match and match.awaits_presses and not self.notice:
                self.tell("void", "The table restarted, so any press it had not answered is void.")
            self.show_menu(match is not None and match.over)  # last night's: on to the next

    def _open(self, setup: Setup, match: Match | None) -> None:
        self.setup, self.match, self.notice = setup, match, None
        self.interrupted, self.menu = False, Menu()
        self.unsent_events += events.on_opening(match)
        self._restart()

    def _interrupt(self, cause: str, spared: int = 0) -> None:
        in_contest = len(self.presses.pressed) > spared
        self._restart()
        if in_contest:
            self.tell("void", f"{cause}, so that contest is void. Play it again.")

    def _restart(self) -> None:
        self._rewire()
        self.presses.start_afresh()
        self.bots.seat(self.running, self.setup.seating, self.clock())
        self.void()

    def _rewire(self, at: Instant | None = None) -> None:
        if match := self.running:
            # Whoever has pressed may look away, and their contest goes on.
            wiring = for_a_game(self.setup, match, self.waiting_for - set(self.presses.pressed))
        elif self.check.paddle is None:
            wiring = for_the_menus(self.setup, self.menu)
        else:
            wiring = Wiring(timing=self.setup.settings.timing)
        self.presses.wire(wiring, at.time_us if at else self.clock())
        self.revision += 1


def _who_presses(seating: Seating) -> list[object]:
    return [(seat.bot, seat.contact) for seat in seating]
