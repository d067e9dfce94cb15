"""A unit flashed by any release, emulated, at today's table."""

import pytest

from slaptable.testing import VirtualTable
from tests.compatibility.record import RELEASES
from tests.support.emulated_pico import EmulatedPico
from tests.support.units import emulated_board
from tests.support.whole_game import play_hands_down

pytestmark = pytest.mark.slow

BOARDS = {".hex": emulated_board, ".uf2": EmulatedPico}
IMAGES = [image for release in RELEASES for image in sorted(release.glob("slaptable.*"))]


@pytest.mark.parametrize("image", IMAGES, ids=lambda image: image.parent.name + image.suffix)
def test_a_released_firmware_plays_a_whole_game(image, tmp_path):
    with VirtualTable(tmp_path, board=BOARDS[image.suffix](image)) as table:
        assert table.view()["unit"]["state"] == "ready"
        table.seat("Ana", "Ben", "Cy")
        play_hands_down(table, gap_us=5_000)
