"""Tests of the Arduino library alone. tests/sim/test_conformance.py also runs it, on a Mega."""

import re
from contextlib import closing

import pytest

from slaptable.doctor.findings import examine
from slaptable.inputs.events import Health, Lost, Status
from slaptable.inputs.serial_unit.messages import FIRMWARE as VERSION
from slaptable.testing import VirtualTable
from tests.support import arduino
from tests.support.arduino import MEGA_PINS
from tests.support.recording import RecordingTable, judged, replayed_verdicts
from tests.support.trials import ties
from tests.support.units import FIRMWARE, RELEASED_LIBRARY, emulated_board, emulated_mega
from tests.support.virtual_link import VirtualLink

CONTESTS, SEED = 60, 1
# Two paddles on each kind of pin.
MIXED_PINS = "2, 3, A10, A11, 6, 7"
AWKWARD_SKETCHES = {
    "slow": {"loop": "delay(3);"},
    "interrupts off": {"loop": "noInterrupts(); delayMicroseconds(900); interrupts();"},
    "SoftwareSerial": {
        "top": "#include <SoftwareSerial.h>\nSoftwareSerial other(10, 11);",
        "setup": "other.begin(9600);",
        "loop": "other.write('x');",
    },
}


def mega(pins, **lines):
    return emulated_mega(arduino.sketch(pins, **lines), doze=False)


def faults(contests):
    return [contest for contest in contests if contest.is_wrong or contest.breaks_a_bound]


@pytest.mark.slow
@pytest.mark.parametrize("board", [arduino.LEONARDO, arduino.UNO])
def test_the_example_builds_for_other_boards(board):
    assert arduino.build(arduino.example(), board).stat().st_size


def test_the_library_includes_no_chips_own_header():
    sources = [*FIRMWARE.glob("core/*"), *FIRMWARE.glob("boards/arduino/src/**/*.*")]
    included = {
        name for path in sources for name in re.findall(r"#include <(.+)>", path.read_text())
    }
    assert included == {"stdbool.h", "stdint.h", "string.h", "Arduino.h"}


def test_the_library_has_the_firmwares_version():
    properties = (FIRMWARE / "boards/arduino/library.properties").read_text()
    assert f"version={'.'.join(map(str, VERSION))}\n" in properties


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["external", "pin-change"])
def test_on_interrupt_pins_the_verdicts_are_the_unos(kind):
    contests = list(ties.contests(mega(MEGA_PINS[kind]), CONTESTS, SEED))
    unos = ties.contests(emulated_board(doze=False), CONTESTS, SEED)
    assert faults(contests) == []
    assert [each.is_tie for each in contests] == [each.is_tie for each in unos]


@pytest.mark.slow
@pytest.mark.parametrize(
    "board",
    [
        pytest.param(lambda: emulated_mega(doze=False), id="example"),
        pytest.param(lambda: emulated_board(RELEASED_LIBRARY, doze=False, mega=True), id="1.1.0"),
    ],
)
def test_polled_pins_miss_bounces_and_yet_give_no_wrong_verdict(board):
    contests = list(ties.contests(board(), CONTESTS, SEED))
    assert max(contest.worst_error_us for contest in contests) > 1_000
    assert faults(contests) == []
    assert not all(contest.is_tie for contest in contests)


@pytest.mark.slow
@pytest.mark.parametrize("lines", AWKWARD_SKETCHES.values(), ids=AWKWARD_SKETCHES)
def test_each_bound_holds_whatever_else_the_sketch_does(lines):
    assert faults(ties.contests(mega(MIXED_PINS, **lines), CONTESTS, SEED, traffic=False)) == []


@pytest.mark.slow
@pytest.mark.parametrize("neighbours", [[], [4]], ids=["alone", "beside another"])
def test_a_first_contact_that_ends_while_interrupts_are_off_is_allowed_for(neighbours):
    with closing(mega(MIXED_PINS, **AWKWARD_SKETCHES["interrupts off"])) as board:
        cable = VirtualLink(board).connect()
        cable.run(50_000)
        for _ in range(5):
            cable.pulse(1, 1_000, 50_000)
            cable.pulse(3, 6_000, 20)
            cable.pulse(3, 14_000, 50_000)
            for paddle in neighbours:
                cable.pulse(paddle, 6_000, 50_000)
            cable.run(200_000)
            presses = {press.paddle: press for press in cable.presses}
            late_us = presses[3].time_us - presses[1].time_us - 5_000
            assert late_us <= presses[3].uncertainty_us


@pytest.mark.slow
def test_a_pause_that_could_hide_a_tap_ends_the_session():
    with closing(mega(MIXED_PINS, loop="delay(digitalRead(8) ? 3 : 25);")) as board:
        cable = VirtualLink(board).connect()
        cable.run(100_000)
        assert cable.of(Lost) == []
        cable.pulse(0, 0, 10_000)
        cable.run(200_000)
    assert cable.of(Lost) == [Lost("overflow")]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("board", "level"),
    [
        pytest.param(lambda: mega(MEGA_PINS["pin-change"]), "ok", id="interrupts"),
        pytest.param(emulated_mega, "warn", id="example"),
        pytest.param(lambda: emulated_board(RELEASED_LIBRARY, mega=True), "warn", id="1.1.0"),
    ],
)
def test_the_doctor_warns_of_a_unit_with_polled_paddles(board, level):
    with closing(board()) as unit:
        status = VirtualLink(unit).connect().of(Status)[-1]
    assert {each.topic: each.level for each in examine(status, Health())}["Board"] == level


@pytest.mark.slow
def test_a_trace_of_the_example_is_judged_and_replayed_as_the_table_judged_it(tmp_path):
    """Only the example's paddles 1 and 2 have interrupts."""
    path = tmp_path / "game.csv"
    with RecordingTable(tmp_path / "live", path, board=emulated_mega(doze=False)) as table:
        table.seat("Ana", "Ben", "Cy")
        table.start("hands-down")
        table.slap({1: 0, 2: 100, 3: 105})
        (verdict,) = table.verdicts()
    assert verdict.last == (2, 3)
    assert [landing.uncertainty_us > 13_000 for landing in verdict.landings] == [False, False, True]
    assert replayed_verdicts(path, players=3) == [verdict.to_json()]
    assert [each["last"] for each in judged(path, players=3)] == [[2, 3]]


@pytest.mark.slow
def test_a_quiz_waits_for_a_polled_paddle_that_has_never_been_pressed(tmp_path):
    with VirtualTable(tmp_path, board=emulated_mega(doze=False)) as table:
        table.seat("Ana", "Ben", "Cy")
        table.start("quiz")
        table.act({"type": "open"})
        table.pulse(1, 50, after_ms=500)
        table.pulse(3, 50, after_ms=505)
        table.wait(700)
        assert table.verdicts()[-1].first == (1, 3)
