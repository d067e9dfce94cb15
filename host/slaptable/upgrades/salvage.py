"""Copies what can be read from a database with broken pages.

SQLite refuses to commit a transaction that has met such a page, so no step could skip it.
"""

import sqlite3
from contextlib import suppress

# What cannot be read leaves a row that reads as damaged, so that the loss stays known.
_LOST_GAME = """
    INSERT INTO games
    (id, kind, started_at, demo, bot_seats, standing, seats, names, settings, luck)
    VALUES (?, '', '', 0, 0, '', '', '', '', '')
"""
_LOST_MOVES = "REPLACE INTO entries VALUES (?, 0, -1, '', '', '')"
_LOST_DOCUMENTS = "REPLACE INTO documents VALUES ('table', 'lost', '')"


def copy_readable(source: sqlite3.Connection, target: sqlite3.Connection) -> None:
    def copied(table: str, which: str = "") -> bool:
        with suppress(sqlite3.DatabaseError):
            for row in source.execute(f"SELECT * FROM {table} {which}"):
                target.execute(f"REPLACE INTO {table} VALUES ({','.join('?' * len(row))})", row)
            return True
        return False

    for pragma in ("user_version", "application_id"):
        target.execute(f"PRAGMA {pragma} = {source.execute(f'PRAGMA {pragma}').fetchone()[0]}")
    schema = "SELECT type, name, sql FROM sqlite_master WHERE name NOT LIKE 'sqlite%'"
    for kind, name, statement in source.execute(schema).fetchall():
        target.execute(statement)
        if kind == "table" and name not in ("games", "entries", "documents"):
            copied(name)
    if not copied("documents"):
        copied("documents", "ORDER BY shelf DESC, name DESC")  # These lie past the broken page.
        target.execute(_LOST_DOCUMENTS)
    for game_id in range(1, _last_game(source) + 1):
        if not copied("games", f"WHERE id = {game_id}"):
            target.execute(_LOST_GAME, (game_id,))
        if not copied("entries", f"WHERE game_id = {game_id}"):
            target.execute(_LOST_MOVES, (game_id,))


def _last_game(source: sqlite3.Connection) -> int:
    with suppress(sqlite3.DatabaseError):
        return int(
            source.execute("SELECT total(id) FROM (SELECT max(id) id FROM games)").fetchone()[0]
        )
    return int(source.execute("SELECT total(seq) FROM sqlite_sequence").fetchone()[0])
