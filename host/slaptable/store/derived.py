"""Rebuilds what a copy of the database derives from its rows: the indexes and `sitters`."""

import sqlite3

_SITTERS = "FROM sqlite_master WHERE name = 'sitters'"
_MISSING = "SELECT * FROM people_in_seats EXCEPT SELECT * FROM sitters"


def has_damaged_sitters(sql: sqlite3.Connection) -> bool:
    if not sql.execute(f"SELECT 1 {_SITTERS}").fetchall():
        return False
    try:
        return not _is_sound(sql, "sitters") or bool(sql.execute(_MISSING).fetchall())
    except sqlite3.DatabaseError:
        return True


def rebuild(sql: sqlite3.Connection) -> None:
    if not has_damaged_sitters(sql):
        sql.execute("REINDEX")
        return
    (definition,) = sql.execute(f"SELECT sql {_SITTERS}").fetchone()
    # DROP TABLE fails on a broken page, so the table is unlisted, and VACUUM frees its pages.
    sql.executescript(
        f"PRAGMA writable_schema = ON; DELETE {_SITTERS}; PRAGMA writable_schema = RESET; REINDEX"
    )
    # The other tables are checked first, because VACUUM would hide that they have lost rows.
    tables = sql.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
    if not all(_is_sound(sql, table) for (table,) in tables):
        raise sqlite3.DatabaseError("it fails SQLite's integrity check")
    sql.executescript(f"VACUUM; {definition}; REPLACE INTO sitters SELECT * FROM people_in_seats")


def _is_sound(sql: sqlite3.Connection, table: str) -> bool:
    return sql.execute("SELECT * FROM pragma_integrity_check(?)", (table,)).fetchall() == [("ok",)]
