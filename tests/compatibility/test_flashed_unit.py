"""A unit flashed by the release, emulated, at today's table."""

import pytest

from slaptable.testing import VirtualTable
from tests.compatibility.record import RELEASE
from tests.support.units import emulated_board
from tests.support.whole_game import play_hands_down

pytestmark = pytest.mark.slow


def test_the_released_firmware_plays_a_whole_game(tmp_path):
    with VirtualTable(tmp_path, board=emulated_board(RELEASE / "slaptable.hex")) as table:
        assert table.view()["unit"]["firmware"] == "1.0.0"
        table.seat("Ana", "Ben", "Cy")
        play_hands_down(table, gap_us=5_000)
