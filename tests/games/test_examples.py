"""The guide's game and Spoons, as their authors would run them."""

import ast
import json
import subprocess
import sys
from importlib import import_module

import pytest

from tests.support.cli import slaptable
from tests.support.daemon import LAN_FLAGS, PHONE_HOST, Daemon
from tests.support.needs import node_package
from tests.support.plugins import DOCS, SPOONS, environment_with, write_the_guides_game


@pytest.fixture
def snap(tmp_path):
    return write_the_guides_game(tmp_path / "snap")


def test_their_own_tests_pass(snap, tmp_path):
    command = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", "tests", SPOONS / "tests"]
    environment = environment_with(tmp_path, snap, SPOONS)
    subprocess.run([*command, "--rootdir", snap], cwd=snap, env=environment, check=True)


def test_they_use_public_names_alone(snap):
    public = (DOCS / "compatibility.md").read_text()
    for file in [*snap.rglob("*.py"), *SPOONS.rglob("*.py")]:
        for node in ast.walk(ast.parse(file.read_text())):
            module = getattr(node, "module", None) or ""
            if module.partition(".")[0] in ("slaptable", "slaptable_engine"):
                assert f"| `{module}` |" in public
                assert {each.name for each in node.names} <= set(import_module(module).__all__)


def test_the_guides_bots_play_whole_games(snap, tmp_path):
    answer = slaptable(
        "simulate", "snap", "--json", "--seed", 1, env=environment_with(tmp_path, snap)
    )
    totals = json.loads(answer.stdout)
    assert (totals["games"], totals["unfinished"]) == (10, 0)


def test_the_guides_routes_keep_what_they_are_given_and_shut_strangers_out(snap, tmp_path):
    with (snap / "snap/__init__.py").open("a") as manifest:
        manifest.write("from dataclasses import replace\nfrom snap.routes import router\n")
        manifest.write("MANIFEST = replace(MANIFEST, router=router)\n")
    with Daemon(tmp_path / "data", *LAN_FLAGS, env=environment_with(tmp_path, snap)) as daemon:
        stranger = {"Host": PHONE_HOST}
        guest = stranger | {"X-Table-Code": daemon.view()["join"]["code"]}
        assert daemon.api.get("/api/snap/motto", headers=stranger).status_code == 401
        assert daemon.api.put("/api/snap/motto", headers=guest, json={}).status_code == 403
        assert daemon.api.get("/api/snap/motto", headers=guest).json() is None
        daemon.api.put("/api/snap/motto", json={"text": "Snap!"}).raise_for_status()
        assert daemon.api.get("/api/snap/motto").json() == {"text": "Snap!"}


@pytest.mark.slow
def test_the_declarations_of_spoons_are_fresh(tmp_path):
    """To rewrite them, install Spoons with `pip install -e` and run this without --check."""
    node_package("json-schema-to-typescript")
    command = [sys.executable, "-m", "slaptable.web.declarations", "--check", SPOONS]
    subprocess.run(command, env=environment_with(tmp_path, SPOONS), check=True)
