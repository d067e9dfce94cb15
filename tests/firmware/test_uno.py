import subprocess

import pytest

from tests.support.needs import program
from tests.support.trials import gaps
from tests.support.units import FIRMWARE, OPTIBOOT, SHIPPED_HEX, emulated_board
from tests.support.virtual_link import VirtualLink

pytestmark = pytest.mark.slow


def test_the_source_builds_to_the_shipped_hex(tmp_path):
    program("avr-gcc")
    built = tmp_path / "slaptable.hex"
    command = [program("make"), "-C", FIRMWARE, f"BUILD={tmp_path}", f"HEX={built}"]
    subprocess.run(command, check=True, capture_output=True)
    assert built.read_text() == SHIPPED_HEX.read_text(), "Run `make -C firmware` and commit it."


def test_it_fits_beside_the_old_nano_bootloader():
    assert set(emulated_board().flash[30_720:]) == {0xFF}


def test_it_runs_after_optiboot_and_the_watchdog_never_resets_it():
    cable = VirtualLink(emulated_board(bootloader=OPTIBOOT)).connect()
    cable.tap(1)
    cable.tap(2, after_us=10_000_000)
    cable.run(10_100_000)
    first, second = cable.presses
    assert abs(second.time_us - first.time_us - 10_000_000) <= 5


def test_gaps_are_right_to_4_us_with_bounce_on_six_paddles_and_commands_arriving():
    contests = list(gaps.firmware_errors_us(emulated_board(doze=False), 100))
    assert gaps.worst_gap_us(contests) <= 4
    assert gaps.favour_us(contests) < 1
    assert gaps.worst_gap_us(gaps.hobby_errors_us(10)) > 100 * gaps.worst_gap_us(contests)
