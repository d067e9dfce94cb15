import json
import sys
import typing
from dataclasses import replace
from importlib.metadata import EntryPoint
from types import SimpleNamespace

import pytest
from fastapi import APIRouter

from slaptable import catalog
from slaptable.commands import COMMANDS
from slaptable.games import (
    Box,
    ExportRows,
    ExtraPage,
    History,
    Manifest,
    Menus,
    Option,
    Simulate,
    Upgrade,
    Value,
)
from slaptable.history import export
from slaptable.history.archive import list_games, read_game
from slaptable.store.games import Opening
from slaptable.store.store import Store
from slaptable.testing import VirtualTable
from slaptable.upgrades import open_store
from slaptable_engine import BadInput
from slaptable_engine.entries import Entry
from slaptable_engine.game import Side, Standing
from tests.support.catalog import game_type
from tests.support.old_folders import FIRST, old_folder, query

SEATS = [{"place": 1, "name": "Ana", "paddle": None, "bot": None, "handicap_ms": 0}]


@pytest.fixture
def sound(tmp_path):
    for name in ("mine", "hands-down", "history"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "page.js").touch()
    return Manifest("Mine", {"mine": game_type("free-referee")}, tmp_path)


@pytest.fixture
def install(monkeypatch):
    """Makes this the one plug-in beside the built-in games."""
    built_in = list(catalog.entry_points(group=catalog.GROUP))

    def put(manifest, target="plugin:MANIFEST"):
        monkeypatch.setitem(sys.modules, "plugin", SimpleNamespace(MANIFEST=manifest))
        points = [EntryPoint("a-plugin", target, catalog.GROUP)] * bool(manifest) + built_in
        monkeypatch.setattr(catalog, "entry_points", lambda group: points)
        catalog.installed.cache_clear()
        return catalog.installed()

    yield put
    catalog.installed.cache_clear()


@pytest.fixture
def store(tmp_path):
    """With one unfinished game of the kind "mine"."""
    with Store(tmp_path / "data") as store:
        opening = Opening("mine", ["Ana"], {}, luck=[7, 1, 3])
        store.games.create(opening, SEATS, Standing(False, (Side("Ana", (1,), 5),), "Round 1"))
        yield store


def exported(store, form, rows="games"):
    return b"".join(export.pieces(store.database.path.parent, form, rows)).decode("utf-8-sig")


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"kinds": {"hands-down": game_type("free-referee")}}, "already belongs to hands-down"),
        ({"kinds": {"other": game_type("free-referee")}}, "lacks other/page.js"),
        ({"kinds": {"mine": object}}, "must be one or more GameTypes"),
        ({"extra_pages": [ExtraPage("history", "Mine")]}, "already belongs to the table"),
        ({"export_rows": {"My rows": ExportRows([], list)}}, "small letters"),
        ({"router": "nowhere:router"}, "No module named 'nowhere'"),
        ({"simulate": Simulate("mine")}, "no kind 'mine' with bots"),
        ({"menus": {"mien": Menus()}}, "for 'mien', but its kinds are: mine"),
        ({"box": Box("", buttons={"mien": "Go"})}, "for 'mien', but its kinds are: mine"),
    ],
)
def test_an_unfit_game_is_named_and_the_others_stay(sound, install, caplog, changes, reason):
    found = install(replace(sound, **changes))
    (failure,) = found.failures
    assert failure.name == "a-plugin"
    assert reason in failure.reason
    assert f"a-plugin did not load. {failure.reason}" in caplog.text
    assert "a-plugin" not in found.games
    assert found.kinds["hands-down"].title == "Hands Down"


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_of_the_tables_own_is_a_clash(sound, install, name):
    def command(): ...

    command.__name__ = name.replace("-", "_")
    (failure,) = install(replace(sound, commands=[command])).failures
    assert failure.reason == f"The command {name!r} already belongs to the table."


@pytest.mark.parametrize("method", ["add_route", "mount", "add_api_websocket_route"])
def test_a_route_that_cannot_be_asked_for_a_role_does_not_load(sound, install, method):
    outer, inner = APIRouter(), APIRouter()
    inner.add_api_route("/guarded", lambda: None)
    outer.include_router(inner)
    assert not install(replace(sound, router=outer)).failures
    getattr(outer, method)("/open", lambda: None)
    (failure,) = install(replace(sound, router=outer)).failures
    assert "'/open' must be made with router.get" in failure.reason


def test_the_built_in_games_routes_pass_a_plug_ins_checks(sound, install):
    for game in catalog.installed().games.values():
        assert not install(replace(sound, router=game.router)).failures


@pytest.mark.skipif(sys.version_info >= (3, 12), reason="pydantic accepts it there")
def test_a_type_that_cannot_be_checked_is_named_before_a_game_starts(sound, install):
    class Options(typing.TypedDict): ...

    def settle(players, options: Options): ...

    kinds = {"mine": replace(sound.kinds["mine"], settle=settle)}
    (failure,) = install(replace(sound, kinds=kinds)).failures
    assert "typing_extensions.TypedDict" in failure.reason


def test_a_games_tests_say_why_it_did_not_load(sound, install, tmp_path):
    install(replace(sound, pages=tmp_path / "page"))
    with VirtualTable(tmp_path / "data") as table, pytest.raises(BadInput) as refusal:
        table.start("mine")
    assert "'page', lacks mine/page.js" in refusal.value.__notes__[0]


def test_a_value_in_place_of_an_options_index_is_named():
    with pytest.raises(ValueError, match="usual=5, which must be an index in its values: 0 to 1"):
        Option("steps", "Steps", [Value("Three", 3), Value("Five", 5)], 5)


def test_a_result_that_json_cannot_hold_is_named(store):
    entry = Entry(1, {"type": "go"}, [], {"out": {2}})
    with pytest.raises(TypeError, match=r"JSON cannot hold the set \{2\}"):
        store.games.append(1, 1, entry, Standing(False, (), ""), None)


def test_a_game_that_cannot_be_imported_is_named(sound, install):
    (failure,) = install(sound, "no_such_module:MANIFEST").failures
    assert "ModuleNotFoundError" in failure.reason


def test_a_game_stays_listed_without_its_kind_and_keeps_its_cards_hidden(sound, install, store):
    install(None)
    (game,) = json.loads(exported(store, "json"))["games"]
    assert (game["title"], game["installed"], game["sides"][0]["score"]) == ("Mine", False, 5)
    assert game["luck"] is game["moves"] is None
    install(sound)
    (game,) = json.loads(exported(store, "json"))["games"]
    assert (game["installed"], game["luck"]) == (True, [7, 1, 3])


def test_a_games_own_rows_are_exported_as_text(sound, install, store):
    rows = ExportRows(["note", "score"], lambda game: [("=1+1", -game.sides[0].score)])
    install(replace(sound, export_rows={"notes": rows}))
    assert ",mine,'=1+1,-5," in exported(store, "csv", "notes").splitlines()[1]


def test_a_bug_in_a_games_history_is_not_called_damage(sound, install, store, caplog):
    install(replace(sound, history=History(rules_name=lambda settings: settings["rules"])))
    with store.database.read() as sql:
        assert list_games(sql, 20).games == []
    with pytest.raises(export.Incomplete, match="The code of mine raised KeyError"):
        exported(store, "json")
    assert "damaged" not in caplog.text


@pytest.mark.parametrize("side", [Side("Ana", (0,), 0), Side("Ana", (1,), 0.5)])
def test_a_wrong_standing_is_a_bug_and_is_never_stored(store, side):
    with pytest.raises(ValueError, match=r"run from 1|valid integer"):
        store.games.create(Opening("mine", ["Ana"], {}, []), SEATS, Standing(False, (side,), ""))


@pytest.fixture
def old(tmp_path):
    """A folder of the first format, whose game 3 was the plug-in's."""
    folder = old_folder(FIRST, tmp_path / "old")
    query(folder, "UPDATE games SET kind = 'mine' WHERE id = 3")
    return folder


def test_a_game_that_was_away_has_each_of_its_upgrades_once_when_it_is_back(sound, install, old):
    seen = []
    note = Upgrade(documents=lambda documents: documents.put("mine", "note", {"seen": len(seen)}))
    upgrades = [Upgrade(lambda game: seen.append(game.kind)), note]
    later = Upgrade(lambda game: game.settings.update(spotlight="last"))
    for present in (None, upgrades, upgrades, [*upgrades, later]):
        install(present and replace(sound, upgrades=present))
        with open_store(old) as store:
            assert store.documents.all("mine") == ({"note": {"seen": 1}} if present else {})
            settings = store.games.load(3).opening.settings
    assert (seen, settings) == (["mine"], {"spotlight": "last"})


def test_a_bug_in_an_upgrade_is_logged_and_changes_nothing(sound, install, old, caplog):
    def half_done(documents):
        documents.put("mine", "note", {})
        raise KeyError("oops")

    install(
        replace(sound, upgrades=[Upgrade(lambda game: game.settings.clear() or 1 / 0, half_done)])
    )
    with open_store(old) as store:
        assert store.documents.all("mine") == {}
        assert store.games.load(3).opening.settings == {"spotlight": "first"}
    assert "Game 3 could not be upgraded" in caplog.text


def test_a_game_that_needs_replay_is_corrected_in_lists_and_shown_so_far(sound, install, old):
    history = History(needs_replay=lambda game: "Times" not in game.progress, so_far=["spotlight"])
    install(replace(sound, history=history))
    with open_store(old) as store, store.database.read() as sql:
        [listed] = list_games(sql, 1, before=4).games
        assert listed.progress == "Times first, in 2 bursts"
        query(old, "UPDATE games SET view_so_far = NULL, standing = replace(standing, 'Times', '')")
        assert read_game(sql, 3).view_so_far == {"spotlight": "first"}
