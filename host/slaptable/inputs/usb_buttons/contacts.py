"""Turns an open USB device's reports into a unit's events: debounced edges, and horizons."""

from collections.abc import Callable, Iterator

from slaptable.inputs.debounce import RELEASE_US, Contact
from slaptable.inputs.events import Edge, Held, Horizon, UnitEvent
from slaptable.inputs.usb_buttons.devices import Change, Device, Opened, Reading

# Says which paddle a button is as it goes down: its own number, NEXT, or None if it is unused.
Role = Callable[[int], int | None]


class Contacts:
    """Stamps are moved to the middle of the poll in which the press must have come."""

    def __init__(self, device: Device, opened: Opened, role: Role) -> None:
        self._device = device
        self._contacts = {number: Contact(number, closed=True) for number in opened.held}
        self._doubts_us: dict[int, int] = {}
        self._pressed_us: dict[int, int] = {}  # each button's latest press
        self._released_us: dict[int, int] = {}  # The release of that press, if it has come.
        self._paddles = {n: paddle for n in opened.held if (paddle := role(n)) is not None}
        self._now_us = self._horizon_us = opened.time_us - device.delay_us

    def opening(self) -> list[UnitEvent]:
        held = [Held(frozenset(self._paddles.values()))] if self._paddles else []
        return [self._horizon, *held]

    def read(self, reading: Reading, role: Role) -> list[UnitEvent]:
        events: list[UnitEvent] = []
        for change in reading.changes:
            events += self._reach(change.time_us - self._device.delay_us, role)
            events += self._confirm(change.number, role)
            self._change(change)
        events += self._reach(reading.until_us - self._device.delay_us, role)
        in_doubt = (each.first_us for each in self._contacts.values() if each.state == "touched")
        self._horizon_us = min([self._now_us, *in_doubt])
        return [*events, self._horizon]

    def is_held(self, number: int, for_us: int) -> bool | None:
        """Whether the button's latest press has lasted that long. None while it still may."""
        if number not in self._pressed_us:
            return False
        known_us = self._released_us.get(number, self._now_us)
        if known_us - RELEASE_US - self._pressed_us[number] >= for_us:
            return True
        return False if number in self._released_us else None

    @property
    def _horizon(self) -> Horizon:
        return Horizon(self._horizon_us, self._horizon_us, same_clock=True)

    def _confirm(self, number: int, role: Role) -> Iterator[Edge]:
        """Counts a reported press as real, even if its release has the same stamp."""
        contact = self._contacts.get(number)
        if contact and contact.state == "touched" and contact.due_us is not None:
            yield from self._reach(contact.due_us, role)

    def _change(self, change: Change) -> None:
        contact = self._contacts.setdefault(change.number, Contact(change.number, closed=False))
        if contact.state == "up":
            # A change stamped before the last horizon is moved up to it, and its doubt grows.
            moved_us = self._now_us - (change.time_us - self._device.delay_us)
            self._doubts_us[change.number] = change.doubt_us + moved_us
        contact.change(change.down, self._now_us)

    def _reach(self, time_us: int, role: Role) -> Iterator[Edge]:
        self._now_us = max(self._now_us, time_us)
        due = [(c.due_us, n) for n, c in self._contacts.items() if c.due_us is not None]
        for due_us, number in sorted(due):
            if due_us <= self._now_us and (raw := self._contacts[number].expire(due_us)):
                self._released_us.pop(number, None)
                (self._pressed_us if raw.down else self._released_us)[number] = raw.time_us
                yield from self._edge(number, raw.down, raw.time_us, role)

    def _edge(self, number: int, down: bool, time_us: int, role: Role) -> Iterator[Edge]:
        """Several buttons may be NEXT, which is down while any of them is."""
        paddle = role(number) if down else self._paddles.pop(number, None)
        if paddle is None:
            return
        if paddle not in self._paddles.values():
            doubt_us = self._doubts_us.get(number, 0)
            yield Edge(paddle, down, time_us, self._device.uncertainty_us + doubt_us)
        if down:
            self._paddles[number] = paddle
