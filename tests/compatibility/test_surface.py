"""Everything that the latest release offered is still offered."""

import json
import pkgutil

import pytest

from tests.compatibility.record import LATEST, describe, read_help, routes
from tests.support.daemon import Daemon

RELEASED = json.loads((LATEST / "surface.json").read_text())
# No release has documented a call of these, nor an order of their fields. `load_rules` makes Rules.
NEVER_CALLED = {"slaptable_engine.hand_and_foot:Rules"}


def assert_takes_the_same_calls(today, released, what):
    by_name = {each["name"]: each for each in today}
    for place, old in enumerate(released):
        new = by_name.pop(old["name"], None)
        assert new, f"{what} has lost {old['name']}"
        if old["kind"] != "KEYWORD_ONLY":
            assert (today.index(new), new["kind"]) == (place, old["kind"]), f"{what}: {old}"
        if "default" in old:
            assert "default" in new, f"{what} requires {old['name']}"
            # A default such as Timing() shows all its fields, and may gain some at the end.
            assert new["default"] == old["default"] or (
                old["default"].endswith(")") and new["default"].startswith(old["default"][:-1])
            ), f"{what}: the default of {old['name']}"
    for added in by_name.values():
        assert "default" in added or added["kind"].startswith("VAR_"), f"{what} requires {added}"


@pytest.mark.parametrize("name", RELEASED["python"])
def test_a_python_name_is_used_as_before(name):
    released, today = RELEASED["python"][name], describe(pkgutil.resolve_name(name))
    assert today.get("value") == released.get("value")
    for listing in ("bases", "fields", "methods"):
        assert set(released.get(listing, ())) <= set(today.get(listing, ()))
    if "parameters" in released and name not in NEVER_CALLED:
        assert_takes_the_same_calls(today.get("parameters", []), released["parameters"], name)
    for method, parameters in released.get("methods", {}).items():
        assert_takes_the_same_calls(today["methods"][method], parameters, f"{name}.{method}")


@pytest.mark.parametrize("command", RELEASED["commands"])
def test_a_command_keeps_its_flags(command):
    flags, _ = read_help(command)
    assert set(RELEASED["commands"][command]) <= set(flags)


def test_every_route_keeps_its_parameters(tmp_path):
    with Daemon(tmp_path, "--sim") as daemon:
        today = routes(daemon)
    for route, parameters in RELEASED["routes"].items():
        assert route in today
        assert set(parameters) <= set(today[route]), route
