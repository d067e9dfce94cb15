"""The real avrdude, through the real Optiboot, on an emulated board."""

from contextlib import closing

import pytest

from tests.support.cli import slaptable
from tests.support.needs import program
from tests.support.terminal import at_a_terminal
from tests.support.units import FIRMWARE_1_0, with_optiboot
from tests.support.usb_bus import UNO, UsbBus

pytestmark = pytest.mark.slow


def test_a_new_board_is_flashed_after_asking_and_says_hello(tmp_path):
    program("avrdude")
    with closing(with_optiboot(tmp_path)) as uno:
        ran = slaptable("flash", "--port", uno.port, input="y\n")
    assert ran.returncode == 0, ran.stderr
    assert "Overwrite it?" in ran.stdout
    assert "says hello" in ran.stdout


def test_old_firmware_is_told_to_flash_and_is_then_found_and_flashed_without_asking(tmp_path):
    """The board is a clone with an ATmega328PB, so that one slow flash covers that too."""
    program("avrdude")
    bus = UsbBus(tmp_path)
    with closing(with_optiboot(tmp_path, FIRMWARE_1_0, atmega328pb=True)) as clone:
        told = slaptable("monitor", "--port", bus.plug(clone.port, UNO), env=bus.environment())
        ran = at_a_terminal("flash", env=bus.environment())
    assert (told.returncode, told.stdout) == (1, "")
    assert "old firmware (1.0.0), and does not connect. Run `slaptable flash`" in told.stderr
    assert ran.returncode == 0, ran.stderr
    assert "Overwrite it?" not in ran.stdout
    assert "Waiting for the board" in ran.stderr
    assert "says hello" in ran.stdout
