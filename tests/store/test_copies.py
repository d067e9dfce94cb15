"""Backups and restoring them."""

import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event

import pytest

from slaptable.errors import Fault
from slaptable.history.archive import read_game
from slaptable.store.copies import back_up, restore
from slaptable.store.store import Store
from slaptable.testing import VirtualTable
from slaptable_engine import BadInput
from tests.support.folders import contents, leave_passes, stored_actions
from tests.support.table import inside

PASS = {"type": "pass"}
PAGE = 4096


@pytest.fixture
def backup(tmp_path):
    back_up(leave_passes(tmp_path / "old", 1), tmp_path / "backup.db")
    return tmp_path / "backup.db"


def test_a_backup_taken_under_writes_restores_whole(tmp_path):
    shown, enough = [], Event()  # each view, and the score that goes with it

    def play_on(table):
        while not enough.is_set():
            pairs = len(shown) % 7
            table.act({"type": "fix", "hands": [4, 4], "pairs": [pairs, 1]})
            shown.append((table.state(), pairs))

    with VirtualTable(tmp_path / "live") as table, ThreadPoolExecutor() as pool:
        table.seat("Ana", "Ben")
        table.start("hands-down")
        playing, taken = pool.submit(play_on, table), []
        try:
            while len(taken) < 5 and not playing.done():
                before, file = len(shown), tmp_path / f"{len(taken)}.db"
                back_up(table.folder, file)
                if 0 < before < len(shown):  # moves were made meanwhile
                    taken.append((before, file))
        finally:
            enough.set()
        playing.result()

    for before, file in taken:
        assert restore(file, tmp_path / file.stem) == (1, None)
        with (
            VirtualTable(tmp_path / file.stem) as restored,
            inside(restored).store.database.read() as sql,
        ):
            version = restored.view()["game"]["version"]
            assert version >= before
            assert (restored.state(), read_game(sql, 1).sides[0].score) == shown[version - 1]


def test_restoring_keeps_what_it_replaces_and_can_be_taken_back(tmp_path, backup):
    folder = leave_passes(tmp_path / "new", 3)
    _, replaced = restore(backup, folder)
    assert stored_actions(folder, 1) == ["pass"]
    _, replaced_again = restore(replaced, folder)
    assert stored_actions(folder, 1) == ["pass"] * 3
    assert stored_actions(replaced_again.parent, 1) == ["pass"]


def test_the_last_moves_before_a_power_cut_are_kept_too(tmp_path, backup):
    with VirtualTable(leave_passes(tmp_path / "live", 1)) as table:
        table.act(PASS)
        folder = shutil.copytree(table.folder, tmp_path / "cut")
    _, replaced = restore(backup, folder)
    assert stored_actions(folder, 1) == ["pass"]
    restore(replaced, folder)
    assert stored_actions(folder, 1) == ["pass"] * 2


def test_a_damaged_database_is_replaced_and_kept(tmp_path, backup):
    (tmp_path / "slaptable.db").write_text("static")
    _, replaced = restore(backup, tmp_path)
    assert (stored_actions(tmp_path, 1), replaced.read_text()) == (["pass"], "static")


def run_sql(file, statement):
    with closing(sqlite3.connect(file)) as sql:
        sql.execute(statement)


def wipe_a_page(file):
    data = file.read_bytes()
    file.write_bytes(data[: 5 * PAGE] + bytes(PAGE) + data[6 * PAGE :])


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: file.unlink(), "no such file"),
        (lambda file: file.write_bytes(b""), "not a Slaptable backup"),
        (lambda file: file.write_text("game,player\n" * 99), "not a Slaptable backup"),
        (lambda file: run_sql(file, "PRAGMA application_id = 1"), "not a Slaptable backup"),
        (lambda file: file.write_bytes(file.read_bytes()[:-PAGE]), "is damaged"),
        (wipe_a_page, "is damaged"),
        (lambda file: run_sql(file, "PRAGMA user_version = 99"), "newer Slaptable"),
    ],
    ids=["missing", "empty", "text", "foreign", "cut short", "page wiped", "newer"],
)
def test_a_bad_backup_is_named_and_changes_nothing(tmp_path, backup, spoil, cause):
    folder = leave_passes(tmp_path / "new", 2)
    before = contents(folder)
    spoil(backup)
    with pytest.raises(BadInput, match=cause) as refusal:
        restore(backup, folder)
    assert str(refusal.value).startswith(str(backup))
    assert contents(folder) == before


def test_nothing_is_restored_under_a_running_table(tmp_path, backup):
    with Store(leave_passes(tmp_path / "new", 2)), pytest.raises(Fault, match="Stop it"):
        restore(backup, tmp_path / "new")
    assert stored_actions(tmp_path / "new", 1) == ["pass"] * 2


def test_a_damaged_database_never_replaces_a_good_backup(tmp_path, backup):
    good = backup.read_bytes()
    wipe_a_page(tmp_path / "old" / "slaptable.db")
    with pytest.raises(Fault, match="is damaged"):
        back_up(tmp_path / "old", backup)
    assert backup.read_bytes() == good


def test_a_flipped_bit_in_an_index_stops_neither_a_backup_nor_going_back(tmp_path, backup):
    file = leave_passes(tmp_path / "new", 2) / "slaptable.db"
    with closing(sqlite3.connect(file)) as sql:
        index = "SELECT rootpage FROM sqlite_master WHERE name = 'listed_games_by_state'"
        (page,) = sql.execute(index).fetchone()
    data = bytearray(file.read_bytes())
    data[page * PAGE - 1] ^= 1
    file.write_bytes(data)
    with closing(sqlite3.connect(file)) as sql:
        assert "listed_games_by_state" in sql.execute("PRAGMA integrity_check").fetchone()[0]
    assert back_up(file.parent, tmp_path / "copy.db") == 1
    _, replaced = restore(backup, file.parent)
    for each in (replaced, tmp_path / "copy.db"):
        restore(each, file.parent)
        assert stored_actions(file.parent, 1) == ["pass"] * 2
        with closing(sqlite3.connect(file)) as sql:
            assert sql.execute("PRAGMA integrity_check").fetchone() == ("ok",)


def spoil_page_of(table, file, spoil):
    with closing(sqlite3.connect(file)) as sql:
        query = "SELECT rootpage FROM sqlite_master WHERE name = ?"
        (page,) = sql.execute(query, (table,)).fetchone()
    data, its_bytes = bytearray(file.read_bytes()), slice((page - 1) * PAGE, page * PAGE)
    data[its_bytes] = spoil(data[its_bytes])
    file.write_bytes(data)


def zeroed(page):
    return bytes(len(page))


def with_a_row_fewer(page):
    return page[:4] + bytes([page[4] - 1]) + page[5:]


def with_a_bit_flipped(page):
    """The file still passes SQLite's integrity check."""
    start = int.from_bytes(page[5:7]) + 4
    return page[:start] + bytes([page[start] ^ 0x40]) + page[start + 1 :]


@pytest.mark.parametrize("spoil", [zeroed, with_a_row_fewer, with_a_bit_flipped])
def test_who_sat_where_is_rebuilt_by_a_backup_and_by_a_restore(tmp_path, spoil):
    def contents_of(file):
        with closing(sqlite3.connect(file)) as sql:
            return sorted(sql.iterdump()), sql.execute("PRAGMA integrity_check").fetchall()

    file = leave_passes(tmp_path / "live", 2) / "slaptable.db"
    whole = contents_of(file)
    spoil_page_of("sitters", file, spoil)
    back_up(file.parent, tmp_path / "copy.db")
    restore(file, tmp_path / "new")
    assert contents_of(tmp_path / "copy.db") == whole
    assert contents_of(tmp_path / "new/slaptable.db") == whole


def test_rebuilding_who_sat_where_hides_no_lost_game(tmp_path, backup):
    spoil_page_of("sitters", backup, zeroed)
    spoil_page_of("games", backup, with_a_row_fewer)
    with pytest.raises(BadInput, match="is damaged"):
        restore(backup, tmp_path / "new")


@pytest.mark.parametrize("by_the_release", [False, True], ids=["today's", "the release's"])
def test_a_backup_over_a_database_copied_by_hand_restores_every_game(tmp_path, by_the_release):
    target, journal = tmp_path / "copy.db", tmp_path / "copy.db-wal"
    with VirtualTable(tmp_path / "live") as table:
        table.seat("Ana", "Ben")
        for game in range(5):
            if game == 2:
                target.write_bytes((table.folder / "slaptable.db").read_bytes())
                stale = (table.folder / "slaptable.db-wal").read_bytes()
                journal.write_bytes(stale)
            table.start("hands-down")
        back_up(table.folder, target)
    assert not journal.exists()
    if by_the_release:  # which left the journal there
        journal.write_bytes(stale)
    assert restore(target, tmp_path / "restored") == (5, None)
