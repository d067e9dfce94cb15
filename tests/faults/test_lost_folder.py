"""A data folder that is deleted or replaced under a running table, or is on a network share."""

import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from slaptable.errors import Fault
from slaptable.history import export
from slaptable.store import folder as data_folder
from slaptable.store.copies import back_up, restore
from slaptable.store.database import sqlite_uri
from slaptable.store.store import Store
from slaptable.table.table import Table
from slaptable.testing import VirtualTable
from tests.support.daemon import Daemon
from tests.support.folders import contents, leave_passes, stored_actions
from tests.support.table import inside, request

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the faults are made as on Linux")
PASS = {"type": "pass"}


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    (tmp_path / "home").mkdir()
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.delenv("STATE_DIRECTORY", raising=False)
    return tmp_path / "home"


@pytest.fixture
def table(tmp_path):
    """Game 1 is in the database's own file, and game 2 only in its journal."""
    with VirtualTable(leave_passes(tmp_path / "data", 1)) as table:
        table.start("hands-down")
        table.act(PASS)
        yield table


def notice(table):
    return table.view()["notice"]["text"]


def assert_holds_both_games(folder, passes):
    assert (stored_actions(folder, 1), stored_actions(folder, 2)) == (["pass"], ["pass"] * passes)


LOSSES = {
    "deleted": shutil.rmtree,
    "moved": lambda folder: folder.rename(folder.with_name("elsewhere")),
    "emptied": lambda folder: [file.unlink() for file in folder.iterdir()],
    **{
        f"no {name}": lambda folder, name=name: (folder / name).unlink()
        for name in ("slaptable.db", "slaptable.db-wal", "slaptable.db-shm")
    },
}


@pytest.mark.parametrize("lose", LOSSES.values(), ids=LOSSES)
def test_play_goes_on_and_a_power_cut_then_loses_nothing(table, tmp_path, lose):
    lose(table.folder)
    table.act(PASS)
    table.slap({1: 0, 2: 30})
    table.act({"type": "undo"})
    assert "It has written them all back" in notice(table)
    with pytest.raises(Fault, match="Another Slaptable"):
        Store(table.folder)
    cut = shutil.copytree(table.folder, tmp_path / "cut")
    assert stored_actions(cut, 1) == ["pass"]
    assert stored_actions(cut, 2) == ["pass", "pass", "verdict", "undo"]
    table.wait(30_000)
    table.act(PASS)
    assert table.view()["notice"] is None


def test_the_games_come_back_without_a_move(table, tmp_path):
    shutil.rmtree(table.folder)
    table.wait(1500)
    assert "deleted or replaced" in notice(table)
    assert_holds_both_games(shutil.copytree(table.folder, tmp_path / "cut"), 1)


def test_the_games_come_back_as_the_table_stops(table):
    shutil.rmtree(table.folder)
    table.close()
    assert_holds_both_games(table.folder, 1)


@pytest.mark.parametrize("how", ["folder", "file", "bytes"])
def test_what_took_their_place_is_kept_too(table, tmp_path, how):
    other = leave_passes(tmp_path / "other", 5)
    if how == "folder":
        shutil.rmtree(table.folder)
        other.rename(table.folder)
    else:
        put = shutil.move if how == "file" else shutil.copyfile
        put(other / "slaptable.db", table.folder / "slaptable.db")
    table.act(PASS)
    aside = table.folder / "before-restore-1"
    assert str(aside) in notice(table)
    assert ("may be missing" in notice(table)) == (how == "bytes")
    table.close()
    assert stored_actions(aside, 1) == ["pass"] * 5
    assert stored_actions(table.folder, 2) == ["pass"] * 2
    assert how == "bytes" or stored_actions(table.folder, 1) == ["pass"]


def run_sql(script):
    """In another process, as the sqlite3 program would."""
    code = "import sqlite3, sys; sqlite3.connect(sys.argv[1]).executescript(sys.argv[2])"
    return lambda file: subprocess.run([sys.executable, "-Sc", code, file, script], check=True)


HARMLESS = {
    "touched": lambda file: os.utime(file, (1, 1)),
    "journal touched": lambda file: os.utime(f"{file}-wal", (1, 1)),
    "checkpoint": run_sql("PRAGMA wal_checkpoint"),
    "journal emptied by SQLite": run_sql("PRAGMA wal_checkpoint(TRUNCATE)"),
    "vacuum": run_sql("VACUUM; PRAGMA wal_checkpoint"),
    "no lock": lambda file: file.with_suffix(".lock").unlink(),
}


@pytest.mark.parametrize("meddle", HARMLESS.values(), ids=HARMLESS)
def test_sound_games_raise_no_alarm(table, meddle):
    for _ in range(2):
        meddle(table.folder / "slaptable.db")
        table.act(PASS)
        table.wait(1500)
        assert table.view()["notice"] is None
    with pytest.raises(Fault, match="Another Slaptable"):
        Store(table.folder)
    table.close()
    assert not list(table.folder.glob("before-restore-*"))
    assert_holds_both_games(table.folder, 3)


def test_a_backup_that_is_copied_over_the_games_is_left_whole(tmp_path, home):
    folder, backup = leave_passes(tmp_path / "data", 1), tmp_path / "backup.db"
    back_up(folder, backup)
    with Store(folder) as store:
        store.documents.put("test", "more than is cached", {"text": "x" * 600_000})
    with VirtualTable(folder) as table:
        table.start("hands-down")
        inside(table).store.documents.put("test", "in the journal", {"text": "y" * 9000})
        shutil.copyfile(backup, folder / "slaptable.db")
        with pytest.raises(Fault, match="was overwritten"):
            table.act(PASS)
        cut = shutil.copytree(folder, tmp_path / "cut")
        with pytest.raises(Fault, match="was overwritten"):
            table.close()
    for each in (folder, cut):
        assert (each / "slaptable.db").read_bytes() == backup.read_bytes()
        assert back_up(each, tmp_path / "again.db") == 1


def test_an_emptied_journal_is_noticed_and_a_young_database_comes_back_whole(tmp_path):
    with VirtualTable(tmp_path / "data") as table:
        table.seat("Ana", "Ben")
        table.start("hands-down")
        table.act(PASS)
        os.truncate(table.folder / "slaptable.db-wal", 0)
        table.act(PASS)
        assert "was overwritten" in notice(table)
    assert stored_actions(table.folder, 1) == ["pass"] * 2


def test_small_files_come_back_with_the_games_unless_deleted_by_themselves(table):
    files = {"boards.json": "{}", "http-port": "8420", "pins.toml": "next = 5"}
    for name, text in {**files, "pins.toml": "next = 4", "unwanted": ""}.items():
        (table.folder / name).write_text(text)
    (table.folder / "pins.toml").chmod(0o600)
    table.wait(1500)
    (table.folder / "pins.toml").write_text(files["pins.toml"])
    (table.folder / "unwanted").unlink()
    table.wait(1500)
    shutil.rmtree(table.folder)
    table.wait(1500)
    assert {name: (table.folder / name).read_text() for name in files} == files
    assert (table.folder / "pins.toml").stat().st_mode & 0o777 == 0o600
    assert not (table.folder / "unwanted").exists()


@pytest.mark.parametrize("as_the_service", [False, True])
def test_a_folder_that_another_table_has_taken_is_left_to_it(
    table, home, tmp_path, monkeypatch, as_the_service
):
    if as_the_service:
        home = home.rename(tmp_path / "state")
        monkeypatch.setenv("STATE_DIRECTORY", str(home))
    shutil.rmtree(table.folder)
    with Store(leave_passes(table.folder, 5)):
        theirs, rescued = contents(table.folder), home / "slaptable-rescued-1.db"
        with pytest.raises(Fault, match=f"kept in {rescued}"):
            table.act(PASS)
        table.press_next()
        assert "does not count" in notice(table)
        with pytest.raises(Fault, match=f"kept in {rescued}"):
            table.close()
        assert contents(table.folder) == theirs
    assert list(home.iterdir()) == [rescued]
    restore(rescued, tmp_path / "restored")
    assert_holds_both_games(tmp_path / "restored", 1)


def test_with_nowhere_to_write_it_warns_and_goes_on_once_there_is(table, home):
    home.rmdir()
    shutil.rmtree(table.folder)
    table.folder.write_text("A file is in the way.")
    table.wait(1500)
    assert "lost once the table stops" in notice(table)
    inside(table).computer.power = "on"
    table.open_menu()
    table.choose("Switch off")
    assert "lost once the table stops" in table.view()["menu"]["page"]["note"]
    table.choose("Stay on")
    request(table, Table.show_menu, False)
    table.folder.unlink()
    table.wait(6000)
    assert "written them all back" in notice(table)
    table.act(PASS)
    table.close()
    assert_holds_both_games(table.folder, 2)


@pytest.mark.slow
@pytest.mark.parametrize("can_come_back", [True, False])
def test_the_tables_last_words_are_true(tmp_path, home, can_come_back):
    folder = leave_passes(tmp_path / "data", 1)
    with Daemon(folder) as daemon:
        if can_come_back:
            folder.rename(tmp_path / "gone")
        else:
            daemon.process.send_signal(signal.SIGSTOP)  # so that it cannot mend between these two
            shutil.rmtree(folder)
            folder.write_text("A file is in the way.")
            daemon.process.send_signal(signal.SIGCONT)
        assert daemon.act(PASS).status_code == (200 if can_come_back else 503)
        daemon.process.terminate()
        assert ("Every move is saved" in daemon.process.stdout.read()) == can_come_back
        assert daemon.process.wait(60) == (0 if can_come_back else 1)
        if not can_come_back:
            assert f"kept in {home}" in daemon.log.splitlines()[-1]
    assert not can_come_back or stored_actions(folder, 1) == ["pass"] * 2


@pytest.mark.slow
def test_after_an_overwriting_the_table_does_not_say_that_every_move_is_saved(tmp_path):
    folder, backup = leave_passes(tmp_path / "data", 1), tmp_path / "backup.db"
    back_up(folder, backup)
    with Daemon(folder) as daemon:
        shutil.copyfile(backup, folder / "slaptable.db")
        daemon.act(PASS)
        daemon.process.terminate()
        assert "Every move is saved" not in daemon.process.stdout.read()
        assert daemon.process.wait(60) == 1
        assert "may be missing" in daemon.log.splitlines()[-1]


@pytest.fixture
def mount(tmp_path, monkeypatch):
    """Says that a folder is a file system of some kind."""
    mounts = tmp_path / "mounts"
    mounts.write_text("/dev/root / ext4 rw 0 0\n")
    monkeypatch.setattr(data_folder, "MOUNTS", mounts)

    def mount(folder, kind):
        escaped = str(folder).replace(" ", r"\040")
        mounts.write_text(f"{mounts.read_text()}//nas/games {escaped} {kind} rw 0 0\n")

    return mount


@pytest.mark.parametrize("kind", ["cifs", "nfs4", "fuse.sshfs"])
def test_a_share_is_refused_and_its_games_come_out_whole(table, tmp_path, mount, kind):
    share = shutil.copytree(table.folder, tmp_path / "the nas" / "games")
    (share / "slaptable.db-shm").unlink()
    (tmp_path / "link").symlink_to(share)
    mount(share.parent, "autofs")
    mount(share.parent, kind)
    before = {file: file.read_bytes() for file in share.iterdir()}
    for folder in (share, share / "new", tmp_path / "link"):
        with pytest.raises(Fault, match=r"network share.*slaptable backup --data"):
            Store(folder)
    assert back_up(share, tmp_path / "copy.db") == 2
    assert b"Ana" in b"".join(export.pieces(share, "csv", "games"))
    with pytest.raises(Fault, match="network share"):
        restore(tmp_path / "copy.db", share)
    assert {file: file.read_bytes() for file in share.iterdir()} == before
    restore(tmp_path / "copy.db", tmp_path / "the nas 2")
    assert_holds_both_games(tmp_path / "the nas 2", 1)


def test_a_disk_that_is_mounted_inside_a_share_is_no_share(tmp_path, mount):
    mount(tmp_path, "nfs")
    mount(tmp_path / "stick", "vfat")
    assert stored_actions(leave_passes(tmp_path / "stick" / "games", 1), 1) == ["pass"]


@pytest.mark.parametrize(
    ("real", "is_share"),
    [(r"\\nas\games", True), (r"\\?\UNC\nas\games", True), (r"\\?\C:\games", False)],
)
def test_a_windows_share_is_known_by_its_real_path(tmp_path, monkeypatch, real, is_share):
    monkeypatch.setattr("os.path.realpath", lambda _path: real)
    assert data_folder.is_on_a_share(tmp_path) == is_share


def test_sqlite_takes_the_address_of_a_windows_share(table):
    """Linux reads //tmp/x as /tmp/x, so its first folder can stand in for the server."""
    file = table.folder / "slaptable.db"
    with closing(sqlite3.connect(sqlite_uri(f"file:/{file}"), uri=True)) as sql:
        assert sql.execute("SELECT count(*) FROM games").fetchone() == (2,)
