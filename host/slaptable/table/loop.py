"""The table's one loop: input, rules, store, publish. It has no thread or clock of its own."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from slaptable.errors import Unrecognised
from slaptable.inputs.events import UNIT, Lost, Signals, Status, UnitEvent
from slaptable.inputs.outcomes import Instant, Outcome, Press, Signalled, Spare, Void
from slaptable.inputs.usb_buttons.devices import ButtonEvent, ButtonSignals, Found, Opened, Wishes
from slaptable.table import button_requests, events, gestures, host_requests, seat_requests, tunes
from slaptable.table.menus import steps as menus
from slaptable.table.setup import Setup
from slaptable.table.table import Table
from slaptable.table.view_types import View
from slaptable.table.viewer import Viewer
from slaptable.table.views import Views
from slaptable_engine.game import Act
from slaptable_engine.referee import Verdict

_LOSSES = {
    "unplugged": "{} was unplugged",
    "reset": "{} restarted",
    "overflow": "{} heard more than it could report",
    "taken": "Another program took the unit's port",
    "late": "A press was held up until the turn had changed",
    "held up": "The table was held up",
}


@dataclass(frozen=True)
class Heard:
    events: Sequence[UnitEvent]
    source: str = UNIT


@dataclass(frozen=True)
class ButtonsHeard:
    events: Sequence[ButtonEvent]


Request = Callable[[Table], object]
Input = Request | Heard | ButtonsHeard


@dataclass
class News:
    views: Mapping[Viewer, View | Unrecognised]  # empty if none has changed
    events: Sequence[events.Event]
    switches: Sequence[int]  # paddles that the demo's players tap on the simulated unit
    wake_us: int | None  # when to run again, if no input comes first
    switch_off: bool = False
    hotspot: bool | None = None  # to be switched on or off
    asks_for_unit: bool = False  # an open screen shows a question about which board it is
    off_the_unit: bool = False  # a screen, phone or USB button has changed the game or its seats
    setup: Setup | None = None  # if it has changed


class Loop:
    def __init__(self, table: Table, unit: Signals, buttons: ButtonSignals | None = None) -> None:
        self.table = table
        self._unit, self._buttons = unit, buttons
        self._wishes = Wishes()
        self._lamps: frozenset[int] | None = None
        self._switches: list[int] = []
        self._shown: object = None
        self._power = table.power
        self._setup = table.setup
        with self._step():
            self._note_changes()
        table.changes.take_as_read()

    def run_once(self, inputs: Iterable[Input], now_us: int) -> News:
        """`inputs` are all that arrived by `now_us`, so the clock closes no contest too soon."""
        news = News({}, [], [], None)
        for each in inputs:
            with self._step():
                if isinstance(each, Heard):
                    self._hear(each, now_us)
                    continue
                before = self._standing
                if isinstance(each, ButtonsHeard):
                    self._hear_buttons(each, now_us)
                else:
                    each(self.table)
                news.off_the_unit |= self._standing != before
        with self._step():
            news.wake_us = self._play_what_is_due(now_us)
        with self._step():
            self.table.look_after_the_store()
            self._publish(news, now_us)
        return news

    @property
    def _standing(self) -> object:
        match = self.table.match
        return len(self.table.setup.seating), match and (match.id, match.version)

    def _hear(self, heard: Heard, now_us: int) -> None:
        table = self.table
        for event in heard.events:
            if isinstance(event, Lost):
                self._settle(now_us)
            if void := table.presses.hear(heard.source, event, now_us):
                self._void(void)
            if heard.source == UNIT:
                table.check.hear(event, now_us)
            if isinstance(event, Status):
                # A unit that is away is expected back, with as many paddles.
                paddles = (event if event.state == "ready" else table.status).paddles
                table.status = replace(event, paddles=paddles)
                table.revision += 1
                seat_requests.hand_out_paddles(table)

    def _hear_buttons(self, heard: ButtonsHeard, now_us: int) -> None:
        for event in heard.events:
            for source, unit_events in button_requests.hear(self.table, event):
                self._hear(Heard(unit_events, source), now_us)
            if isinstance(event, Opened | Found):
                seat_requests.hand_out_paddles(self.table)

    def _play_what_is_due(self, now_us: int) -> int | None:
        table, agenda = self.table, self.table.bots.agenda
        menus.close_if_forgotten(table, now_us)
        button_requests.stop_asking_if_ignored(table, now_us)
        # One step a round, so that a table of quick bots still hears its people.
        if due := agenda.pop(now_us, self._may_act):
            if due.act:
                table.attempt(due.act)
            if due.press:
                self._press_for(due.press, due.time_us)
        if not due or (agenda.next_us(self._may_act) or now_us + 1) > now_us:
            self._settle(now_us)
        if match := table.running:
            table.bots.watch(match, table.presses.pressed, table.clock())
        host_requests.drop_if_abandoned(table, now_us)
        times = (
            *(table.bots.retry_us, agenda.next_us(self._may_act)),
            *(table.presses.wake_us(now_us), table.consent.until_us),
        )
        return min((time_us for time_us in times if time_us is not None), default=None)

    def _settle(self, now_us: int) -> None:
        while settled := self.table.presses.settle(now_us):
            for outcome in settled.outcomes:
                self._note_changes()
                self._follow(outcome, settled.at)

    def _follow(self, outcome: Outcome, at: Instant) -> None:
        table, match = self.table, self.table.running
        match outcome:
            case Press(seat) if match:
                table.unsent_events.append(events.press(match, seat))
            case Verdict() if match:
                table.bots.agenda.drop_presses()
                table.attempt(outcome, at)
                gestures.note_effects(table, at.time_us)
            case Signalled():
                gestures.follow(table, outcome, at)
            case Spare():
                with table.telling_of_refusals():
                    menus.sit(table, outcome)
            case Void():
                self._void(outcome)

    def _void(self, void: Void) -> None:
        table = self.table
        if table.running and table.running.awaits_presses:
            table.void()
            table.tell("void", _void_words(table, void))
            table.sound(tunes.VOID)
        elif void.reason == "held up":
            table.ignore(_void_words(table, void))

    def _note_changes(self) -> None:
        if self.table.changes.revision != self.table.revision:
            gestures.note_changes(self.table, self.table.clock())

    def _publish(self, news: News, now_us: int) -> None:
        table, presses = self.table, self.table.presses
        self._signal(now_us)
        shown = (
            *(table.revision, presses.state, presses.pressed, presses.stuck, presses.restless),
            table.check.view(now_us),
        )
        if shown != self._shown:
            self._shown = shown
            news.views = Views(table).of_all(table.watching)
        if table.setup is not self._setup:
            news.setup = self._setup = table.setup
        news.events, table.unsent_events, table.unsent_tune = table.unsent_events, [], None
        news.switches, self._switches = self._switches, []
        news.asks_for_unit = table.misses_the_unit and table.is_attended
        news.hotspot, table.unsent_hotspot = table.unsent_hotspot, None
        news.switch_off, self._power = table.power == "off" != self._power, table.power

    def _signal(self, now_us: int) -> None:
        """Lamps first: a unit takes one command at a time, and players wait for the light."""
        table = self.table
        lamps, behind = table.lamps, set(table.presses.to_hurry(now_us))
        if lamps[UNIT] != self._lamps:
            self._lamps = lamps[UNIT]
            self._unit.light(lamps[UNIT])
        if self._buttons and (wishes := table.buttons.wishes(table.setup, lamps)) != self._wishes:
            self._wishes = wishes
            self._buttons.wish(wishes)
        if table.unsent_tune:
            self._unit.play(table.unsent_tune)
        if UNIT in behind:
            self._unit.hurry()
        if self._buttons and behind - {UNIT}:
            self._buttons.hurry()

    def _may_act(self, act: Act[Any]) -> bool:
        return self.table.must_wait(act) is None

    def _press_for(self, seat: int, time_us: int) -> None:
        player = self.table.setup.seating[seat]
        if player.bot and player.paddle and self.table.simulated:
            self._switches.append(player.paddle)
        else:
            self.table.presses.tap(seat, time_us, 0, self.table.clock())

    @contextmanager
    def _step(self) -> Iterator[None]:
        with self.table.surviving("The table hit a bug, and is carrying on."):
            yield
            self._note_changes()


def _void_words(table: Table, void: Void) -> str:
    is_usb = void.source in table.buttons.present
    loss = _LOSSES[void.reason].format(table.buttons.title(void.source) if is_usb else "The unit")
    if void.in_contest:
        return f"{loss}, so that contest is void. Play it again."
    return f"{loss}, so any press just now is void."
