"""Format 2 names each game's rules version, and fills in what format 1 could leave out."""

import sqlite3
from contextlib import suppress
from typing import Any

from pydantic import ValidationError

from slaptable.store.database import Database
from slaptable.store.documents import Documents
from slaptable.store.shapes import Object, parsed

_SETUP: dict[str, Any] = {
    "host": None,
    "handicaps_ms": {},
    "solo_phones": {},
    "dismissed": {},
    "next_button": None,
}
_SEAT = {
    "address": None,
    "awaited_paddle": None,
    "stands_in": False,
    "button": None,
    "awaits_button": False,
}
# Release a25db01 kept no record of holders, and only its dealt kinds had bots.
_GAMES_WITH_BOTS = (
    "SELECT id, seats FROM games WHERE kind LIKE '%-dealt' AND bot_seats AND NOT demo"
)


def upgrade(database: Database) -> None:
    documents = Documents(database)
    with database.write() as sql:
        for table in ("untallied", "appearances", "players"):
            sql.execute(f"DROP TABLE {table}")
        sql.execute("ALTER TABLE games ADD COLUMN rules_version INTEGER NOT NULL DEFAULT 1")
        sql.execute("ALTER TABLE games ADD COLUMN view_so_far TEXT")
        _add_checksums(sql, documents)
        if "restated" in documents.all("history"):
            documents.delete("history", "restated")
        _fill_in_setup(documents)
        _fill_in_holders(sql, documents)
        if buttons := documents.all("table").get("button-devices"):
            documents.put("table", "button-devices", {"uses": {}, **buttons})


def _add_checksums(sql: sqlite3.Connection, documents: Documents) -> None:
    """Adds a checksum to each document that has none, and so ends with its closing brace."""
    plain = "SELECT shelf, name, body FROM documents WHERE substr(body, -1) = '}'"
    for row in sql.execute(plain).fetchall():
        if all(isinstance(text, str) for text in row):
            collection, name, text = row
            with suppress(ValidationError):
                body = parsed(Object, text)
                sql.execute("DELETE FROM documents WHERE shelf = ? AND name = ?", row[:2])
                documents.put(collection, name, body)


def _fill_in_setup(documents: Documents) -> None:
    """A misshapen set-up is left for the table to set aside."""
    with suppress(AttributeError, KeyError, TypeError):
        setup = {**_SETUP, **documents.all("table")["setup"]}
        setup.setdefault("lent", _was_lent(setup))
        for key in ("seats", "waiting"):
            setup[key] = setup[key] and [{**_SEAT, **seat} for seat in setup[key]]
        documents.put("table", "setup", setup)


def _was_lent(setup: Object) -> bool:
    """If a player also has a waiting seat, that copy is stale, and must not replace theirs."""
    if setup["waiting"] is None:
        return False
    players = {seat["name"].casefold() for seat in setup["seats"] if not seat["bot"]}
    return players.isdisjoint(seat["name"].casefold() for seat in setup["waiting"])


def _fill_in_holders(sql: sqlite3.Connection, documents: Documents) -> None:
    """Marks a game as solo if its record does not say, and one person played it against bots."""
    records, damaged = documents.all("holders"), documents.damaged("holders")
    # Damage to a record's name makes it look missing, and then any phone may have held any hand.
    lost = documents.any_set_aside() or bool(documents.find_damage())
    solo = {str(game) for game, seats in sql.execute(_GAMES_WITH_BOTS) if _is_solo(seats)}
    for name in sorted(solo.union(records).difference(damaged)):
        record = records.get(name, {"hands": {}, "lost": lost})
        if record.get("solo") is None:
            documents.put("holders", name, {**record, "solo": name in solo})


def _is_solo(seats: str) -> bool:
    with suppress(ValidationError, KeyError):
        people = [not seat["bot"] or "stands_in" in seat for seat in parsed(list[Object], seats)]
        return sum(people) == 1 < len(people)
    return False
