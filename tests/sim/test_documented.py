"""What docs/chain.md says of `SimulatedUnit`."""

import re
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from slaptable.inputs.events import Edge
from slaptable.inputs.serial_unit.connection import SerialUnit
from slaptable.inputs.serial_unit.watch import Watch
from slaptable.sim import SimulatedUnit
from tests.support.units import emulated_board

PAGE = (Path(__file__).parents[2] / "docs/chain.md").read_text()


def test_the_example_prints_what_it_says(tmp_path):
    (example,) = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    assert re.findall(r"(?:from|import) (slaptable\S*)", example) == ["slaptable.sim"]
    printed = subprocess.check_output([sys.executable, "-c", example], cwd=tmp_path, timeout=120)
    assert printed.split() == [b"250"]


@pytest.mark.slow
def test_emulated_runs_the_shipped_firmware():
    emulated_board().close()  # which says so if the emulator is missing
    unit = SimulatedUnit(emulated=True, bounce_us=0)
    with closing(unit), Watch(SerialUnit(unit.url)) as watch:
        assert watch.settle().state == "ready"
        unit.slap({2: 0}, hold_us=60_000)
        edges = (event for event in watch.events(60) if isinstance(event, Edge))
        down, up = next(edges), next(edges)
    # The real firmware polls for a release, which the simulated one stamps at exactly 30 ms.
    assert 90_000 < up.time_us - down.time_us < 92_500


def test_every_method_is_described():
    with closing(SimulatedUnit()) as unit:
        names = [name for name in dir(unit) if not name.startswith("_")]
    assert [name for name in names if not re.search(f"`{name}[`(]", PAGE)] == []


def test_a_unit_that_could_not_be_linked_can_be_linked_elsewhere(tmp_path):
    with closing(SimulatedUnit()) as unit:
        with pytest.raises(FileNotFoundError):
            unit.on_pty(tmp_path / "absent/unit")
        assert Path(unit.on_pty(tmp_path / "unit")).is_char_device()
        assert not unit.wait_for_host(0.1)
