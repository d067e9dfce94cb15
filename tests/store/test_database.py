"""The file's format, from release to release."""

import sqlite3
from contextlib import closing

import pytest

from slaptable.errors import Fault
from slaptable.store import database
from slaptable.store import folder as data_folder
from slaptable.store.folder import reading
from slaptable.store.schema import MIGRATIONS
from slaptable.store.store import Store

ADD_NOTES = "ALTER TABLE games ADD COLUMN note TEXT;"


@pytest.fixture
def folder(tmp_path):
    with Store(tmp_path) as first:
        first.documents.put("notes", "kept", {"a": 1})
    return tmp_path


@pytest.fixture
def release(monkeypatch):
    """Stands in for a later release, with these further steps."""

    def install(*steps):
        for module in (database, data_folder):
            monkeypatch.setattr(module, "MIGRATIONS", (*MIGRATIONS, *steps))

    return install


def format_and_columns(folder):
    with closing(sqlite3.connect(folder / "slaptable.db")) as sql:
        columns = {row[1] for row in sql.execute("PRAGMA table_info(games)")}
        return sql.execute("PRAGMA user_version").fetchone()[0], columns


def test_a_later_release_runs_each_step_once_and_keeps_the_data(folder, release):
    release(ADD_NOTES, "ALTER TABLE games RENAME COLUMN note TO remark;")
    for _start in range(2):
        with Store(folder) as later:
            assert later.documents.all("notes") == {"kept": {"a": 1}}
    version, columns = format_and_columns(folder)
    assert (version, "remark" in columns) == (len(MIGRATIONS) + 2, True)


def test_a_step_that_fails_half_way_leaves_the_old_format_whole(folder, release):
    before = format_and_columns(folder)
    release(f"{ADD_NOTES} DELETE FROM documents; DROP TABLE no_such_table;")
    with pytest.raises(Fault, match="no_such_table"):
        Store(folder)
    assert format_and_columns(folder) == before
    release()
    with Store(folder) as again:
        assert again.documents.all("notes") == {"kept": {"a": 1}}


@pytest.mark.parametrize("opening", [Store, reading])
def test_an_earlier_release_refuses_the_later_format_and_leaves_it_alone(folder, release, opening):
    release(ADD_NOTES)
    Store(folder).close()
    before = (folder / "slaptable.db").read_bytes()
    release()
    with pytest.raises(Fault, match="newer Slaptable"):
        opening(folder)
    assert (folder / "slaptable.db").read_bytes() == before


def test_a_reader_never_migrates(folder, release):
    release(ADD_NOTES)
    with pytest.raises(Fault, match="Start the table once"):
        reading(folder)
    assert format_and_columns(folder)[0] == len(MIGRATIONS)


def test_a_reader_sees_one_instant_and_does_not_hold_up_the_writer(folder):
    with Store(folder) as writer, reading(folder) as reader, reader.read() as sql:
        writer.documents.put("notes", "later", {})
        assert sql.execute("SELECT name FROM documents").fetchall() == [("kept",)]


def test_a_folder_may_have_any_name(tmp_path):
    folder = tmp_path / "Zoë's games? 100% #1"
    Store(folder).close()
    reading(folder).close()
    assert (folder / "slaptable.db").stat().st_size
