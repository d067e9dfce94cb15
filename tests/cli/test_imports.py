"""A command or a public module starts quickly because it leaves out what it does not use."""

import subprocess
import sys
from typing import get_type_hints

import pytest

from slaptable import games, testing
from slaptable.commands import COMMANDS

SERVER = {"fastapi", "starlette", "uvicorn", "slaptable.daemon"}
FOR_RARE_WORK = {"bs4", "gpiozero", "rich"}
TABLE = {"slaptable.table", "slaptable.store", "slaptable.inputs"}
WITHOUT_GAMES = ("pair", "watch", "monitor", "judge", "sim-unit", "flash", "service", "hotspot")


def imported_by(program):
    """Returns the modules that a new Python has once it has run the program."""
    command = [sys.executable, "-c", f"{program}\nimport sys; print('\\n', *sys.modules)"]
    return set(subprocess.check_output(command, text=True).splitlines()[-1].split())


def calling(*lines):
    return f"""
import sys
from slaptable.cli.main import main
for line in {lines}:
    sys.argv[1:] = line.split()
    try:
        main()
    except SystemExit as ending:
        assert not ending.code, line
"""


@pytest.mark.parametrize(
    ("lines", "unused"),
    [
        (["--version"], {"slaptable.catalog", *TABLE}),
        (["--help", "rules", "rules classic", "score --help"], {"slaptable.cli.serve", *TABLE}),
        ([f"{name} --help" for name in WITHOUT_GAMES], {"slaptable.catalog"}),
        ([f"{name} --help" for name in COMMANDS], set()),
    ],
)
def test_a_command_leaves_out_what_it_does_not_use(lines, unused):
    assert not imported_by(calling(*lines)) & (unused | SERVER | FOR_RARE_WORK)


def test_the_public_modules_and_the_games_load_without_the_table():
    modules = imported_by(
        "import slaptable.catalog, slaptable.games, slaptable.sim, slaptable.testing.fixtures\n"
        "assert slaptable.catalog.installed().games"
    )
    assert not modules & {"pydantic", "slaptable.table", "slaptable.store", *SERVER, *FOR_RARE_WORK}


@pytest.mark.parametrize("module", [games, testing])
def test_every_public_name_is_listed_and_its_annotations_can_be_read(module):
    assert set(module.__all__) <= set(dir(module))
    for name in module.__all__:
        if isinstance(public := getattr(module, name), type):
            assert get_type_hints(public).keys() >= vars(public).get("__annotations__", {}).keys()


def test_the_server_starts_without_the_libraries_for_files_and_pins():
    assert imported_by("import slaptable.daemon") & {"bs4", "gpiozero"} == set()
