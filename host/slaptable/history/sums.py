"""Running sums for each player and partnership. A game is tallied once a query needs it.

Each tallied game has a stamp. One whose stamp has changed is taken out of the sums and tallied
afresh, so an undo or a correction needs no case of its own.
"""

import re
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass, field
from typing import NamedTuple
from zlib import crc32

from slaptable.catalog import installed
from slaptable.history.archive import game_ids
from slaptable.history.tally import Appearance, appearances
from slaptable.people.people import Roster
from slaptable.progress import Track
from slaptable.store.database import Database, compact_json
from slaptable.store.shapes import parsed
from slaptable.store.sitters import GamesPlayed

SCHEMA = """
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
_AMONG = "IN (SELECT value FROM json_each(?))"
_STAMPS = (
    "SELECT id, kind, CAST(printf('%s %d %d %s %s %s', started_at, removed, bot_seats, standing,"
    " seats, (SELECT number || action FROM entries WHERE game_id = id ORDER BY number DESC LIMIT 1)"
    f") AS BLOB) FROM games WHERE NOT demo AND id {_AMONG}"
)
_PERSON = re.compile(rb'(?<="person":)\d+')
_GAMES_A_STEP = 50


class Total(NamedTuple):
    player: str
    last_game: int
    counts: str

    @property
    def people(self) -> list[int]:
        return parsed(list[int], self.player)


@dataclass
class Ledger:
    """What is kept from one query to the next."""

    sql: sqlite3.Connection
    untallied: set[int] = field(default_factory=set)
    # Who was merged into whom when all the stamps were last checked. A new merge needs a new check.
    merges: dict[bytes, bytes] | None = None
    is_worth_saving: bool = False


class Sums:
    """The sums as of the instant at which `database` was opened."""

    def __init__(self, ledger: Ledger, database: Database, changed: Set[int], track: Track) -> None:
        self.sql, self._ledger = ledger.sql, ledger
        self._database, self._changed, self._track = database, changed, track
        self._merged = merged = self.roster()
        self._merges = {b"%d" % each.id: b"%d" % merged[each.id].id for each in merged.merged()}
        if self._merges == ledger.merges:
            self._take_out_stale(changed)
        else:
            tallied = (game_id for (game_id,) in self.sql.execute("SELECT game_id FROM tallied"))
            with database.read() as sql:
                every_game = {*game_ids(sql), *tallied}
            ledger.merges = None  # If the check is cut short, the next query begins it again.
            self._take_out_stale(every_game)
            ledger.merges = self._merges

    def roster(self, people: Iterable[int] = ()) -> Roster:
        with self._database.read() as sql:
            return Roster.of(sql, people)

    def latest(self, partnerships: bool, most: int) -> list[Total]:
        """Returns the totals of those who played last. Older games of others are not read."""
        which = "partnership = ? ORDER BY last_game DESC LIMIT ?"
        for games in self._in_steps(self._ledger.untallied):
            found = self._totals(which, partnerships, most)
            if len(found) == most and found[-1].last_game > max(games):
                self._tally_games_of(person for total in found for person in total.people)
                break
            self._tally(games)
        return self._totals(which, partnerships, most)

    def total_of(self, person: int) -> Total | None:
        self._tally_games_of([person])
        return next(iter(self._totals("player = ?", f"[{self._merged[person].id}]")), None)

    def _totals(self, which: str, *values: object) -> list[Total]:
        query = f"SELECT player, last_game, counts FROM players WHERE {which}"
        return [Total(*row) for row in self.sql.execute(query, values)]

    def _in_steps(self, games: Iterable[int]) -> Iterator[list[int]]:
        newest_first = sorted(games, reverse=True)
        for start in self._track(range(0, len(newest_first), _GAMES_A_STEP), "Counting"):
            yield newest_first[start : start + _GAMES_A_STEP]

    def _take_out_stale(self, suspects: Iterable[int]) -> None:
        for games in self._in_steps(suspects):
            query = f"SELECT * FROM tallied WHERE game_id {_AMONG}"
            then = dict(self.sql.execute(query, (compact_json(games),)))
            now = self._stamps(list(then))
            if stale := [game_id for game_id in then if then[game_id] != now.get(game_id)]:
                _take_out(self.sql, stale)
            self._ledger.untallied.update(stale, (each for each in games if each not in then))

    def _tally_games_of(self, people: Iterable[int]) -> None:
        if self._ledger.untallied:
            ids = (each for person in people for each in self._merged.ids_of(person))
            theirs = GamesPlayed(self._database, ids).all()
            for games in self._in_steps(theirs & self._ledger.untallied):
                self._tally(games)

    def _tally(self, games: list[int]) -> None:
        """An unreadable game gets no stamp, so the next start tries it again."""
        stamps = self._stamps(games)
        found = appearances(self._database, stamps)
        _put_in(self.sql, found, stamps)
        self._ledger.untallied.difference_update(games)
        # Games played since the table started are no reason to save, or every move would rewrite
        # the records file. The next start tallies them again.
        self._ledger.is_worth_saving |= not found.keys() <= self._changed

    def _stamps(self, games: list[int]) -> dict[int, int]:
        """A stamp also changes when a player is merged, or the game's plug-in comes or goes."""
        merges, kinds = self._merges, installed().kinds

        def after_merges(stamp: bytes) -> bytes:
            return _PERSON.sub(lambda id: merges.get(id[0], id[0]), stamp) if merges else stamp

        with self._database.read() as sql:
            rows = sql.execute(_STAMPS, (compact_json(games),))
            return {game: crc32(after_merges(stamp), kind in kinds) for game, kind, stamp in rows}


def _take_out(sql: sqlite3.Connection, games: list[int]) -> None:
    changes, listed = defaultdict[str, Counter[str]](Counter), (compact_json(games),)
    with sql:
        sql.execute(f"DELETE FROM tallied WHERE game_id {_AMONG}", listed)
        removal = f"DELETE FROM appearances WHERE game_id {_AMONG} RETURNING player, counts"
        for player, counts in sql.execute(removal, listed).fetchall():
            changes[player].subtract(parsed(dict[str, int], counts))
        _add(sql, changes)


def _put_in(
    sql: sqlite3.Connection, games: dict[int, list[Appearance]], stamps: dict[int, int]
) -> None:
    changes, rows = defaultdict[str, Counter[str]](Counter), []
    for game_id, found in games.items():
        # Damage may have put one person in two seats of a game.
        for player, each in {compact_json(each.people): each for each in found}.items():
            changes[player].update(each.counts)
            reactions = compact_json(each.reactions_ms) if each.reactions_ms else None
            rows.append((player, game_id, each.best_round, compact_json(each.counts), reactions))
    with sql:
        sql.executemany("INSERT INTO tallied VALUES (?, ?)", ((id, stamps[id]) for id in games))
        sql.executemany("INSERT INTO appearances VALUES (?, ?, ?, ?, ?)", rows)
        _add(sql, changes)


def _add(sql: sqlite3.Connection, changes: dict[str, Counter[str]]) -> None:
    for player, change in changes.items():
        before = sql.execute("DELETE FROM players WHERE player = ? RETURNING counts", (player,))
        for (counts,) in before.fetchall():
            change.update(parsed(dict[str, int], counts))
        sql.execute(
            "INSERT INTO players SELECT player, game_id, ? FROM appearances"
            " WHERE player = ? ORDER BY game_id DESC LIMIT 1",
            (compact_json(change), player),
        )
