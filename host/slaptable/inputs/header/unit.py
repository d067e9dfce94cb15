"""The Pi's header as a unit of its own, or as extras beside the serial unit."""

import logging
import threading
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from slaptable.errors import Fault
from slaptable.inputs.events import (
    NEXT,
    Edge,
    Health,
    Horizon,
    Listener,
    Lost,
    Shutdown,
    Status,
    Tone,
    Unit,
    UnitEvent,
)
from slaptable.inputs.header import HEADER_OFF
from slaptable.inputs.header.chip import Factory, open_header
from slaptable.inputs.header.pins import Pins, read_pins

_SORTING_S = 0.005  # lgpio's thread has this long to hand over what the kernel has stamped.
_IDLE_S = 0.07  # With the wait above, this gives over ten horizons a second.

log = logging.getLogger(__name__)


def with_header(unit: Unit, pins_file: Path, connect: Callable[[], Factory] = open_header) -> Unit:
    """`unit` with the header's extras, or the header alone if the paddles are wired to it."""
    pins = read_pins(pins_file)
    try:
        header = HeaderUnit(pins, connect())
    except Fault as fault:
        log.warning("%s %s", HEADER_OFF, fault)
        return _WithoutHeader(unit, str(fault))
    return header if pins.paddles else _BesideHeader(unit, header)


class HeaderUnit:
    def __init__(self, pins: Pins, factory: Factory) -> None:
        # These import gpiozero, which only a table with a pins file has to wait for.
        from slaptable.inputs.header.inputs import Inputs
        from slaptable.inputs.header.outputs import Outputs

        self._factory = factory
        try:
            self._inputs = Inputs(pins, factory)
            self._outputs = Outputs(pins, factory)
        except Exception as error:  # gpiozero's and lgpio's errors share no other base.
            factory.close()
            raise Fault(
                f"One cannot be used ({error}). Stop whatever holds it (a running table, or I2C, "
                "SPI or the serial port in raspi-config), or choose another in the pins file."
            ) from error
        self._stopping = threading.Event()
        self._thread: threading.Thread | None = None

    def start(self, listener: Listener) -> None:
        self._thread = threading.Thread(target=self._run, args=[listener], name="pins", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        if self._stopping.is_set():
            return
        self._stopping.set()
        self._inputs.stirred.set()
        if self._thread:
            self._thread.join()
        self._inputs.close()
        self._outputs.close()
        self._factory.close()

    def light(self, paddles: frozenset[int]) -> None:
        self._outputs.light(paddles)

    def play(self, tune: Sequence[Tone]) -> None:
        self._outputs.play(tune)

    def hurry(self) -> None:
        self._inputs.stirred.set()

    def health(self) -> Health:
        return Health()  # The header has no link that could have errors.

    def _run(self, listener: Listener) -> None:
        try:
            listener([Status("ready", "The paddles on the Pi are ready."), *self._inputs.begin()])
            while True:
                self._inputs.stirred.wait(0 if self._inputs.busy else _IDLE_S)
                self._inputs.stirred.clear()
                until_us = self._inputs.now_us()
                if self._stopping.wait(_SORTING_S):
                    return
                listener(self._inputs.read(until_us))
        except Exception as error:
            log.exception("The header pins failed")
            message = f"The Pi's pins stopped working ({error}). Restart the table."
            listener([Lost("unplugged"), Status("failed", message)])


class _Wrapper:
    """Passes everything on to the serial unit."""

    def __init__(self, unit: Unit) -> None:
        self._unit = unit

    def stop(self) -> None:
        self._unit.stop()

    def light(self, paddles: frozenset[int]) -> None:
        self._unit.light(paddles)

    def play(self, tune: Sequence[Tone]) -> None:
        self._unit.play(tune)

    def hurry(self) -> None:
        self._unit.hurry()

    def health(self) -> Health:
        return self._unit.health()


class _WithoutHeader(_Wrapper):
    def __init__(self, unit: Unit, why: str) -> None:
        super().__init__(unit)
        self._why = why

    def start(self, listener: Listener) -> None:
        self._unit.start(lambda events: listener([self._annotate(event) for event in events]))

    def _annotate(self, event: UnitEvent) -> UnitEvent:
        if isinstance(event, Status):
            return replace(event, message=f"{event.message} {HEADER_OFF} {self._why}")
        return event


class _BesideHeader(_Wrapper):
    """Lamps and tunes go to both. Of two NEXT buttons, the one pressed first counts."""

    def __init__(self, unit: Unit, header: HeaderUnit) -> None:
        super().__init__(unit)
        self._header = header
        self._lock = threading.Lock()  # Two threads share the listener.
        self._next_held_on: Unit | None = None
        self._horizon_us = 0

    def start(self, listener: Listener) -> None:
        def tell(sift: Callable[[UnitEvent], UnitEvent | None]) -> Listener:
            def sifted(events: Sequence[UnitEvent]) -> None:
                with self._lock:
                    if news := list(filter(None, map(sift, events))):
                        listener(news)

            return sifted

        self._unit.start(tell(self._from_unit))
        self._header.start(tell(self._from_header))

    def stop(self) -> None:
        self._header.stop()
        super().stop()

    def light(self, paddles: frozenset[int]) -> None:
        self._header.light(paddles)
        super().light(paddles)

    def play(self, tune: Sequence[Tone]) -> None:
        self._header.play(tune)
        super().play(tune)

    def _from_unit(self, event: UnitEvent) -> UnitEvent | None:
        match event:
            case Horizon(time_us):
                self._horizon_us = time_us
            case Lost():
                self._next_held_on = None
            case Edge(paddle, down) if paddle == NEXT and not self._moves_next(self._unit, down):
                return None
        return event

    def _from_header(self, event: UnitEvent) -> UnitEvent | None:
        if isinstance(event, Edge) and self._moves_next(self._header, event.down):
            return Edge(NEXT, event.down, self._horizon_us)  # Only the unit's clock is used.
        return event if isinstance(event, Shutdown) else None

    def _moves_next(self, source: Unit, down: bool) -> bool:
        if self._next_held_on not in (None, source):
            return False
        self._next_held_on = source if down else None
        return True
