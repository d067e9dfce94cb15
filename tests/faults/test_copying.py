"""`backup`, `restore` and `export`, killed or refused at each of their file operations."""

import errno
import json
import shutil
import sqlite3
import sys
from contextlib import closing
from itertools import count

import pytest

from slaptable.store.copies import back_up, restore
from slaptable.store.folder import reading
from slaptable.store.store import Store
from slaptable.testing import VirtualTable
from tests.support.faulty_disk import CHANGES, KILLED, faulty_disk

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="the faults are made as on Linux"),
]
PAGE = 4096
TABLES_OWN = {"slaptable.db", "slaptable.db-wal", "slaptable.db-shm", "slaptable.lock"}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    with faulty_disk(tmp_path_factory.mktemp("shim")) as run:
        yield run


@pytest.fixture(scope="module")
def originals(tmp_path_factory):
    """`killed` has three games, all in its journal, as has `stopped`. The backup has one."""
    home = tmp_path_factory.mktemp("originals")
    (home / "stick").mkdir()
    with VirtualTable(home / "stopped") as table:
        table.seat("Ana", "Ben")
        for game in range(3):
            table.start("hands-down")
            table.act({"type": "pass"})
            if game == 0:
                back_up(table.folder, home / "stick" / "backup.db")
        shutil.copytree(table.folder, home / "killed")
    return home


class Disks:
    def __init__(self, originals, home):
        self._originals, self.home = originals, home
        self.data, self.stick = home / "data", home / "stick"
        self.backup = self.stick / "backup.db"
        self.reset()
        self.old, self.new = rows_in(self.data), rows_of(self.backup)
        self.reset()

    def reset(self, table="killed"):
        for original, folder in ((table, self.data), ("stick", self.stick)):
            shutil.rmtree(folder, ignore_errors=True)
            shutil.copytree(self._originals / original, folder)

    def extras(self):
        return sorted({path.name for path in self.data.iterdir()} - TABLES_OWN)

    def on_the_stick(self):
        return sorted(path.name for path in self.stick.iterdir())


@pytest.fixture
def disks(originals, tmp_path):
    return Disks(originals, tmp_path)


def rows_in(folder):
    with reading(folder) as database, database.read() as sql:
        return list(sql.iterdump())


def rows_of(file):
    with closing(sqlite3.connect(file)) as sql:
        return list(sql.iterdump())


def at_each_operation(run, disks, arguments, **fault):
    """Yields what the command printed, with the disks as it left them, until it succeeds."""
    for after in count():
        disks.reset()
        status, printed = run(*arguments, "--data", disks.data, after=after, **fault)
        if status == 0:
            return
        assert status == (1 if fault.get("error") else KILLED), printed
        yield printed


def test_a_killed_restore_leaves_the_old_games_or_the_new(run, disks):
    outcomes, command = [], ("restore", disks.backup)
    for _ in at_each_operation(run, disks, command, failing=CHANGES, under=disks.home):
        found = rows_in(disks.data)
        assert found in (disks.old, disks.new)
        outcomes.append(found == disks.new)
        Store(disks.data).close()
        assert rows_in(disks.data) == found
        assert disks.extras() in ([[]] * (found == disks.old) + [["before-restore-1"]])
        if disks.extras():
            assert rows_in(disks.data / "before-restore-1") == disks.old
    assert outcomes == sorted(outcomes)
    assert outcomes.count(False) > 50
    assert outcomes.count(True) > 0


def test_a_killed_backup_leaves_the_older_backup_or_the_newer_and_the_next_tidies_up(run, disks):
    outcomes, command = [], ("backup", disks.backup, "--force")
    for _ in at_each_operation(run, disks, command, failing=CHANGES, under=disks.home):
        found = rows_of(disks.backup)
        assert found in (disks.old, disks.new)
        outcomes.append(found == disks.old)
        assert rows_in(disks.data) == disks.old
        back_up(disks.data, disks.backup)
        assert disks.on_the_stick() == ["backup.db"]
    assert outcomes == sorted(outcomes)
    assert outcomes.count(False) > 20
    assert outcomes.count(True) > 0


def test_a_restore_that_runs_out_of_space_blames_the_disk_and_leaves_nothing(run, disks):
    fault = {"failing": "write", "under": disks.data, "error": errno.ENOSPC}
    refusals = 0
    for printed in at_each_operation(run, disks, ("restore", disks.backup), **fault):
        refusals += 1
        assert printed.startswith(f"slaptable: {disks.data}")
        assert "full" in printed or "No space" in printed
        assert (rows_in(disks.data), disks.extras()) == (disks.old, [])
    assert refusals > 10
    assert rows_in(disks.data) == disks.new


def test_a_backup_that_runs_out_of_space_blames_the_stick_and_leaves_nothing(run, disks):
    fault = {"failing": "write", "under": disks.stick, "error": errno.ENOSPC}
    refusals = 0
    for printed in at_each_operation(run, disks, ("backup", disks.backup, "--force"), **fault):
        refusals += 1
        assert printed.startswith(f"slaptable: {disks.backup} cannot be written")
        assert (rows_of(disks.backup), disks.on_the_stick()) == (disks.new, ["backup.db"])
    assert refusals > 5


@pytest.mark.parametrize("table", ["stopped", "killed"])
@pytest.mark.parametrize("error", [errno.ENOSPC, errno.EROFS], ids=["full", "read-only"])
def test_games_are_copied_off_a_disk_that_takes_no_write(run, disks, table, error):
    fault = {"failing": "write name", "under": disks.data, "error": error}
    for command, file in (("backup", "copy.db"), ("export", "copy.json")):
        disks.reset(table)
        status, printed = run(command, disks.stick / file, "--data", disks.data, **fault)
        assert status == 0, printed
        assert rows_in(disks.data) == disks.old
        if command == "backup":
            assert rows_of(disks.stick / file) == disks.old
    assert len(json.loads((disks.stick / "copy.json").read_text())["games"]) == 3


@pytest.mark.parametrize(
    ("failing", "error"), [("lock", errno.ENOLCK), ("flush-folder", errno.EINVAL)]
)
def test_a_share_takes_a_backup_and_gives_it_back(run, disks, failing, error):
    fault, copy = {"failing": failing, "under": disks.stick, "error": error}, disks.stick / "a.db"
    assert run("backup", copy, "--data", disks.data, **fault)[0] == 0
    assert run("restore", copy, "--data", disks.home / "other", **fault)[0] == 0
    assert rows_in(disks.home / "other") == disks.old


def test_a_stick_that_cannot_flush_the_copy_is_a_failure(run, disks):
    fault = {"failing": "flush-file", "under": disks.stick, "error": errno.EIO}
    status, printed = run("backup", disks.stick / "a.db", "--data", disks.data, **fault)
    assert (status, "a.db cannot be written" in printed) == (1, True)
    assert disks.on_the_stick() == ["backup.db"]


def test_a_card_with_an_unreadable_page_is_blamed_and_can_be_restored_to(run, disks):
    file = disks.data / "slaptable.db"
    disks.reset("stopped")
    for byte in range(200, file.stat().st_size, PAGE):
        disks.reset("stopped")
        fault = {"failing": "read", "under": file, "error": errno.EIO, "byte": byte}
        status, printed = run("backup", disks.stick / "a.db", "--data", disks.data, **fault)
        assert (status, disks.on_the_stick()) == (1, ["backup.db"])
        assert printed.startswith(f"slaptable: {file}")
        assert "its disk is failing" in printed or byte < PAGE
    assert run("restore", disks.backup, "--data", disks.data, **fault)[1].startswith("Restored")
    assert rows_in(disks.data) == disks.new
    restore(disks.data / "before-restore-1" / "slaptable.db", disks.data)
    assert rows_in(disks.data) == disks.old


def test_a_backup_that_cannot_be_read_is_blamed(run, disks):
    fault = {"failing": "read", "under": disks.stick, "error": errno.EIO}
    status, printed = run("restore", disks.backup, "--data", disks.data, **fault)
    assert (status, f"{disks.backup} cannot be read" in printed) == (2, True)
    assert (rows_in(disks.data), disks.extras()) == (disks.old, [])
