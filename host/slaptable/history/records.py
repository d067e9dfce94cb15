"""The players' records, read from the running sums of a `RecordFile`."""

import sqlite3
from dataclasses import dataclass, fields
from statistics import median

from slaptable.history.tally import BETWEEN_PARTNERS
from slaptable.people.names import name_key
from slaptable.store.shapes import parsed

MOST_LISTED = 200
CHARTED_GAMES = 20
RECENT_SLAPS = 30
FEWEST_SLAPS = 5  # fewer say more about luck than about the player
_PLAYERS = "SELECT player, name, last_game, counts FROM players"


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


@dataclass(frozen=True)
class Partnership:
    """People who have played as one team, whatever they called it."""

    names: list[str]
    last_game: int
    best_round: int | None
    best_round_game: int | None
    games: int
    wins: int
    games_against_bots: int
    wins_against_bots: int


def list_records(sql: sqlite3.Connection) -> list[Record]:
    """Whoever played last comes first."""
    return _latest(sql, partnerships=False)


def list_partnerships(sql: sqlite3.Connection) -> list[Partnership]:
    """Whoever played last comes first."""
    figures = [each.name for each in fields(Partnership)][1:]
    return [
        Partnership(record.name.split(BETWEEN_PARTNERS), *(getattr(record, f) for f in figures))
        for record in _latest(sql, partnerships=True)
    ]


def _latest(sql: sqlite3.Connection, partnerships: bool) -> list[Record]:
    rows = sql.execute(
        f"{_PLAYERS} WHERE partnership = ? ORDER BY last_game DESC LIMIT ?",
        (partnerships, MOST_LISTED),
    )
    return [_record(sql, *row) for row in rows.fetchall()]


def find_record(sql: sqlite3.Connection, name: str) -> Record | None:
    row = sql.execute(f"{_PLAYERS} WHERE player = ?", (name_key(name),)).fetchone()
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
    by_game = {game_id: parsed(list[int], times) for game_id, times in reversed(timed)}
    recent = [time_ms for times in by_game.values() for time_ms in times][-RECENT_SLAPS:]
    reaction_ms = round(median(recent)) if len(recent) >= FEWEST_SLAPS else None
    form = [Form(game_id, round(median(times))) for game_id, times in by_game.items()]
    sums = parsed(dict[str, int], counts)
    return Record(name, last_game, best_round, best_round_game, reaction_ms, form, **sums)
