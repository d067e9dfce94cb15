"""Reads buttons from Linux's input layer, with the kernel's stamps, and lights Buzz! lamps."""

import errno
import os
import select
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from slaptable.clock import now_us
from slaptable.inputs.usb_buttons import evdev
from slaptable.inputs.usb_buttons.buttons import HANDSETS, lamp_of
from slaptable.inputs.usb_buttons.devices import (
    ButtonEvent,
    Change,
    Closed,
    Device,
    Found,
    Opened,
    Reading,
    Wishes,
)
from slaptable.inputs.usb_buttons.evdev import EventFile
from slaptable.inputs.usb_buttons.sysfs import Entry, Inputs

UNREADABLE = "No permission to read it. Run `sudo usermod -aG input $USER`, and log in again."
UNLIT = "It plays, but its lamps stay dark. On a Pi, `sudo slaptable service install` lights them."
TAKEN_BY_ANOTHER = "Another program has taken it, so no press arrives. Close that program."

_SCAN_US = 500_000
_HEARTBEAT_S = 0.05
_IN_FLIGHT_US = 2_000  # an event that has its stamp may not have reached the file yet


@dataclass
class _Plugged:
    entry: Entry
    file: EventFile | None = None
    down: set[int] = field(default_factory=set)  # as the table was told
    codes_down: set[int] = field(default_factory=set)  # of every key, learned or not
    grabbed: bool = False
    lit: frozenset[int] | None = None
    problem: str | None = None


class KernelButtons:
    """`poll` does the work, and `start` gives it a thread. Any thread may wish and hurry."""

    def __init__(
        self, root: Path = Path("/"), open_file: Callable[[Path], EventFile] = EventFile
    ) -> None:
        self._inputs, self._open_file = Inputs(root), open_file
        self._plugged: dict[str, _Plugged] = {}
        self._told: tuple[Device, ...] = ()
        self._scan_us = 0
        self._wishes = self._granted = Wishes()
        self._bell: int | None = None
        self._thread: threading.Thread | None = None
        self._stopping = False

    def start(self, listener: Callable[[Sequence[ButtonEvent]], None]) -> None:
        self._bell = os.eventfd(0, os.EFD_NONBLOCK | os.EFD_CLOEXEC)
        self._thread = threading.Thread(
            target=self._run, args=(listener, self._bell), name="buttons", daemon=True
        )
        self._thread.start()

    def stop(self) -> None:
        """After the table's thread, which may ring until then."""
        self._stopping = True
        self.hurry()
        if self._thread and self._bell is not None:
            self._thread.join()
            os.close(self._bell)
        self._wishes, self._bell = Wishes(), None
        for plugged in self._plugged.values():
            self._light(plugged, self._wishes)
            self._close(plugged)

    def wish(self, wishes: Wishes) -> None:
        self._wishes = wishes
        self.hurry()

    def hurry(self) -> None:
        if self._bell is not None:
            os.eventfd_write(self._bell, 1)

    def poll(self, now_us: int) -> list[ButtonEvent]:
        wishes, events = self._wishes, list[ButtonEvent]()
        for plugged in self._plugged.values():
            events += self._read(plugged, wishes, now_us)
        if now_us >= self._scan_us or wishes != self._granted:
            self._granted = wishes
            events += self._arrange(wishes, now_us)
        for plugged in self._plugged.values():
            events += self._take_or_give_back(plugged, wishes, now_us)
        return events

    def _run(self, listener: Callable[[Sequence[ButtonEvent]], None], bell: int) -> None:
        while not self._stopping:
            if events := self.poll(now_us()):
                listener(events)
            files = [plugged.file.fileno() for plugged in self._plugged.values() if plugged.file]
            ready = select.select([bell, *files], [], [], _HEARTBEAT_S if files else _SCAN_US / 1e6)
            if bell in ready[0]:
                os.eventfd_read(bell)
            if ready[0] and self._wishes == self._granted:  # so that the reading reaches past it
                select.select([], [], [], _IN_FLIGHT_US / 1e6)

    def _read(self, plugged: _Plugged, wishes: Wishes, now_us: int) -> Iterator[ButtonEvent]:
        if plugged.file is None:
            return
        handle, changes = plugged.entry.device.handle, []
        try:
            events = evdev.parse(plugged.file.read())
            if any(event[1:3] == (evdev.EV_SYN, evdev.SYN_DROPPED) for event in events):
                yield self._begin(plugged, plugged.file, wishes, now_us)
                return
        except OSError:
            self._close(plugged)
            self._scan_us = 0
            yield Closed(handle)
            return
        for time_us, kind, code, value in events:
            number = plugged.entry.numbers.get(code)
            if kind != evdev.EV_KEY or value == evdev.REPEAT:
                continue
            (plugged.codes_down.add if value else plugged.codes_down.discard)(code)
            if number is None:
                continue
            if number in plugged.down or _is_wanted(plugged.entry.device, number, wishes):
                (plugged.down.add if value else plugged.down.discard)(number)
                changes.append(Change(number, bool(value), time_us))
        yield Reading(handle, tuple(changes), now_us - _IN_FLIGHT_US)

    def _take_or_give_back(
        self, plugged: _Plugged, wishes: Wishes, now_us: int
    ) -> Iterator[ButtonEvent]:
        """It is taken only while no key is down, or the desktop would never see that key rise."""
        if plugged.entry.device.handle not in wishes.taken:
            self._grab(plugged, False)
        elif not (plugged.grabbed or plugged.codes_down):
            self._grab(plugged, True)
            yield from self._read(plugged, wishes, now_us)  # for a key that came just before
            if plugged.codes_down:
                self._grab(plugged, False)

    def _grab(self, plugged: _Plugged, grabbed: bool) -> None:
        if plugged.problem == TAKEN_BY_ANOTHER:
            plugged.problem = None
        if plugged.file and plugged.grabbed != grabbed:
            try:
                plugged.file.grab(grabbed)
                plugged.grabbed = grabbed
            except OSError as error:  # if it is unplugged, the next reading says so
                plugged.problem = TAKEN_BY_ANOTHER if error.errno == errno.EBUSY else None

    def _arrange(self, wishes: Wishes, now_us: int) -> Iterator[ButtonEvent]:
        """What fails is tried again at each scan: udev grants its leave a moment after plugging."""
        if now_us >= self._scan_us:
            self._scan_us = now_us + _SCAN_US
            before = self._plugged
            self._plugged = {
                entry.device.handle: before.pop(entry.device.handle, _Plugged(entry))
                for entry in self._inputs.scan()
            }
            for gone in before.values():
                self._close(gone)
        changed = [self._open_or_close(each, wishes, now_us) for each in self._plugged.values()]
        for plugged in self._plugged.values():
            self._light(plugged, wishes)
        devices = tuple(replace(p.entry.device, problem=p.problem) for p in self._plugged.values())
        if devices != self._told:
            self._told = devices
            yield Found(devices)
        yield from filter(None, changed)

    def _open_or_close(self, plugged: _Plugged, wishes: Wishes, now_us: int) -> ButtonEvent | None:
        device = plugged.entry.device
        serves = device.handle in wishes.keys or device.handle in wishes.taken
        wanted = device.kind != "keyboard" or wishes.learning or serves
        if plugged.file and not wanted:
            self._close(plugged)
            return Closed(device.handle)
        if wanted and not plugged.file:
            try:
                plugged.file, plugged.problem = self._open_file(plugged.entry.node), None
                return self._begin(plugged, plugged.file, wishes, now_us)
            except OSError as error:
                self._close(plugged)
                plugged.problem = UNREADABLE if isinstance(error, PermissionError) else None
        return None

    def _begin(self, plugged: _Plugged, file: EventFile, wishes: Wishes, now_us: int) -> Opened:
        device, numbers = plugged.entry.device, plugged.entry.numbers
        plugged.codes_down = file.held()
        held = (numbers[code] for code in plugged.codes_down if code in numbers)
        plugged.down = {number for number in held if _is_wanted(device, number, wishes)}
        return Opened(device.handle, frozenset(plugged.down), now_us - _IN_FLIGHT_US)

    def _light(self, plugged: _Plugged, wishes: Wishes) -> None:
        device = plugged.entry.device
        lit = frozenset(map(lamp_of, wishes.lamps.get(device.handle, ())))
        if device.kind != "buzz" or not plugged.file or lit == plugged.lit:
            return
        plugged.lit = None
        with suppress(OSError):  # unplugged just now
            try:
                for lamp, file in (lamps := plugged.entry.lamps()).items():
                    file.write_text("1" if lamp in lit else "0")
                plugged.lit, plugged.problem = lit if len(lamps) == HANDSETS else None, None
            except PermissionError:
                plugged.problem = UNLIT

    def _close(self, plugged: _Plugged) -> None:
        if plugged.file:
            plugged.file.close()
        plugged.file, plugged.grabbed = None, False


def _is_wanted(device: Device, number: int, wishes: Wishes) -> bool:
    """A keyboard's other keys go no further than this."""
    is_learned = number in wishes.keys.get(device.handle, ())
    return device.kind != "keyboard" or wishes.learning or is_learned
