"""Lamps and a buzzer on the header."""

import threading
from collections.abc import Sequence
from queue import Empty, SimpleQueue

from gpiozero import LED, TonalBuzzer

from slaptable.inputs.events import Tone
from slaptable.inputs.header.chip import Factory
from slaptable.inputs.header.pins import Pins


class Outputs:
    def __init__(self, pins: Pins, factory: Factory) -> None:
        self._lamps = [LED(gpio, pin_factory=factory) for gpio in pins.lamps]
        self._buzzer = _Buzzer(pins.buzzer, factory) if pins.buzzer else None
        self._lock = threading.Lock()

    def light(self, paddles: frozenset[int]) -> None:
        with self._lock:
            for paddle, lamp in enumerate(self._lamps, start=1):
                lamp.value = paddle in paddles

    def play(self, tune: Sequence[Tone]) -> None:
        if self._buzzer:
            self._buzzer.play(tune)

    def close(self) -> None:
        with self._lock:
            for lamp in self._lamps:
                lamp.off()
                lamp.close()
            self._lamps = []
        if self._buzzer:
            self._buzzer.close()


class _Buzzer:
    def __init__(self, gpio: int, factory: Factory) -> None:
        # 110 to 7,040 Hz. The default range ends at 880 Hz, below where a piezo is loud.
        self._piezo = TonalBuzzer(gpio, mid_tone="A5", octaves=3, pin_factory=factory)
        self._tunes: SimpleQueue[list[Tone] | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="buzzer", daemon=True)
        self._thread.start()

    def play(self, tune: Sequence[Tone]) -> None:
        self._tunes.put(list(tune))

    def close(self) -> None:
        self._tunes.put(None)
        self._thread.join()

    def _run(self) -> None:
        tune: list[Tone] | None = []
        while tune is not None:
            self._sound(tune[0].pitch_hz if tune else 0)
            remaining = tune[1:]
            try:
                tune = self._tunes.get(timeout=tune[0].duration_ms / 1000 if tune else None)
            except Empty:
                tune = remaining
        self._sound(0)
        self._piezo.close()

    def _sound(self, pitch_hz: int) -> None:
        if not pitch_hz:
            self._piezo.stop()
            self._piezo.pwm_device.off()  # lgpio stops a wave wherever it is, which may be high
            return
        lowest, highest = self._piezo.min_tone, self._piezo.max_tone
        # A Tone, as gpiozero would read a bare number under 128 as a MIDI note.
        self._piezo.play(lowest.from_frequency(min(max(pitch_hz, lowest), highest)))
