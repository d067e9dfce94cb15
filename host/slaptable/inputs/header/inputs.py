"""Switches on the header, turned into the events of a unit.

The kernel stamps each edge, and lgpio's thread passes it on a little later: in order for one pin,
in any order between pins. So each reading goes only as far as every pin is certain. A pin whose
level differs from its last edge has another on the way, and holds the others back. A press that
still comes after its time was judged, or never comes, is a `Lost`: no verdict is guessed.
"""

import threading
from collections import deque
from collections.abc import Iterator

from gpiozero import InputDevice

from slaptable.inputs.debounce import Contact, RawEdge
from slaptable.inputs.events import NEXT, Bounce, Edge, Held, Horizon, Lost, Shutdown, UnitEvent
from slaptable.inputs.header.chip import Factory
from slaptable.inputs.header.pins import Pins

SHUTDOWN_HOLD_US = 3_000_000
# The kernel stamps an edge in its interrupt, which waits while any driver has interrupts off. That
# is usually tens of µs. Linux promises no limit, so this allows a hundred times as much.
UNCERTAINTY_US = 2_000
_PATIENCE_US = 250_000  # How long to wait for an edge that a pin's level promises.
_SHUTDOWN = -1  # the shutdown button, numbered like a paddle


class Inputs:
    def __init__(self, pins: Pins, factory: Factory) -> None:
        self.stirred = threading.Event()  # set by any edge
        self._factory = factory
        gpios = {**dict(enumerate(pins.paddles, 1)), NEXT: pins.next, _SHUTDOWN: pins.shutdown}
        self._switches = [
            _Switch(number, InputDevice(gpio, pull_up=True, pin_factory=factory), self.stirred)
            for number, gpio in gpios.items()
            if gpio
        ]
        self._read_us = 0
        self._shutdown_due_us: int | None = None

    def now_us(self) -> int:
        """The time now, on the clock with which the kernel stamps edges."""
        return _microseconds(self._factory.ticks())

    @property
    def busy(self) -> bool:
        """Whether something will be decided soon, even if no further edge comes."""
        return any(switch.busy for switch in self._switches)

    def begin(self) -> list[UnitEvent]:
        """Take every switch as it is now. A button found down is not a press."""
        self._read_us = max(self._read_us, self.now_us())
        self._shutdown_due_us = None
        for switch in self._switches:
            switch.begin(self._read_us)
        held = {switch.number for switch in self._switches if switch.closed} - {_SHUTDOWN}
        return [self._horizon(), *([Held(frozenset(held))] if held else [])]

    def read(self, until_us: int) -> list[UnitEvent]:
        """Returns what happened before `until_us`, as far as that is certain."""
        for switch in self._switches:
            switch.collect(until_us, self._read_us)
        if any(switch.missed_a_press and switch.number > NEXT for switch in self._switches):
            return [Lost("overflow"), *self.begin()]
        certain_us = min([until_us, *(switch.certain_us for switch in self._switches)])
        self._read_us = max(self._read_us, certain_us)
        edges = [edge for switch in self._switches for edge in switch.debounce(self._read_us)]
        edges.sort(key=lambda edge: edge.time_us)
        return [*self._events(edges), self._horizon()]

    def close(self) -> None:
        for switch in self._switches:
            switch.close()

    def _events(self, edges: list[RawEdge]) -> Iterator[UnitEvent]:
        for edge in edges:
            if edge.paddle == _SHUTDOWN:
                self._shutdown_due_us = edge.time_us + SHUTDOWN_HOLD_US if edge.down else None
                continue
            if not edge.down:
                yield Bounce(edge.paddle, edge.span_us)
            yield Edge(edge.paddle, edge.down, edge.time_us, UNCERTAINTY_US * edge.down)
        if self._shutdown_due_us is not None and self._read_us >= self._shutdown_due_us:
            self._shutdown_due_us = None
            yield Shutdown()

    def _horizon(self) -> Horizon:
        contacts = (switch.contact for switch in self._switches)
        undecided = (contact.first_us for contact in contacts if contact.state == "touched")
        time_us = min([self._read_us, *undecided])
        return Horizon(time_us, time_us)  # the kernel stamps by the table's own monotonic clock


class _Switch:
    def __init__(self, number: int, device: InputDevice, stirred: threading.Event) -> None:
        self.number = number
        self._device = device
        self._stirred = stirred
        self._arriving: deque[tuple[float, int]] = deque()  # shared with lgpio's thread
        self._changes: deque[tuple[int, bool]] = deque()
        device.pin.bounce = None  # Otherwise lgpio reports a press's last edge, not its first.
        device.pin.edges = "both"
        device.pin.when_changed = self._arrive  # gpiozero keeps only a weak reference.
        self.begin(0)

    @property
    def busy(self) -> bool:
        return bool(self._changes) or (self.contact.due_us, self._doubted_us) != (None, None)

    def begin(self, time_us: int) -> None:
        self._arriving.clear()
        self._changes.clear()
        self.closed = not self._device.pin.state
        self.contact = Contact(self.number, self.closed)
        self.certain_us = time_us
        self.missed_a_press = False
        self._doubted_us: int | None = None

    def collect(self, until_us: int, read_us: int) -> None:
        really_closed = not self._device.pin.state
        while self._arriving:
            ticks, level = self._arriving.popleft()
            if level and not self.closed:  # The press was over before the kernel looked.
                self._note(_microseconds(ticks), True, read_us)
            self._note(_microseconds(ticks), not level, read_us)
        if really_closed == self.closed:
            self.certain_us, self._doubted_us = max(self.certain_us, until_us), None
        elif self._doubted_us is None:
            self._doubted_us = until_us
        elif until_us - self._doubted_us >= _PATIENCE_US:
            self.missed_a_press |= really_closed and self.contact.state == "up"
            self._note(self.certain_us, really_closed, read_us)

    def debounce(self, until_us: int) -> Iterator[RawEdge]:
        while self._changes and self._changes[0][0] <= until_us:
            time_us, closed = self._changes.popleft()
            yield from self._expire(time_us)
            self.contact.change(closed, time_us)
        yield from self._expire(until_us)

    def close(self) -> None:
        self._device.pin.when_changed = None
        self._device.close()

    def _arrive(self, ticks: float, level: int) -> None:
        # An exception here would end lgpio's thread for good, so nothing here can raise one.
        self._arriving.append((ticks, level))
        self._stirred.set()

    def _note(self, time_us: int, closed: bool, read_us: int) -> None:
        self.missed_a_press |= closed and time_us < read_us and self.contact.state == "up"
        self._changes.append((max(time_us, read_us), closed))
        self.closed, self._doubted_us = closed, None
        self.certain_us = max(self.certain_us, time_us)

    def _expire(self, time_us: int) -> Iterator[RawEdge]:
        due_us = self.contact.due_us
        if due_us is not None and due_us <= time_us and (edge := self.contact.expire(due_us)):
            yield edge


def _microseconds(ticks: float) -> int:
    return round(ticks * 1e6)  # lgpio's and the mock pins' ticks are both monotonic seconds
