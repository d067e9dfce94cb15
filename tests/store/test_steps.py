"""Exports, backups and restores go in steps, which can be shown, and can be the last."""

import os
from concurrent.futures import CancelledError
from itertools import count

import pytest

from slaptable import upgrades
from slaptable.backups import checked_backup
from slaptable.history import export
from slaptable.store import stepwise
from slaptable.store.store import Store
from tests.support import cli
from tests.support.folders import contents
from tests.support.many_games import NEWEST, many_games
from tests.support.old_folders import FIRST, dump, old_folder

JOBS = {
    "export": lambda data, out, track: export.save(data, out / "games.csv", "csv", "games", track),
    "backup": lambda data, out, track: checked_backup(data, out / "copy.db", track),
    "restore": lambda data, _out, track: upgrades.restore(NEWEST, data, track),
}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(stepwise, "_PAGES_A_STEP", 10)
    return many_games(tmp_path / "data", 0)


@pytest.mark.parametrize("ending", [CancelledError, KeyboardInterrupt])
@pytest.mark.parametrize(
    ("job", "last"),
    [
        ("export", "Exporting"),
        ("backup", "Checking the games"),
        ("backup", "Copying"),
        ("backup", "Checking the file"),
        ("restore", "Checking the file"),
    ],
)
def test_a_job_that_is_ended_at_a_step_leaves_nothing_and_reports_no_damage(
    folder, tmp_path, job, last, ending
):
    def track(steps, doing):
        for number, step in enumerate(steps):
            if (doing, number) == (last, 1):
                raise ending
            yield step

    (out := tmp_path / "out").mkdir()
    before = dump(folder)
    with pytest.raises(ending) as raised:
        JOBS[job](folder, out, track)
    assert (raised.type, contents(out), dump(folder)) == (ending, {}, before)
    assert list(folder.glob(".*")) == []


def test_a_backup_is_of_one_instant_though_the_table_writes_between_its_steps(folder, tmp_path):
    before, writes = dump(folder), count()

    def writing_meanwhile(steps, doing):
        for step in steps:
            if doing == "Copying":
                store.documents.put("mine", str(next(writes)), {})
                with store.database.read() as sql:
                    sql.execute("PRAGMA wal_checkpoint")
            yield step

    (tmp_path / "copy").mkdir()
    with Store(folder) as store:
        checked_backup(folder, tmp_path / "copy/slaptable.db", writing_meanwhile)
    assert (dump(tmp_path / "copy"), next(writes) > 2) == (before, True)


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="it needs a pty")
@pytest.mark.parametrize(
    ("command", "shown"),
    [
        (["export", "games.csv"], "Exporting"),
        (["backup"], "Checking the file"),
        (["restore", FIRST], "Copying"),
        # No trace can be recorded to a folder, so the table stops once it has opened its store.
        (["serve", "--no-browser", "--http-port", "0", "--record", "/"], "Upgrading Hand and Foot"),
    ],
)
def test_a_terminal_is_shown_the_progress(tmp_path, command, shown):
    screen, terminal = os.openpty()
    arguments = [*command, "--data", old_folder(FIRST, tmp_path / "data")]
    with os.fdopen(terminal, "w") as stderr:
        process = cli.start(arguments, stderr, cwd=tmp_path, env=os.environ | {"TERM": "xterm"})
    printed = b""
    with os.fdopen(screen, "rb", buffering=0) as display, process.stdout:
        while shown.encode() not in printed:
            printed += display.read(4096)
        process.terminate()
        process.wait(60)
    assert "%" in printed.decode(errors="replace")
