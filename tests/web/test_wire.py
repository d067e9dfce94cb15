"""One definition of each type, from the engine to the OpenAPI page and the pages."""

import json
import os
import re
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from typer import Exit

from slaptable.catalog import Catalog, installed
from slaptable.web import declarations
from slaptable.web.schemas import installed_schemas, wire_name
from tests.support.daemon import Daemon
from tests.support.needs import node_package
from tests.support.programs import FakePrograms

ROOT = Path(__file__).parents[2]


def test_the_openapi_page_has_the_view_the_socket_the_events_and_every_kind(tmp_path):
    with Daemon(tmp_path) as daemon:
        description = daemon.api.get("/api/openapi.json").json()
        view = daemon.view()
    schemas = description["components"]["schemas"]
    assert set(re.findall(r'"#/components/schemas/([^"]+)"', json.dumps(description))) <= {*schemas}
    assert schemas["View"]["properties"].keys() == view.keys()
    assert {"socket.Messages", "VerdictEvent", "Refused"} <= {*schemas}
    for name, game in installed().games.items():
        for kind in game.kinds:
            parts = schemas[f"{name}.{wire_name(kind)}"]["properties"]
            for part in ("options", "state", "action", "result"):
                assert parts[part].keys() & {"$ref", "anyOf"}, f"{kind} has no type of {part}"
    assert "dealer" in schemas["hands-down.Options"]["properties"]
    assert "dealer" not in schemas["free-referee.Options"]["properties"]


def test_a_game_whose_types_cannot_be_described_hides_no_other(caplog):
    def settle(_players: int, _options: subprocess.Popen):
        return {}

    sound = installed().games["free-referee"]
    odd = replace(sound, kinds={"odd": replace(sound.kinds["free-referee"], settle=settle)})
    schemas = installed_schemas(Catalog({"odd": odd, "sound": sound}))
    assert {name.split(".")[0] for name in schemas} == {"sound"}
    assert "odd cannot be described" in caplog.text


def test_declarations_are_written_from_a_games_types_or_the_missing_tool_is_named(
    tmp_path, monkeypatch
):
    pages = tmp_path / "pages"
    pages.mkdir()
    game = replace(installed().games["hand-and-foot"], pages=pages)
    monkeypatch.setattr(declarations, "installed", lambda: Catalog({"copy": game}))
    programs = FakePrograms(tmp_path / "bin", monkeypatch)
    with pytest.raises(SystemExit, match="json-schema-to-typescript"):
        declarations.main(tmp_path)

    def status(check):
        with pytest.raises(Exit) as ended:
            declarations.main(tmp_path, check)
        return ended.value.exit_code

    # The stand-in for json2ts gives back the schema that it was given.
    programs.add("npx", f'exec {sys.executable} -c "print(input())"')
    assert [status(check) for check in (True, False, True)] == [1, 0, 0]
    schema = json.loads((pages / "wire.d.ts").read_text())
    assert schema["required"] == ["routes", *game.kinds]
    assert "POST /api/house-rules/check" in schema["definitions"]["Routes"]["properties"]
    assert set(re.findall(r'"#/definitions/([^"]+)"', json.dumps(schema))) <= {
        *schema["definitions"]
    }


@pytest.mark.slow
def test_a_field_renamed_in_python_is_stale_and_then_fails_in_the_pages(tmp_path):
    node_package("json-schema-to-typescript")
    tsc = node_package("typescript") / "bin/tsc"
    for folder in ("engine", "host"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("*.pyc"))
    game = tmp_path / "host/slaptable/games/free_referee"
    config = json.loads((ROOT / "tsconfig.json").read_text()) | {"include": [str(game)]}
    (tmp_path / "tsconfig.json").write_text(json.dumps(config))
    for file in (tmp_path / "engine/slaptable_engine/free_referee").glob("*.py"):
        file.write_text(re.sub(r"\bfirsts\b", "wins", file.read_text()))

    def run(*command):
        env = {**os.environ, "PYTHONPATH": f"{tmp_path / 'engine'}{os.pathsep}{tmp_path / 'host'}"}
        done = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)
        return done.returncode, done.stdout + done.stderr

    declare = (sys.executable, "-m", "slaptable.web.declarations", game)
    status, said = run(*declare, "--check")
    assert status == 1
    assert "wire.d.ts is stale" in said
    assert run(*declare) == (0, "")
    status, said = run(tsc, "--project", tmp_path)
    assert status != 0
    assert "Property 'firsts' does not exist" in said
