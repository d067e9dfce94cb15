"""Tests of the Pico alone. tests/sim/test_conformance.py has what every unit must do."""

import struct
import subprocess
from contextlib import closing

import pytest

from slaptable.inputs.events import Lost
from slaptable.testing import VirtualTable
from tests.support.needs import missing, program
from tests.support.trials import gaps
from tests.support.units import FIRMWARE, SHIPPED_UF2, emulated_pico
from tests.support.virtual_link import VirtualLink
from tests.support.whole_game import play_hands_down

SDK = FIRMWARE / "build/sdk"
COUNT_RANGE_US = 1 << 23  # where the time that PIO stores with a change wraps


@pytest.fixture
def cable():
    with closing(emulated_pico()) as pico:
        yield VirtualLink(pico).connect()


@pytest.mark.slow
def test_the_source_builds_to_the_shipped_uf2(tmp_path):
    program("arm-none-eabi-gcc")
    program("cmake")
    if not SDK.exists():
        missing("The Pico SDK (run `make -C firmware sdk`)")
    built = tmp_path / "slaptable.uf2"
    command = [program("make"), "-C", FIRMWARE, "uf2", f"BUILD={tmp_path}", f"UF2={built}"]
    subprocess.run(command, check=True, capture_output=True)
    assert built.read_bytes() == SHIPPED_UF2.read_bytes(), "Run `make -C firmware uf2`, and commit."


def test_the_boot_rom_would_take_the_file_and_start_it():
    """The emulator skips the boot ROM, so this test repeats the ROM's checks."""
    blocks = list(struct.iter_unpack("<8I256s220xI", SHIPPED_UF2.read_bytes()))
    for number, (*head, _, end) in enumerate(blocks):
        address, family = 0x10000000 + 256 * number, 0xE48BFF56
        assert head == [0x0A324655, 0x9E5D5157, 0x2000, address, 256, number, len(blocks), family]
        assert end == 0x0AB16F30
    second_stage, crc = struct.unpack("<252sI", blocks[0][-2])
    assert crc32_mpeg2(second_stage) == crc


def crc32_mpeg2(data):
    crc = 0xFFFFFFFF
    for byte in data:
        crc ^= byte << 24
        for _ in range(8):
            crc = crc << 1 ^ (0x104C11DB7 if crc >> 31 else 0)
    return crc


@pytest.mark.slow
def test_gaps_are_right_to_1_2_us_with_bounce_and_commands_arriving():
    contests = list(gaps.firmware_errors_us(emulated_pico(doze=False), 20))
    assert gaps.worst_gap_us(contests) <= 1.2
    assert contests == list(gaps.firmware_errors_us(emulated_pico(doze=True), 20))


@pytest.mark.slow
def test_next_is_as_exact_as_a_paddle_and_the_count_may_wrap_between_them(cable):
    cable.tap(0)
    cable.tap(8, after_us=COUNT_RANGE_US + 7)
    cable.run(COUNT_RANGE_US + 100_000)
    first, second = cable.presses
    assert second.time_us - first.time_us == COUNT_RANGE_US + 7


@pytest.mark.slow
def test_a_busy_processor_moves_no_stamp(cable):
    cable.board.stall(20_000)
    for paddle in range(1, 9):
        cable.tap(paddle, after_us=1_000 + 333 * paddle)
    cable.run(100_000)
    times_us = [press.time_us for press in sorted(cable.presses, key=lambda press: press.paddle)]
    assert [time_us - times_us[0] for time_us in times_us] == list(range(0, 8 * 333, 333))


@pytest.mark.slow
def test_more_changes_than_it_can_keep_end_the_session(cable):
    cable.board.stall(30_000)
    for start_us in range(1_000, 25_000, 4):
        cable.pulse(1, start_us, 2)
    cable.run(100_000)
    assert cable.of(Lost) == [Lost("overflow")]
    cable.tap(2)
    cable.run(50_000)
    assert cable.presses[-1].paddle == 2


@pytest.mark.slow
def test_a_whole_game_through_the_link_and_the_table(tmp_path):
    with VirtualTable(tmp_path, board=emulated_pico()) as table:
        for place, name in {1: "Ana", 7: "Ben", 8: "Cy"}.items():
            table.change_place(place, name=name)
        assert [seat["paddle"] for seat in table.view()["seats"]] == [1, 7, 8]
        play_hands_down(table, gap_us=3)
