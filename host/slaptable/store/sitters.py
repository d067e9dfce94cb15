"""Which stored games a person sat in."""

import sqlite3
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from slaptable.store.database import compact_json

# A game's seats are compact JSON, so searching their text is exact, and far quicker than parsing.
_HAS_PERSON = "(instr(seats, :key || ',') OR instr(seats, :key || '}'))"


class Sitting(NamedTuple):
    over: bool
    started_at: str


class Recast(NamedTuple):
    """In these games, it was really `new` who sat in the seat of `old`."""

    old: int
    new: int
    games: Sequence[int]


def games_of(sql: sqlite3.Connection, people: Iterable[int]) -> dict[int, Sitting]:
    """Returns these people's games by id. Those in the bin count, since they may come back."""
    query = f"SELECT id, over, CAST(started_at AS TEXT) FROM games WHERE {_HAS_PERSON}"
    return {
        game_id: Sitting(bool(over), str(started_at))
        for person in people
        for game_id, over, started_at in sql.execute(query, {"key": _key(person)})
    }


def write_recast(sql: sqlite3.Connection, recast: Recast) -> None:
    sql.execute(
        "UPDATE games SET seats = replace(replace(seats, :old || ',', :new || ','),"
        " :old || '}', :new || '}') WHERE id IN (SELECT value FROM json_each(:games))",
        {"old": _key(recast.old), "new": _key(recast.new), "games": compact_json(recast.games)},
    )


def _key(person: int) -> str:
    return f'"person":{person}'
