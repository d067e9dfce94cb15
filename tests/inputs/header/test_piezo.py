"""gpiozero's real lgpio pins, on a stand-in for lgpio whose PWM always stops at a crest."""

import sys
from importlib import import_module
from types import SimpleNamespace

import pytest
from gpiozero.pins.local import LocalPiFactory

from slaptable.inputs.events import Tone
from slaptable.inputs.header.outputs import Outputs
from slaptable.inputs.header.pins import Pins
from tests.support.units import wait_until

PI_4 = 0xC03111
IS_OUTPUT = 2


class Line:
    """The one GPIO. A piezo keeps its charge when its pin is let go."""

    def __init__(self):
        self.mode, self.is_high, self.pitch_hz, self.played_hz = 0, False, 0, set()

    def claim(self, mode):
        self.mode = mode

    def write(self, _handle, _gpio, level):
        self.is_high = bool(level)

    def pwm(self, _handle, _gpio, pitch_hz, duty):
        assert pitch_hz or self.pitch_hz, "lgpio refuses to stop a PWM that is not running"
        self.pitch_hz = pitch_hz
        if duty:
            self.is_high = True
            self.played_hz.add(round(pitch_hz))


@pytest.fixture
def line():
    return Line()


@pytest.fixture
def outputs(line, monkeypatch):
    lgpio = SimpleNamespace(
        **dict.fromkeys(("SET_PULL_NONE", "BOTH_EDGES", "RISING_EDGE", "FALLING_EDGE"), 0),
        gpiochip_open=lambda chip: chip,
        gpiochip_close=lambda _handle: None,
        gpio_claim_input=lambda *_: line.claim(0),
        gpio_claim_output=lambda *_: line.claim(IS_OUTPUT),
        gpio_get_mode=lambda *_: line.mode,
        gpio_write=line.write,
        tx_pwm=line.pwm,
    )
    monkeypatch.setitem(sys.modules, "lgpio", lgpio)
    monkeypatch.setattr(LocalPiFactory, "_get_revision", lambda _: PI_4)
    factory = import_module("gpiozero.pins.lgpio").LGPIOFactory(chip=0)
    del sys.modules["gpiozero.pins.lgpio"]
    outputs = Outputs(Pins(buzzer=12), factory)
    yield outputs
    outputs.close()
    factory.close()


@pytest.mark.parametrize("rest", [[], [Tone(0, 600_000)]])
def test_the_pin_is_low_after_a_tune_and_in_its_rests(line, outputs, rest):
    outputs.play([Tone(440, 1), *rest])
    wait_until(lambda: line.played_hz == {440} and not line.pitch_hz and not line.is_high)


def test_the_pin_is_left_low_when_the_table_stops_in_a_tune(line, outputs):
    outputs.play([Tone(440, 600_000)])
    wait_until(lambda: line.is_high)
    outputs.close()
    assert (line.pitch_hz, line.is_high) == (0, False)
