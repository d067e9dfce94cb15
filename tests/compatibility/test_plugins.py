"""The games of the latest release's guide, as it gave them, installed beside today's table."""

import json
import subprocess
import sys

import pytest

from tests.compatibility.record import LATEST, released
from tests.support.cli import slaptable
from tests.support.daemon import Daemon
from tests.support.plugins import environment_with

pytestmark = pytest.mark.slow


@pytest.fixture
def installed(tmp_path):
    """The environment of a process that has both games."""
    for name, text in json.loads(released(LATEST, "plugins.json")).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    return environment_with(tmp_path / "site", tmp_path / "snap", tmp_path / "spoons")


def test_their_own_tests_pass(installed, tmp_path):
    command = [sys.executable, "-m", "pytest", "--rootdir", ".", "snap/tests", "spoons/tests"]
    subprocess.run(command, cwd=tmp_path, env=installed, check=True)


def test_their_bots_play_whole_games(installed):
    totals = json.loads(slaptable("simulate", "snap", "--json", "--seed", 1, env=installed).stdout)
    assert (totals["games"], totals["unfinished"]) == (10, 0)


def test_their_pages_and_routes_are_served(installed, tmp_path):
    with (tmp_path / "snap/snap/__init__.py").open("a") as manifest:
        manifest.write("from dataclasses import replace\nfrom snap.routes import router\n")
        manifest.write("MANIFEST = replace(MANIFEST, router=router)\n")
    with Daemon(tmp_path / "data", env=installed) as daemon:
        assert daemon.api.get("/api/catalog").json()["failures"] == []
        forms = {kind["kind"]: kind["form"] for kind in daemon.api.get("/api/kinds").json()}
        labels = [field["label"] for field in (*forms["snap"], *forms["spoons"])]
        assert labels == ["Points to win", "Word"]
        daemon.api.get("/static/games/snap/snap/page.js").raise_for_status()
        daemon.api.put("/api/snap/motto", json={"text": "Snap!"}).raise_for_status()
        assert daemon.api.get("/api/snap/motto").json() == {"text": "Snap!"}
