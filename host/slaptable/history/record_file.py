"""records.db: running sums for each player, worked out from the games and never backed up.

The sums are kept in memory, so a move writes nothing for them. The file, a database and then its
checksum, only spares the next start from reading every game. A game whose stamp has changed is
tallied afresh, so an undo or a correction needs no case of its own.
"""

import logging
import re
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterable, Set
from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import NamedTuple, TypeVar
from weakref import finalize
from zlib import crc32

from slaptable import VERSION
from slaptable.catalog import installed
from slaptable.errors import Fault
from slaptable.history.tally import Appearance, appearances
from slaptable.people.people import People
from slaptable.store.database import Database, compact_json
from slaptable.store.folder import RECORDS_FILE, reading
from slaptable.store.shapes import parsed

log = logging.getLogger(__name__)

T = TypeVar("T")

_CHECKSUM_BYTES = 4
_SCHEMA = """
    CREATE TABLE tallied (game_id INTEGER PRIMARY KEY, stamp INTEGER NOT NULL);
    CREATE TABLE appearances (
        player TEXT NOT NULL,      -- JSON: the id of a person, or those of partners
        game_id INTEGER NOT NULL,
        best_round INTEGER,
        counts TEXT NOT NULL,      -- JSON
        reactions_ms TEXT,         -- JSON; null if there were none
        PRIMARY KEY (player, game_id)
    ) WITHOUT ROWID;
    CREATE INDEX appearances_by_game ON appearances (game_id);
    CREATE INDEX best_rounds ON appearances (player, best_round) WHERE best_round IS NOT NULL;
    CREATE INDEX timed_games ON appearances (player, game_id) WHERE reactions_ms IS NOT NULL;
    CREATE TABLE players (
        player TEXT PRIMARY KEY,
        last_game INTEGER NOT NULL,
        counts TEXT NOT NULL,      -- JSON: the sum of the appearances' counts
        partnership INTEGER AS (instr(player, ',') > 0)
    ) WITHOUT ROWID;
    CREATE INDEX players_by_last_game ON players (partnership, last_game);
"""
# Each release seeds the checksum differently, since it may count differently.
_FORMAT = crc32(f"{VERSION}{_SCHEMA}".encode())
_STAMPS = (
    "SELECT id, kind, CAST(printf('%s %d %d %s %s %s', started_at, removed, bot_seats, standing,"
    " seats, (SELECT number || action FROM entries WHERE game_id = id ORDER BY number DESC LIMIT 1)"
    ") AS BLOB) FROM games WHERE NOT demo"
)
_AMONG = "IN (SELECT value FROM json_each(?))"
_PERSON = re.compile(rb'(?<="person":)\d+')


class Sums(NamedTuple):
    sql: sqlite3.Connection
    people: People


class RecordFile:
    def __init__(self, folder: Path, changed: Callable[[], Set[int]]) -> None:
        """`changed` gives every game that has been written to since the store was opened."""
        self._folder = folder
        self._changed = changed
        self._lock = Lock()
        self._sums: sqlite3.Connection | None = None
        self._people = People()

    def read(self, query: Callable[[Sums], T]) -> T:
        """Updates the sums, and runs `query` on them. Never call it on the table's thread."""
        with self._lock:
            if self._sums:
                self._catch_up(self._sums, self._changed())
            else:
                sums = _loaded(self._folder / RECORDS_FILE)
                finalize(self, sums.close)
                self._catch_up(sums, None)
                _save(sums, self._folder / RECORDS_FILE)
                self._sums = sums
            return query(Sums(self._sums, self._people))

    def _catch_up(self, sums: sqlite3.Connection, among: Set[int] | None) -> None:
        """Tallies the games `among` these, or all with None. Unreadable ones are tried again."""
        with reading(self._folder) as database, sums:
            with database.read() as sql:
                people = People.read(sql)
            if _merges(people) != _merges(self._people):
                among = None
            now, before = _stamps(database, among, people), _tallied(sums, among)
            for game_id in sorted(now.keys() | before.keys()):
                if now.get(game_id) != before.get(game_id):
                    fresh = _readable_appearances(database, game_id, people)
                    _replace(sums, game_id, fresh or [])
                    sums.execute("DELETE FROM tallied WHERE game_id = ?", (game_id,))
                    if game_id in now and fresh is not None:
                        sums.execute("INSERT INTO tallied VALUES (?, ?)", (game_id, now[game_id]))
        self._people = people


def _loaded(file: Path) -> sqlite3.Connection:
    """Returns the saved sums, or empty ones unless the file is exactly as this release saved it."""
    sums, data = sqlite3.connect(":memory:", check_same_thread=False), b""
    with suppress(OSError):
        data = file.read_bytes()
    image, checksum = data[:-_CHECKSUM_BYTES], data[-_CHECKSUM_BYTES:]
    if image and checksum == _checksum(image):
        sums.deserialize(image)
        return sums
    sums.executescript(_SCHEMA)
    return sums


def _save(sums: sqlite3.Connection, file: Path) -> None:
    if sums.total_changes:
        image = sums.serialize()
        with suppress(OSError):  # On a full disk, the next start does the sums again.
            file.write_bytes(image + _checksum(image))


def _checksum(image: bytes) -> bytes:
    return crc32(image, _FORMAT).to_bytes(_CHECKSUM_BYTES)


def _merges(people: People) -> dict[bytes, bytes]:
    return {b"%d" % each.id: b"%d" % people[each.id].id for each in people.merged()}


def _stamps(database: Database, among: Set[int] | None, people: People) -> dict[int, int]:
    """A stamp also changes when a player is merged, or the game's plug-in comes or goes."""
    merges, kinds = _merges(people), installed().kinds

    def after_merges(stamp: bytes) -> bytes:
        return _PERSON.sub(lambda id: merges.get(id[0], id[0]), stamp) if merges else stamp

    with database.read() as sql:
        rows = _rows(sql, _STAMPS, "id", among)
        return {game: crc32(after_merges(stamp), kind in kinds) for game, kind, stamp in rows}


def _tallied(sums: sqlite3.Connection, among: Set[int] | None) -> dict[int, int]:
    return dict(_rows(sums, "SELECT game_id, stamp FROM tallied WHERE true", "game_id", among))


def _rows(sql: sqlite3.Connection, query: str, key: str, among: Set[int] | None) -> sqlite3.Cursor:
    if among is None:
        return sql.execute(query)
    return sql.execute(f"{query} AND {key} {_AMONG}", (compact_json(list(among)),))


def _readable_appearances(
    database: Database, game_id: int, people: People
) -> list[Appearance] | None:
    try:
        with database.read() as sql:
            return appearances(sql, game_id, people)
    except Fault as fault:  # One unreadable game must not cost everybody their record.
        log.error("A game is left out of the players' records. %s", fault)
        return None


def _replace(sql: sqlite3.Connection, game_id: int, fresh: Iterable[Appearance]) -> None:
    changes: dict[str, Counter[str]] = {}
    old = sql.execute(
        "DELETE FROM appearances WHERE game_id = ? RETURNING player, counts", (game_id,)
    )
    for player, counts in old.fetchall():
        changes.setdefault(player, Counter()).subtract(parsed(dict[str, int], counts))
    # Damage may have put one person in two seats of a game.
    for player, each in {compact_json(each.people): each for each in fresh}.items():
        changes.setdefault(player, Counter()).update(each.counts)
        reactions = compact_json(each.reactions_ms) if each.reactions_ms else None
        sql.execute(
            "INSERT INTO appearances VALUES (?, ?, ?, ?, ?)",
            (player, game_id, each.best_round, compact_json(each.counts), reactions),
        )
    for player, change in changes.items():
        _add(sql, player, change)


def _add(sql: sqlite3.Connection, player: str, change: Counter[str]) -> None:
    before = sql.execute("DELETE FROM players WHERE player = ? RETURNING counts", (player,))
    for (counts,) in before.fetchall():
        change.update(parsed(dict[str, int], counts))
    sql.execute(
        "INSERT INTO players SELECT player, game_id, ? FROM appearances"
        " WHERE player = ? ORDER BY game_id DESC LIMIT 1",
        (compact_json(change), player),
    )
