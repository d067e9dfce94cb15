"""Data folders as earlier releases left them."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

FIXTURES = Path(__file__).parents[1] / "fixtures"
FIRST = FIXTURES / "games-1.db"
MISJUDGED = FIXTURES / "release-a25db01/misjudged.db"
EVENING = FIXTURES / "release-6b44e17/evening.db"


def old_folder(fixture, folder):
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    shutil.copyfile(fixture, folder / "slaptable.db")
    return folder


def query(folder, statement, *values):
    with closing(sqlite3.connect(folder / "slaptable.db", isolation_level=None)) as sql:
        sql.text_factory = lambda data: data.decode("latin-1")
        return sql.execute(statement, values).fetchall()


def dump(folder):
    """The database's format, schema and rows."""
    with closing(sqlite3.connect(folder / "slaptable.db")) as sql:
        return [sql.execute("PRAGMA user_version").fetchone(), *sql.iterdump()]


def put_plain(folder, collection, name, body):
    """Stores a document as the first release did, with no checksum."""
    query(folder, "REPLACE INTO documents VALUES (?, ?, ?)", collection, name, json.dumps(body))
