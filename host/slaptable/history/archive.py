"""Stored games as anybody at the table may see them: nothing here holds a hidden card."""

import json
import logging
import sqlite3
from dataclasses import dataclass
from typing import Any

from slaptable.errors import Trouble
from slaptable.history.contests import Contest, read_contests
from slaptable.store.database import trusting
from slaptable.store.games import no_such_game
from slaptable_engine.catalog import game_type
from slaptable_engine.game import Json, Side

log = logging.getLogger(__name__)

NEWEST = 2**53
_LISTED = "NOT demo AND NOT removed"  # word for word as in the indexes, or they are not used
_SUMMARY = (
    "SELECT id, kind, started_at,"
    " CASE WHEN json_valid(settings) THEN json_extract(settings, '$.rules.name') END,"
    f" standing, seats FROM games WHERE {_LISTED}"
)


@dataclass(frozen=True)
class Player:
    seat: int
    place: int
    name: str
    bot: str | None


@dataclass(frozen=True)
class Summary:
    id: int
    kind: str
    title: str
    dealt: bool
    rules: str | None  # the name of its house rules
    started_at: str
    over: bool
    progress: str
    sides: list[Side]
    seats: list[Player]


@dataclass(frozen=True)
class Page:
    games: list[Summary]  # newest first
    next: int | None  # the next page's `before`


@dataclass(frozen=True)
class PastGame(Summary):
    settings: Json
    final_view: Json | None  # what the table screen showed at the end
    contests: list[Contest]


def list_games(
    sql: sqlite3.Connection, limit: int, before: int = NEWEST, over: bool | None = None
) -> Page:
    state = "" if over is None else f"AND over = {over:d}"
    rows = sql.execute(
        f"{_SUMMARY} {state} AND id < ? ORDER BY id DESC LIMIT ?", (before, limit + 1)
    ).fetchall()
    games = []
    for row in rows[:limit]:
        try:
            games.append(_summary(row))
        except Trouble as trouble:  # one damaged game must not hide the others
            log.error("A game is left out of the history. %s", trouble)
    return Page(games, rows[limit - 1][0] if len(rows) > limit else None)


def game_ids(sql: sqlite3.Connection) -> list[int]:
    """Of every game in the history, oldest first."""
    return [row[0] for row in sql.execute(f"SELECT id FROM games WHERE {_LISTED} ORDER BY id")]


def read_summary(sql: sqlite3.Connection, game_id: int) -> Summary:
    row = sql.execute(f"{_SUMMARY} AND id = ?", (game_id,)).fetchone()
    if row is None:
        raise no_such_game(game_id)
    return _summary(row)


def read_game(sql: sqlite3.Connection, game_id: int) -> PastGame:
    summary = read_summary(sql, game_id)
    settings, final_view = sql.execute(
        "SELECT settings, coalesce(final_view, 'null') FROM games WHERE id = ?", (game_id,)
    ).fetchone()
    with trusting(f"Game {game_id}"):
        return PastGame(
            **vars(summary),
            settings=json.loads(settings),
            final_view=json.loads(final_view),
            contests=read_contests(sql, game_id),
        )


def _summary(row: tuple[Any, ...]) -> Summary:
    game_id, kind, started_at, rules, standing_text, seats_text = row
    with trusting(f"Game {game_id}"):
        standing, played = json.loads(standing_text), game_type(kind)
        return Summary(
            game_id,
            kind,
            played.title,
            played.dealt,
            rules,
            started_at,
            standing["over"],
            standing["progress"],
            [Side(**side | {"seats": tuple(side["seats"])}) for side in standing["sides"]],
            [
                Player(number, seat["place"], seat["name"], seat["bot"])
                for number, seat in enumerate(json.loads(seats_text), 1)
            ],
        )
