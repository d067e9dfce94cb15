"""The way from every released format to today's. These tests cover each step in `STEPS`."""

import errno
import json
import re
import sys
from contextlib import suppress
from itertools import count
from pathlib import Path

import pytest

from slaptable import upgrades
from slaptable.backups import checked_backup, find_damage
from slaptable.errors import Fault
from slaptable.history import export
from slaptable.store import database
from slaptable.store.replay import replay
from slaptable.store.schema import FORMAT
from slaptable.store.store import Store
from slaptable.testing import VirtualTable
from slaptable.upgrades import open_store
from tests.support.catalog import game_type
from tests.support.faulty_disk import CHANGES, KILLED, faulty_disk
from tests.support.folders import contents
from tests.support.layout import is_a_migration
from tests.support.old_folders import EVENING, FIRST, FIXTURES, MISJUDGED, dump, old_folder, query

ROOT = Path(__file__).parents[2]
PAGE_BYTES = 4096
FULL_DISK = {"failing": "write", "error": errno.ENOSPC}


def schema(folder):
    tables = query(folder, "SELECT type, name FROM sqlite_master ORDER BY name")
    return {name: query(folder, f"PRAGMA {kind}_info({name})") for kind, name in tables}


def exported(folder):
    """The games that can be read, and whether any was left out."""
    pieces, is_whole = [], True
    try:
        pieces.extend(export.pieces(folder, "json", "games"))
    except export.Incomplete:
        is_whole = False
    return {game["id"]: game for game in json.loads(b"".join(pieces))["games"]}, is_whole


@pytest.fixture
def folder(tmp_path):
    return old_folder(EVENING, tmp_path / "data")


def test_an_upgraded_database_has_the_schema_of_a_new_one(folder, tmp_path):
    assert list(upgrades.STEPS) == list(range(2, FORMAT + 1))
    for each in (folder, tmp_path / "new"):
        open_store(each).close()
    assert schema(folder) == schema(tmp_path / "new")
    assert query(folder, "PRAGMA user_version") == [(FORMAT,)]


def test_a_second_start_upgrades_nothing(folder):
    open_store(folder).close()
    before = contents(folder)
    open_store(folder, lambda _steps, doing: pytest.fail(doing)).close()
    assert contents(folder) == before


@pytest.mark.parametrize(
    ("fixture", "played_again"),
    [
        (FIRST, ["free-referee", "hand-and-foot", "hand-and-foot-dealt"]),
        (FIXTURES / "games-4.db", []),
    ],
)
def test_an_upgrade_plays_only_the_games_whose_results_it_lacks(
    tmp_path, monkeypatch, fixture, played_again
):
    kinds = []

    def noting(rules, opening, entries):
        kinds.append(opening.kind)
        return replay(rules, opening, entries)

    monkeypatch.setattr("slaptable.upgrades.games.replay", noting)
    with open_store(old_folder(fixture, tmp_path / "data")) as store:
        assert kinds == played_again
        unfinished = "SELECT id, view_so_far FROM games WHERE kind LIKE 'hand-and%' AND NOT over"
        for game_id, so_far in query(tmp_path / "data", unfinished):
            game = store.games.load(game_id)
            played = replay(game_type(game.opening.kind), game.opening, game.entries)
            assert json.loads(so_far) == {"sheet": played.view(None)["sheet"]}


def test_the_store_alone_refuses_an_old_format(folder):
    with pytest.raises(Fault, match="older format"):
        Store(folder)
    open_store(folder).close()


def test_export_backup_and_the_check_leave_an_old_folder_as_it_is(folder, tmp_path):
    before, old = contents(folder), dump(folder)
    games = exported(folder)
    (copy := tmp_path / "copy").mkdir()
    assert checked_backup(folder, copy / "slaptable.db") == (8, copy / "slaptable.db", "")
    assert (contents(folder), dump(copy)) == (before, old)
    upgrades.restore(copy / "slaptable.db", tmp_path / "restored")
    Store(tmp_path / "restored").close()
    assert exported(tmp_path / "restored") == games


@pytest.mark.parametrize("stride", [97, pytest.param(7, marks=pytest.mark.slow)])
def test_an_upgrade_that_sqlite_breaks_off_anywhere_changes_nothing(tmp_path, monkeypatch, stride):
    folder = old_folder(MISJUDGED, tmp_path / "data")
    old, connect = dump(folder), database.connect

    def breaking_off_after(statements):
        def connecting(*arguments):
            sql, seen = connect(*arguments), count()
            sql.set_trace_callback(lambda _text: next(seen) == statements and sql.interrupt())
            return sql

        return connecting

    open_store(old_folder(MISJUDGED, tmp_path / "whole")).close()
    new, broken_off = dump(tmp_path / "whole"), 0
    for statements in range(10, 160, stride):
        folder = old_folder(MISJUDGED, tmp_path / str(statements))
        with monkeypatch.context() as patch, suppress(Fault):
            patch.setattr(database, "connect", breaking_off_after(statements))
            open_store(folder).close()
        assert dump(folder) in (old, new)  # SQLite lets a very short statement finish.
        broken_off += dump(folder) == old
        open_store(folder).close()
        assert dump(folder) == new
    assert broken_off >= 100 // stride


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="the faults are made as on Linux")
def test_a_kill_or_a_full_disk_at_any_file_operation_leaves_the_old_or_the_new(tmp_path):
    folder = old_folder(EVENING, tmp_path / "data")
    old = dump(folder)
    open_store(folder).close()
    new = dump(folder)
    # No trace can be recorded to a folder, so the table stops once it has opened its store.
    serve = ("serve", "--no-browser", "--http-port", "0", "--record", "/", "--data", folder)
    with faulty_disk(tmp_path) as run:
        for command, file in (("export", "games.json"), ("backup", "copy.db")):
            rescue = (command, tmp_path / file, "--data", old_folder(EVENING, folder))
            query(folder, "PRAGMA journal_mode = WAL")  # This is how a table leaves it.
            status, printed = run(*rescue, under=folder, **FULL_DISK)
            assert (status, dump(folder)) == (0, old), printed
        for stride, fault in ((1, {"failing": CHANGES}), (3, FULL_DISK)):
            endings = []
            for after in count(step=stride):
                old_folder(EVENING, folder)
                ending = run(*serve, under=folder, after=after, **fault)
                if (found := dump(folder)) != old:
                    break
                endings.append(ending)
            assert (found == new, after > 20) == (True, True)
            assert {status for status, _ in endings} == {1 if fault is FULL_DISK else KILLED}
    assert any("the disk is full" in printed for _, printed in endings)


@pytest.mark.parametrize("spoilt", ["'{\"'", "CAST(x'e1' AS TEXT)", "'{}'", "'[{}]'"])
def test_damaged_rows_stop_no_upgrade_and_are_kept(tmp_path, spoilt):
    folder = old_folder(FIRST, tmp_path / "data")
    sound, _ = exported(folder)
    columns = ("standing", "seats", "names", "settings", "luck", "final_view")
    damaged = dict(zip([game for game in sound if game > 5], columns, strict=False))
    for game, column in damaged.items():
        query(folder, f"UPDATE games SET {column} = {spoilt} WHERE id = {game}")
    query(folder, f"UPDATE entries SET action = {spoilt} WHERE game_id = 5")
    query(folder, f"UPDATE documents SET body = {spoilt}")
    (held,) = query(folder, f"SELECT {spoilt}")
    assert "Game 5 is damaged" in find_damage(folder)

    with VirtualTable(folder) as table:
        assert "amage" in table.view()["notice"]["text"]
    for game, column in damaged.items():
        if column != "settings" or held != ("{}",):  # Those are settings, and are filled in.
            assert query(folder, f"SELECT {column} FROM games WHERE id = {game}") == [held]
    assert len(query(folder, "SELECT * FROM games")) == len(sound) + 2  # The demo, and the bin.
    kept = query(folder, "SELECT body FROM documents WHERE name LIKE 'table/setup %'")
    assert [json.loads(body)["latin-1"].strip() for (body,) in kept] == [held[0]]
    games, _ = exported(folder)
    assert all(games[game] == sound[game] for game in sound.keys() - {5, *damaged})


@pytest.mark.parametrize("table", ["games", "entries", "documents", "players"])
def test_a_broken_page_costs_only_what_it_held_and_the_file_is_kept(tmp_path, table):
    folder = old_folder(FIRST, tmp_path / "data")
    for which in ("entries WHERE game_id", "games WHERE id"):
        query(folder, f"DELETE FROM {which} > 15")  # The upgrade reads the moves of game 15.
    sound, _ = exported(folder)
    ((root,),) = query(folder, "SELECT rootpage FROM sqlite_master WHERE name = ?", table)
    data = bytearray((folder / "slaptable.db").read_bytes())
    at = (root - 1) * PAGE_BYTES
    if data[at] in (2, 5):  # An interior page, whose header names its last child.
        at = (int.from_bytes(data[at + 8 : at + 12]) - 1) * PAGE_BYTES
    data[at : at + PAGE_BYTES] = bytes(PAGE_BYTES)
    (folder / "slaptable.db").write_bytes(data)

    games, is_whole = exported(folder)
    assert (games[3], is_whole) == (sound[3], games.keys() == sound.keys())
    with VirtualTable(folder) as after:
        assert "before-restore-1" in after.view()["notice"]["text"]
        after.resume(3)
    assert exported(folder) == (games, is_whole)
    kept = (folder / "before-restore-1/slaptable.db").read_bytes()
    assert kept[100:] == data[100:]  # Opening a backup changes its header.


def test_no_file_but_a_migration_names_an_old_release():
    released = re.findall(r"^## (\d+\.\d+)", (ROOT / "CHANGELOG.md").read_text(), re.MULTILINE)
    commits = [each.name.removeprefix("release-") for each in FIRST.parent.glob("release-*")]
    numbers = "|".join(map(re.escape, released))
    old = re.compile(
        rf"{'|'.join(commits)}|(release|version|slaptable|up to|since|before) ({numbers})\b"
        r"|(earlier|older|old|first|previous|former) (release|daemon|table\b|slaptable)|legacy",
        re.IGNORECASE,
    )
    found = [
        f"{file.relative_to(ROOT)}: {line.strip()}"
        for package in ("host", "engine")
        for file in (ROOT / package).rglob("*")
        if file.suffix in (".py", ".js", ".ts", ".css", ".html") and not is_a_migration(file)
        for line in file.read_text().splitlines()
        if old.search(line)
    ]
    assert (len(released) > 3, found) == (True, [])
