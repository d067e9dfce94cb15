"""Format 3 makes a record of each person. Until then, a person was the spelling of a name."""

import json
import sqlite3
from contextlib import suppress
from typing import Any

from slaptable.people.names import is_unnamed, name_key
from slaptable.store.database import Damaged, Database, compact_json
from slaptable.store.documents import Documents

Seats = list[dict[str, Any]]

_PEOPLE = """
    CREATE TABLE people (
        id INTEGER PRIMARY KEY, name TEXT, handicap_ms INTEGER, merged_into INTEGER
    )
"""
_MISSHAPEN = (AttributeError, KeyError, TypeError, ValueError)  # Such a row is left as it is.


def upgrade(database: Database) -> None:
    people, documents = _People(), Documents(database)
    with database.write() as sql:
        sql.execute(_PEOPLE)
        _note_games(sql, people)
        with suppress(Damaged, *_MISSHAPEN):
            if setup := documents.get("table", "setup", dict):
                _note_setup(setup, people)
                documents.put("table", "setup", setup)
        rows = (
            (id, people.names.get(id), people.handicaps_ms.get(id)) for id in people.ids.values()
        )
        sql.executemany("INSERT INTO people VALUES (?, ?, ?, NULL)", rows)


class _People:
    def __init__(self) -> None:
        self.ids: dict[str, int] = {}  # By the key of the name.
        self.names: dict[int, str] = {}
        self.handicaps_ms: dict[int, int] = {}
        self._seconds: dict[str, int] = {}  # The id of each second look-alike, by its spelling.

    def id_of(self, key: str, name: str | None = None) -> int:
        id = self.ids.setdefault(key, len(self.ids) + 1)
        if not is_unnamed(key.strip()):
            self.names.setdefault(id, name or key)
        return id

    def give_ids(self, seats: Seats) -> Seats:
        """Release 1.0 let two look-alikes sit together, and they stay two people."""
        people = [seat for seat in seats if seat.get("stands_in") or not seat["bot"]]
        keys: list[str] = []
        for seat in sorted(people, key=lambda seat: seat["name"] in self._seconds):
            key = name_key(seat["name"])
            while key in keys:
                key += "\t"
            keys.append(key)
            seat["person"] = self.id_of(key, seat["name"])
            if key.endswith("\t"):
                self._seconds[seat["name"]] = seat["person"]
        return people


def _note_games(sql: sqlite3.Connection, people: _People) -> None:
    """A person goes by the spelling in their latest game, as their record did."""
    games = sql.execute("SELECT id, removed, seats FROM games ORDER BY id").fetchall()
    for game_id, removed, text in games:
        with suppress(*_MISSHAPEN):
            seats = json.loads(text)
            for seat in people.give_ids(seats):
                if seat["person"] in people.names and not removed:
                    people.names[seat["person"]] = seat["name"]
            sql.execute("UPDATE games SET seats = ? WHERE id = ?", (compact_json(seats), game_id))


def _note_setup(setup: dict[str, Any], people: _People) -> None:
    """Handicaps and solo phones were kept by the key of a name, and in the seats too."""
    seated = [*people.give_ids(setup["waiting"] or []), *people.give_ids(setup["seats"])]
    for key, handicap_ms in setup.pop("handicaps_ms").items():
        people.handicaps_ms[people.id_of(key)] = handicap_ms
    for seat in seated:
        if seat["handicap_ms"] or seat in setup["seats"]:
            people.handicaps_ms[seat["person"]] = seat["handicap_ms"]
    playing = [] if setup["lent"] else [seat.get("person") for seat in setup["seats"]]
    for seat in setup["waiting"] or []:
        if seat.get("person", 0) in playing:  # Release 1.0 left a stale copy of their phone here.
            seat["token_hash"] = None
    phones = setup["solo_phones"].items()
    setup["solo_phones"] = {people.id_of(key): token_hash for key, token_hash in phones}
