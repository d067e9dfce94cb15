"""The input filter in ngspice, and the guide's figures for it."""

import math
import re

import pytest

from tests.support.needs import program
from tests.support.wiring import GUIDE, WIRING, make, table_rows

STAMP_ERROR_US = 5
UNITS = {"R1": "Ω", "R2": "Ω", "C1": "F"}


@pytest.fixture(scope="module")
def figures():
    program("ngspice")
    return {name: float(value) for _, name, value in map(str.split, make("filter").splitlines())}


def simulated_part(name):
    """Its number and SI prefix, as the netlist has them."""
    netlist = (WIRING / "filter.cir").read_text()
    return re.search(rf"^{name} \w+ \w+ ([\d.]+)([kn]?)$", netlist, re.MULTILINE).groups()


def value(name):
    number, prefix = simulated_part(name)
    return float(number) * {"": 1, "k": 1e3, "n": 1e-9}[prefix]


@pytest.mark.parametrize("edge", ["press", "release"])
def test_the_guide_gives_the_simulated_delays(figures, edge):
    delays = [
        f"{figures[f'{edge}_{case}_us']:.2f} µs" for case in ("earliest", "nominal", "latest")
    ]
    assert [edge.title(), *delays] in table_rows(GUIDE.read_text(encoding="utf-8"))


def test_the_guide_gives_the_simulated_spread_and_level(figures):
    guide = " ".join(GUIDE.read_text(encoding="utf-8").split())
    assert f"at most **{figures['press_spread_us']:.2f} µs**" in guide
    assert f"at {figures['held_highest_v']:.2f} V or less" in guide


def test_no_paddle_is_favoured_by_a_tenth_of_the_stamp_error(figures):
    assert 0 < figures["press_spread_us"] < STAMP_ERROR_US / 10


def test_the_simulation_agrees_with_the_rc_formula(figures):
    rc_us = value("R2") * value("C1") * 1e6
    earliest_us = rc_us * 0.95 * 0.9 * math.log(1 / 0.6)
    latest_us = rc_us * 1.05 * 1.1 * math.log(1 / 0.3)
    assert figures["press_earliest_us"] == pytest.approx(earliest_us, rel=0.05)
    assert figures["press_latest_us"] == pytest.approx(latest_us, rel=0.05)


@pytest.mark.parametrize("name", UNITS)
def test_the_parts_drawn_and_bought_are_the_parts_simulated(name):
    number, prefix = simulated_part(name)
    written = f"{number} {prefix}{UNITS[name]}"
    assert f"{name}: {written}" in (WIRING / "pictures/channel.svg").read_text(encoding="utf-8")
    assert re.search(rf", {written},.*\({name}", (WIRING / "parts.md").read_text(encoding="utf-8"))
    for picture in ("soldered", "pi-header", "layout"):
        assert written in (WIRING / f"pictures/{picture}.svg").read_text(encoding="utf-8")
