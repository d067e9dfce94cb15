"""The real avrdude, through the real Optiboot, on an emulated board."""

from contextlib import closing

import pytest

from tests.support.cli import slaptable
from tests.support.needs import program
from tests.support.units import SHIPPED_HEX, with_optiboot

pytestmark = pytest.mark.slow


def test_a_new_board_is_flashed_after_asking_and_says_hello(tmp_path):
    program("avrdude")
    with closing(with_optiboot(tmp_path)) as uno:
        ran = slaptable("flash", "--port", uno.port, input="y\n")
    assert ran.returncode == 0, ran.stderr
    assert "Overwrite it?" in ran.stdout
    assert "says hello" in ran.stdout


def test_our_own_board_is_flashed_without_asking_even_with_an_atmega328pb(tmp_path):
    program("avrdude")
    with closing(with_optiboot(tmp_path, SHIPPED_HEX, atmega328pb=True)) as clone:
        ran = slaptable("flash", "--port", clone.port, input="")
    assert ran.returncode == 0, ran.stderr
    assert "Overwrite it?" not in ran.stdout
    assert "says hello" in ran.stdout
