"""The input filter in ngspice, and the docs' figures for it."""

import math
import re

import pytest

from tests.support.models import simulated
from tests.support.wiring import DESIGN, GUIDE, PARTS, WIRING, prose, table_rows

TICK_US = 1
INPUT_LIMITS = {"uno": (0.3, 0.6), "pico": (0.8 / 3.3, 2 / 3.3)}  # as shares of the supply
UNITS = {"R1": "Ω", "R2": "Ω", "C1": "F"}


@pytest.fixture(scope="module")
def figures():
    return simulated("filter")


def simulated_part(name):
    """Its number and SI prefix, as the netlist has them."""
    netlist = (WIRING / "filter.cir").read_text()
    return re.search(rf"^{name} \w+ \w+ ([\d.]+)([kn]?)$", netlist, re.MULTILINE).groups()


def value(name):
    number, prefix = simulated_part(name)
    return float(number) * {"": 1, "k": 1e3, "n": 1e-9}[prefix]


@pytest.mark.parametrize("board", INPUT_LIMITS)
@pytest.mark.parametrize("edge", ["press", "release"])
def test_the_docs_give_the_simulated_delays(figures, board, edge):
    cases = ("earliest", "nominal", "latest")
    delays = [f"{figures[board][f'{edge}_{case}_us']:.2f} µs" for case in cases]
    assert [f"{board.title()}, {edge}", *delays] in table_rows(DESIGN)


def test_the_docs_give_the_simulated_spread_and_level(figures):
    uno, pico = (figures[board]["press_spread_us"] for board in ("uno", "pico"))
    held_v = max(board["held_highest_v"] for board in figures.values())
    assert f"at most **{uno:.2f} µs** on an Uno and **{pico:.2f} µs** on a Pico" in prose(DESIGN)
    assert f"at {held_v:.2f} V or less" in prose(DESIGN)
    assert f"up to {max(uno, pico):.2f} µs from" in prose(GUIDE)


@pytest.mark.parametrize("board", INPUT_LIMITS)
def test_no_paddle_is_favoured_by_half_a_tick(figures, board):
    assert 0 < figures[board]["press_spread_us"] < TICK_US / 2


@pytest.mark.parametrize("board", INPUT_LIMITS)
def test_the_simulation_agrees_with_the_rc_formula(figures, board):
    low, high = INPUT_LIMITS[board]
    rc_us = value("R2") * value("C1") * 1e6
    earliest_us = rc_us * 0.95 * 0.9 * math.log(1 / high)
    latest_us = rc_us * 1.05 * 1.1 * math.log(1 / low)
    assert figures[board]["press_earliest_us"] == pytest.approx(earliest_us, rel=0.05)
    assert figures[board]["press_latest_us"] == pytest.approx(latest_us, rel=0.05)


@pytest.mark.parametrize("name", UNITS)
def test_the_parts_drawn_and_bought_are_the_parts_simulated(name):
    number, prefix = simulated_part(name)
    written = f"{number} {prefix}{UNITS[name]}"
    assert f"{name}: {written}" in (WIRING / "pictures/channel.svg").read_text(encoding="utf-8")
    assert re.search(rf", {written},.*\({name}", PARTS.read_text(encoding="utf-8"))
    for picture in ("soldered", "pico", "pi-header", "layout"):
        assert written in (WIRING / f"pictures/{picture}.svg").read_text(encoding="utf-8")
