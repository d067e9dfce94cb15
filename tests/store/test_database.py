"""The file's format, from release to release."""

import sqlite3
from contextlib import closing

import pytest

from slaptable.errors import Fault
from slaptable.store.folder import reading
from slaptable.store.schema import FORMAT
from slaptable.store.store import Store
from slaptable.upgrades import open_store


@pytest.fixture
def folder(tmp_path):
    with Store(tmp_path) as first:
        first.documents.put("notes", "kept", {"a": 1})
    return tmp_path


@pytest.mark.parametrize("opening", [open_store, reading])
def test_a_later_format_is_refused_and_left_alone(folder, opening):
    with closing(sqlite3.connect(folder / "slaptable.db")) as sql:
        sql.execute(f"PRAGMA user_version = {FORMAT + 1}")
    before = (folder / "slaptable.db").read_bytes()
    with pytest.raises(Fault, match="newer Slaptable"):
        opening(folder)
    assert (folder / "slaptable.db").read_bytes() == before


def test_a_reader_sees_one_instant_and_does_not_hold_up_the_writer(folder):
    with Store(folder) as writer, reading(folder) as reader, reader.read() as sql:
        writer.documents.put("notes", "later", {})
        assert sql.execute("SELECT name FROM documents").fetchall() == [("kept",)]


def test_a_folder_may_have_any_name(tmp_path):
    folder = tmp_path / "Zoë's games? 100% #1"
    Store(folder).close()
    reading(folder).close()
    assert (folder / "slaptable.db").stat().st_size
