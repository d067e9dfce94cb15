"""The table's one loop: input, rules, store, publish. It has no thread or clock of its own.

Nothing else reports a change. The loop runs all that could make one inside `_change`, which then
lights the lamps, works out the menu's page and what each gesture means, and has the views built.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from typing import Any

from slaptable.errors import Unrecognised
from slaptable.inputs.events import UNIT, Lost, Signals, Status, UnitEvent
from slaptable.inputs.occurrences import Instant, Occurrence, Press, Signalled, Spare, Void
from slaptable.inputs.usb_buttons.devices import ButtonEvent, ButtonSignals, Reading, Wishes
from slaptable.table import gestures
from slaptable.table.actions import button_actions, seat_actions
from slaptable.table.hardware import tunes
from slaptable.table.lamps import lit_lamps
from slaptable.table.menus import steps as menus
from slaptable.table.outbox import Outbox
from slaptable.table.play import events
from slaptable.table.seating.setup import Setup
from slaptable.table.seating.viewer import Viewer
from slaptable.table.table import Table
from slaptable.table.timeouts import timeouts
from slaptable.table.views.build import SwitchViews, Views
from slaptable.table.views.types import View
from slaptable_engine.game import Act
from slaptable_engine.referee import Verdict

_AT_ONCE_US = 100_000  # A change that follows a press this quickly dates from the press.
_LOSSES = {
    "unplugged": "{} was unplugged",
    "reset": "{} restarted",
    "overflow": "{} heard more than it could report",
    "taken": "Another program took the unit's port",
    "late": "A press was held up until the turn had changed",
    "held up": "The table was held up",
}

Job = Callable[[Table], object]


@dataclass(frozen=True)
class Look:
    """A job that only reads the table."""

    job: Job


@dataclass(frozen=True)
class Heard:
    events: Sequence[UnitEvent]
    source: str = UNIT


@dataclass(frozen=True)
class ButtonsHeard:
    events: Sequence[ButtonEvent]


Input = Job | Look | Heard | ButtonsHeard


@dataclass(frozen=True)
class Output:
    views: Mapping[Viewer, View | Unrecognised]  # Empty if nothing has changed.
    outbox: Outbox
    setup: Setup | None  # None unless it has changed.
    wake_us: int | None  # When to run again, if no input comes first.
    asks_for_unit: bool  # True while an open screen asks which board is the unit.
    off_the_unit: bool  # True if a screen, phone or USB button changed the game or its seats.


class Loop:
    def __init__(self, table: Table, unit: Signals, buttons: ButtonSignals | None = None) -> None:
        self.table = table
        self._unit, self._buttons = unit, buttons
        self._wishes = Wishes()
        self._setup = table.setup
        self._shown_switches: SwitchViews | None = None
        self._has_changed = False
        self._note_change()
        table.meanings.take_as_read()

    def run_once(self, inputs: Iterable[Input], now_us: int) -> Output:
        """`inputs` are all that arrived by `now_us`, so the clock closes no contest too soon."""
        table, off_the_unit, wake_us = self.table, False, None
        for each in inputs:
            with self._surviving():
                before = self._standing
                self._take(each, now_us)
                off_the_unit |= not isinstance(each, Heard) and self._standing != before
        with self._surviving():
            wake_us = self._play_what_is_due(now_us)
        views: Mapping[Viewer, View | Unrecognised] = {}
        with self._surviving():
            self._look_after_the_store()
            self._signal(now_us)
            views = self._new_views(now_us)
        outbox, table.outbox = table.outbox, Outbox()
        setup, self._setup = None if table.setup is self._setup else table.setup, table.setup
        asks_for_unit = table.misses_the_unit and table.is_attended
        return Output(views, outbox, setup, wake_us, asks_for_unit, off_the_unit)

    # Noticing change

    @contextmanager
    def _change(self, pressed_us: int | None = None) -> Iterator[None]:
        """`pressed_us` is the stamp of the press that causes it, if a press does."""
        try:
            yield
        finally:
            self._note_change(pressed_us)

    def _note_change(self, pressed_us: int | None = None) -> None:
        """What a press changes dates from its stamp, so a slow disk alters no later gesture."""
        self._has_changed, since_us = True, self.table.clock()
        if pressed_us is not None and since_us - pressed_us <= _AT_ONCE_US:
            since_us = pressed_us
        with self._surviving():
            self._light()  # This comes first, since players wait for the light.
            menus.redraw(self.table)
            gestures.note_meanings(self.table, since_us)
            self.table.visitors.note_absences(self.table.hands, self.table.clock())

    def _new_views(self, now_us: int) -> Mapping[Viewer, View | Unrecognised]:
        """The switches' state changes with time alone, so it is compared with the last shown."""
        table, switches = self.table, SwitchViews.of(self.table, now_us)
        if not self._has_changed and switches == self._shown_switches:
            return {}
        self._has_changed, self._shown_switches = False, switches
        return Views(table, switches).of_all(table.visitors.watching)

    # Input

    @property
    def _standing(self) -> object:
        match = self.table.match
        return len(self.table.setup.seating), match and (match.id, match.version)

    def _take(self, given: Input, now_us: int) -> None:
        if isinstance(given, Heard):
            self._hear(given, now_us)
        elif isinstance(given, ButtonsHeard):
            for event in given.events:
                self._hear_button(event, now_us)
        elif isinstance(given, Look):
            given.job(self.table)
        else:
            with self._change():
                given(self.table)

    def _hear(self, heard: Heard, now_us: int) -> None:
        table = self.table
        for event in heard.events:
            if isinstance(event, Lost):
                self._settle(now_us)
            if void := table.presses.hear(heard.source, event, now_us):
                with self._change():
                    self._void(void)
            if heard.source == UNIT:
                table.unit.check.hear(event, now_us)
            if isinstance(event, Status):
                with self._change():
                    table.unit.hear(event)
                    seat_actions.hand_out_paddles(table)

    def _hear_button(self, event: ButtonEvent, now_us: int) -> None:
        def hear() -> None:
            for source, unit_events in button_actions.hear(self.table, event):
                self._hear(Heard(unit_events, source), now_us)

        if isinstance(event, Reading) and not self.table.buttons.learning:
            hear()  # A reading holds only edges and a horizon, as a unit's heartbeat does.
            return
        with self._change():
            hear()
            seat_actions.hand_out_paddles(self.table)

    # What falls due

    def _play_what_is_due(self, now_us: int) -> int | None:
        """Returns when something next falls due."""
        table, agenda = self.table, self.table.bots.agenda
        # Bots take one step a round, so that a table of quick bots still hears its people.
        if due := agenda.pop(now_us, self._may_act):
            if due.act:
                self._move_by_itself(due.act)
            if due.press:
                self._press_for(due.press, due.time_us)
        if not due or (agenda.next_us(self._may_act) or now_us + 1) > now_us:
            self._settle(now_us)
        if match := table.running:
            table.bots.watch(match, table.presses.pressed, table.clock())
        for time_us, give_up in timeouts(table):
            if now_us >= time_us:
                with self._change():
                    give_up()
        times = [time_us for time_us, _ in timeouts(table)]
        others = (table.bots.retry_us, agenda.next_us(self._may_act), table.presses.wake_us(now_us))
        return min([*times, *(time_us for time_us in others if time_us is not None)], default=None)

    def _move_by_itself(self, act: Act[Any]) -> None:
        """A run of instant moves is shown as one change, so pages draw, sound and speak once."""
        table, had_changed = self.table, self._has_changed
        with self._change():
            table.attempt(act)
        next_us = table.bots.agenda.next_us(self._may_act)
        if table.bots.are_instant and next_us is not None and next_us <= table.clock():
            self._has_changed = had_changed

    def _settle(self, now_us: int) -> None:
        while settled := self.table.presses.settle(now_us):
            for occurrence in settled.occurrences:
                self._follow(occurrence, settled.at)

    def _follow(self, occurrence: Occurrence, at: Instant) -> None:
        table, match = self.table, self.table.running
        match occurrence:
            case Press(seat) if match:
                table.outbox.events.append(events.press(match, table.setup.seating, seat))
            case Verdict() if match:
                with self._change(at.time_us):
                    table.bots.agenda.drop_presses()
                    table.attempt(occurrence, at)
            case Signalled():
                with self._change(occurrence.ended_us):
                    gestures.follow(table, occurrence, at)
            case Spare():
                with self._change(), table.telling_of_refusals():
                    menus.sit(table, occurrence)
            case Void():
                with self._change():
                    self._void(occurrence)

    def _void(self, void: Void) -> None:
        table = self.table
        if table.running and table.running.awaits_presses:
            table.void()
            table.notices.tell("void", _void_words(table, void))
            table.sound(tunes.VOID)
        elif void.reason == "held up":
            table.notices.tell_of_ignored_press(_void_words(table, void))

    def _may_act(self, act: Act[Any]) -> bool:
        return self.table.must_wait(act) is None

    def _press_for(self, seat: int, time_us: int) -> None:
        player = self.table.setup.seating[seat]
        if player.bot and player.paddle and self.table.unit.simulated:
            self.table.outbox.switches.append(player.paddle)
        else:
            self.table.presses.tap(seat, time_us, 0, self.table.clock())

    def _look_after_the_store(self) -> None:
        table = self.table
        if table.presses.in_contest:
            return
        has_a_notice, is_idle = table.notices.notice is not None, not self._has_changed
        if words := table.computer.upkeep.to_tell(has_a_notice, is_idle, table.clock()):
            with self._change():
                table.notices.tell("trouble", words)

    # Output

    def _light(self) -> None:
        table, lamps = self.table, lit_lamps(self.table)
        if lamps[UNIT] != table.unit.lamps:
            table.unit.lamps = lamps[UNIT]
            self._unit.light(lamps[UNIT])
        if self._buttons and (wishes := table.buttons.wishes(table.setup, lamps)) != self._wishes:
            self._wishes = wishes
            self._buttons.wish(wishes)

    def _signal(self, now_us: int) -> None:
        table, behind = self.table, set(self.table.presses.to_hurry(now_us))
        if table.outbox.tune:
            self._unit.play(table.outbox.tune)
        if UNIT in behind:
            self._unit.hurry()
        if self._buttons and behind - {UNIT}:
            self._buttons.hurry()

    def _surviving(self) -> AbstractContextManager[None]:
        return self.table.surviving("The table hit a bug, and is carrying on.")


def _void_words(table: Table, void: Void) -> str:
    is_usb = void.source in table.buttons.present
    loss = _LOSSES[void.reason].format(table.buttons.title(void.source) if is_usb else "The unit")
    if void.in_contest:
        return f"{loss}, so that contest is void. Play it again."
    return f"{loss}, so any press just now is void."
