"""A house rule that is declared in one place appears everywhere."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import slaptable_engine
from tests.support import keys_table
from tests.support.daemon import Daemon

API = "/api/house-rules"
TOML = {"Content-Type": "application/toml"}
LAST_LINE = "    # fmt: on\n"
NEW_RULE = """
    cuts: Annotated[int, Number(1, 3)] = _rule("deal.cuts", 1,
        "Cuts", "How often the stock is cut.")
"""
pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    """Puts first on Python's path a copy of the engine that has the new rule."""
    engine = tmp_path_factory.mktemp("engine") / "slaptable_engine"
    shutil.copytree(Path(slaptable_engine.__file__).parent, engine)
    model = engine / "hand_and_foot/rules/model.py"
    model.write_text(model.read_text("utf-8").replace(LAST_LINE, NEW_RULE + LAST_LINE), "utf-8")
    return os.environ | {"PYTHONPATH": str(engine.parent)}


@pytest.fixture(scope="module")
def api(environment, tmp_path_factory):
    with Daemon(tmp_path_factory.mktemp("data"), "--sim", env=environment) as daemon:
        yield daemon.api


def test_every_preset_has_its_default(api):
    assert {each["rules"]["deal"]["cuts"] for each in api.get(API).json()["presets"]} == {1}


def test_it_is_read_from_a_file_saved_and_exported(api):
    file = 'extends = "classic"\nname = "Cabin"\n\n[deal]\ncuts = 3\n'
    rules = api.post(f"{API}/import", content=file, headers=TOML).json()["rules"]
    assert rules["deal"]["cuts"] == 3
    saved = api.post(f"{API}/saved", json={"rules": rules}).json()
    assert saved["summary"] == "Like Classic, but for: cuts."
    assert api.get(f"{API}/export?name=Cabin").text == file


def test_its_range_is_checked(api):
    answer = api.post(f"{API}/check", json={"rules": {"extends": "classic", "deal": {"cuts": 4}}})
    assert "deal.cuts must be a whole number from 1 to 3." in answer.text


def test_the_editors_form_has_it(api):
    [deal] = [each for each in api.get(f"{API}/form").json() if each["section"] == "deal"]
    words = {"label": "Cuts", "help": "How often the stock is cut."}
    number = {"type": "number", "low": 1, "high": 3, "none": None}
    assert deal["keys"][-1] == {"section": "deal", "key": "cuts", **words, **number}


def test_the_schema_has_it(api):
    schemas = api.get("/api/openapi.json").json()["components"]["schemas"]
    expected = {"title": "Cuts", "type": "integer", "minimum": 1, "maximum": 3}
    assert schemas["DealRules"]["properties"]["cuts"] == expected


def test_the_docs_gain_its_row(environment):
    script = "from tests.support.keys_table import *; print(with_fresh_table(PAGE.read_text()))"
    root = keys_table.PAGE.parents[1]
    page = subprocess.check_output([sys.executable, "-c", script], env=environment, cwd=root)
    assert b"| `deal.cuts` | 1 to 3 | Cuts. How often the stock is cut |" in page
