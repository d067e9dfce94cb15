"""What docs/chain.md says of `SimulatedUnit`."""

import re
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from slaptable.sim import SimulatedUnit

PAGE = (Path(__file__).parents[2] / "docs/chain.md").read_text()


def test_the_example_prints_what_it_says(tmp_path):
    (example,) = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    assert re.findall(r"(?:from|import) (slaptable\S*)", example) == ["slaptable.sim"]
    printed = subprocess.check_output([sys.executable, "-c", example], cwd=tmp_path, timeout=120)
    assert printed.split() == [b"250"]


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
