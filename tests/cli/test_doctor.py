import json
import os
from contextlib import closing

import pytest

from tests.support.cli import slaptable
from tests.support.terminal import at_a_terminal
from tests.support.units import KINDS, on_pty


@pytest.fixture
def doctor(tmp_path):
    """With no pins file of the developer's own."""
    environment = {**os.environ, "HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)}
    return lambda *arguments: slaptable("doctor", *arguments, env=environment)


def levels(ran):
    return {finding["topic"]: finding["level"] for finding in json.loads(ran.stdout)["findings"]}


def test_the_simulated_unit_passes_with_every_paddle(doctor):
    ran = doctor("--sim", "--json")
    assert ran.returncode == 0, ran.stdout
    for topic in ("Unit", "Firmware", *(f"Paddle {paddle}" for paddle in range(1, 7)), "NEXT"):
        assert levels(ran)[topic] == "ok"


def test_a_terminal_is_shown_the_wait_for_the_unit():
    ran = at_a_terminal("doctor", "--sim", "--paddles", 0, "--json")
    assert levels(ran)["Unit"] == "ok"
    assert "Listening for the unit" in ran.stderr


@pytest.mark.parametrize("kind", KINDS)
def test_a_script_is_not_asked_to_press_anything(doctor, tmp_path, kind):
    with closing(on_pty(kind, tmp_path)) as unit:
        ran = doctor("--port", unit.port, "--json")
    assert ran.returncode == 0, ran.stdout
    assert levels(ran).keys() >= {"Port", "Unit", "Firmware", "Link"}
    assert "Paddle 1" not in levels(ran)


def test_a_failure_exits_with_1_and_its_remedy(doctor, tmp_path):
    ran = doctor("--port", tmp_path / "nothing")
    assert ran.returncode == 1
    assert "fail  Unit: Not connected.\n" in ran.stdout
    assert "Plug the unit in." in ran.stdout


def test_a_bad_pins_file_exits_with_2(doctor, tmp_path):
    (tmp_path / "pins.toml").write_text("next = 40")
    ran = doctor("--pins", tmp_path / "pins.toml", "--json")
    assert (ran.returncode, ran.stdout) == (2, "")
    assert "pins.toml: 'next': 40" in ran.stderr
