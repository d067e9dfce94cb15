"""The players' records, kept as running sums so that reading them never walks the games.

A move only notes that its game has changed. `catch_up` later tallies that game afresh, so an undo
or a correction needs no case of its own, and no verdict waits for statistics.
"""

import json
import logging
import sqlite3
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import median

from slaptable.errors import Trouble
from slaptable.history.tally import Appearance, appearances
from slaptable.store.database import Database, compact_json, trusting

log = logging.getLogger(__name__)

MOST_LISTED = 200
CHARTED_GAMES = 20
RECENT_SLAPS = 30
FEWEST_SLAPS = 5  # fewer say more about luck than about the player
_GAMES_AT_ONCE = 10  # between batches, the table hears its paddles


@dataclass(frozen=True)
class Form:
    """How quick a player was in one game."""

    game: int
    reaction_ms: int


@dataclass(frozen=True)
class Record:
    name: str
    last_game: int
    best_round: int | None
    best_round_game: int | None
    reaction_ms: int | None  # the median of the latest slaps
    form: list[Form]  # oldest first
    games: int = 0  # finished, with another person on another side
    wins: int = 0
    games_against_bots: int = 0
    wins_against_bots: int = 0
    slaps: int = 0  # other players' slaps that this one had to answer
    slaps_last: int = 0
    fakes_made: int = 0  # that caught somebody
    fakes_fallen_for: int = 0


def catch_up(database: Database) -> bool:
    """Tally a few of the games that have changed. Returns whether there may be more."""
    with database.read() as sql:
        changed = sql.execute("SELECT game_id FROM untallied LIMIT ?", (_GAMES_AT_ONCE,)).fetchall()
    if changed:
        with database.write() as sql:
            for (game_id,) in changed:
                _replace(sql, game_id, _readable_appearances(database, game_id))
    return len(changed) == _GAMES_AT_ONCE


def list_records(sql: sqlite3.Connection) -> list[Record]:
    """Whoever played last comes first."""
    rows = sql.execute("SELECT * FROM players ORDER BY last_game DESC LIMIT ?", (MOST_LISTED,))
    return [_record(sql, *row) for row in rows.fetchall()]


def find_record(sql: sqlite3.Connection, name: str) -> Record | None:
    row = sql.execute("SELECT * FROM players WHERE player = ?", (name.casefold(),)).fetchone()
    return row and _record(sql, *row)


def _record(sql: sqlite3.Connection, player: str, name: str, last_game: int, counts: str) -> Record:
    best = sql.execute(
        "SELECT best_round, game_id FROM appearances INDEXED BY best_rounds"
        " WHERE player = ? AND best_round IS NOT NULL ORDER BY best_round DESC LIMIT 1",
        (player,),
    ).fetchone()
    best_round, best_round_game = best or (None, None)
    timed = sql.execute(
        "SELECT game_id, reactions_ms FROM appearances INDEXED BY timed_games"
        " WHERE player = ? AND reactions_ms IS NOT NULL ORDER BY game_id DESC LIMIT ?",
        (player, CHARTED_GAMES),
    ).fetchall()
    by_game = {game_id: json.loads(times) for game_id, times in reversed(timed)}
    recent = [time_ms for times in by_game.values() for time_ms in times][-RECENT_SLAPS:]
    reaction_ms = round(median(recent)) if len(recent) >= FEWEST_SLAPS else None
    form = [Form(game_id, round(median(times))) for game_id, times in by_game.items()]
    return Record(
        name, last_game, best_round, best_round_game, reaction_ms, form, **json.loads(counts)
    )


def _readable_appearances(database: Database, game_id: int) -> list[Appearance]:
    try:
        with database.read() as sql, trusting(f"Game {game_id}"):
            return appearances(sql, game_id)
    except Trouble as trouble:  # one damaged game must not cost everybody their record
        log.error("A game is left out of the players' records. %s", trouble)
        return []


def _replace(sql: sqlite3.Connection, game_id: int, fresh: Iterable[Appearance]) -> None:
    changes: dict[str, Counter[str]] = {}
    old = sql.execute(
        "DELETE FROM appearances WHERE game_id = ? RETURNING player, counts", (game_id,)
    )
    for player, counts in old.fetchall():
        changes.setdefault(player, Counter()).subtract(json.loads(counts))
    for each in fresh:
        player = each.name.casefold()
        changes.setdefault(player, Counter()).update(each.counts)
        reactions = compact_json(each.reactions_ms) if each.reactions_ms else None
        sql.execute(
            "INSERT INTO appearances VALUES (?, ?, ?, ?, ?, ?)",
            (player, game_id, each.name, each.best_round, compact_json(each.counts), reactions),
        )
    for player, change in changes.items():
        _add(sql, player, change)
    sql.execute("DELETE FROM untallied WHERE game_id = ?", (game_id,))


def _add(sql: sqlite3.Connection, player: str, change: Counter[str]) -> None:
    before = sql.execute("DELETE FROM players WHERE player = ? RETURNING counts", (player,))
    for (counts,) in before.fetchall():
        change.update(json.loads(counts))
    sql.execute(
        "INSERT INTO players SELECT player, name, game_id, ? FROM appearances"
        " WHERE player = ? ORDER BY game_id DESC LIMIT 1",
        (compact_json(change), player),
    )
