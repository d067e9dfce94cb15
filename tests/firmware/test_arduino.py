"""What is the library's own. tests/sim/test_conformance.py runs its example on a Mega."""

import re
from contextlib import closing
from itertools import combinations

import pytest

from slaptable.inputs.events import Lost, Status
from slaptable.inputs.serial_unit.messages import FIRMWARE as VERSION
from slaptable.testing import VirtualTable
from tests.support import arduino
from tests.support.trials import gaps
from tests.support.units import FIRMWARE, emulated_mega
from tests.support.virtual_link import VirtualLink

# Four paddles, no lamp or piezo, and a loop that dawdles: for longer while NEXT is down.
SLOW_SKETCH = """
#include <Slaptable.h>
const uint8_t PADDLES[] = {2, 3, 4, 5}, LAMPS[] = {Slaptable::NO_PIN};
void setup() {
  Serial.begin(115200);
  Slaptable::begin(Serial, PADDLES, 8, LAMPS, Slaptable::NO_PIN);
}
void loop() {
  Slaptable::poll();
  delay(digitalRead(8) ? 3 : 25);
}
"""


@pytest.mark.slow
def test_the_example_builds_for_a_leonardo():
    assert arduino.build(arduino.example(), arduino.LEONARDO).stat().st_size


def test_the_core_touches_no_register():
    sources = [*FIRMWARE.glob("core/*"), *FIRMWARE.glob("boards/arduino/src/*")]
    included = {
        name for path in sources for name in re.findall(r"#include <(.+)>", path.read_text())
    }
    assert included == {"stdbool.h", "stdint.h", "string.h", "Arduino.h"}


def test_the_library_has_the_firmwares_version():
    properties = (FIRMWARE / "boards/arduino/library.properties").read_text()
    assert f"version={'.'.join(map(str, VERSION))}\n" in properties


@pytest.mark.slow
def test_gaps_between_clean_presses_are_within_the_stated_resolution():
    contests = list(gaps.firmware_errors_us(emulated_mega(doze=False), 30, bounce_us=0))
    assert gaps.worst_gap_us(contests) <= 500


@pytest.mark.slow
def test_a_pause_that_could_hide_a_tap_ends_the_session():
    with closing(emulated_mega(SLOW_SKETCH, doze=False)) as mega:
        wire = VirtualLink(mega).connect()
        wire.run(100_000)
        assert wire.of(Lost) == []
        wire.pulse(0, 0, 10_000)
        wire.run(200_000)
    assert wire.of(Lost) == [Lost("overflow")]


@pytest.mark.slow
def test_presses_in_a_slow_loop_state_an_uncertainty_that_covers_their_error():
    with closing(emulated_mega(SLOW_SKETCH, doze=False)) as mega:
        wire = VirtualLink(mega, bounce_us=0).connect()
        assert wire.of(Status)[-1].paddles == 4
        true_us = {1: 0, 2: 2_100, 3: 4_400, 4: 10_900}
        for paddle, after_us in true_us.items():
            wire.tap(paddle, after_us)
        wire.run(250_000)
    errors_us = []
    for one, other in combinations(wire.presses, 2):
        gap_us = true_us[one.paddle] - true_us[other.paddle]
        errors_us.append(abs(one.time_us - other.time_us - gap_us))
        assert errors_us[-1] <= one.uncertainty_us + other.uncertainty_us < 8_000
    assert max(errors_us) > 500


@pytest.mark.slow
def test_the_referee_calls_a_tie_within_the_resolution(tmp_path):
    with VirtualTable(tmp_path, board=emulated_mega(doze=False)) as table:
        table.seat("Ana", "Ben", "Cy")
        table.change_settings(tie_us=0, rearm_ms=0)
        table.start("hands-down")
        for gap_ms in (0.3, 1):
            turn = table.state()["turn"]
            second, third = sorted({1, 2, 3} - {turn})
            for paddle, after_ms in {turn: 0, second: 20, third: 20 + gap_ms}.items():
                table.pulse(paddle, 50, after_ms)
            table.wait(200)
            verdict = table.verdicts()[-1]
            assert set(verdict.last) == ({second, third} if gap_ms < 0.5 else {third})
            assert {landing.uncertainty_us for landing in verdict.landings} == {250}
            table.rematch()
            table.wait(200)
