"""Stored games: how each began, and an append-only list of what was done."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from slaptable.errors import Missing
from slaptable.store.database import Database, compact_json
from slaptable_engine.game import Json, Standing

# All that a move does for the players' records. Only a game's first such note writes anything.
_CHANGED = "INSERT OR IGNORE INTO untallied VALUES (?)"


@dataclass(frozen=True)
class Opening:
    """All that it takes to start the same game again."""

    kind: str
    names: Sequence[str]
    settings: Json
    luck: Sequence[int]
    demo: bool = False


@dataclass(frozen=True)
class Entry:
    actor: int
    action: Json
    luck: Sequence[int]
    result: Json


@dataclass(frozen=True)
class StoredGame:
    opening: Opening
    seats: list[Json]
    entries: list[Entry]


class Games:
    def __init__(self, database: Database) -> None:
        self._database = database

    def create(self, opening: Opening, seats: Sequence[Json], standing: Standing) -> int:
        documents = (opening.names, opening.settings, opening.luck, seats, standing)
        started_at = datetime.now(UTC).isoformat(timespec="seconds")
        facts = (opening.kind, opening.demo, started_at, _bot_seats(seats))
        with self._database.write() as sql:
            game_id: int = sql.execute(
                "INSERT INTO games (names, settings, luck, seats, standing, kind, demo, started_at,"
                " bot_seats) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
                (*map(compact_json, documents), *facts),
            ).fetchone()[0]
            sql.execute(_CHANGED, (game_id,))
        return game_id

    def append(
        self, game_id: int, number: int, entry: Entry, standing: Standing, final_view: Json | None
    ) -> None:
        documents = map(compact_json, (entry.action, entry.luck, entry.result))
        game = {
            "id": game_id,
            "over": standing.over,
            "standing": compact_json(standing),
            "view": final_view and compact_json(final_view),
        }
        with self._database.write() as sql:
            sql.execute(
                "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?)",
                (game_id, number, entry.actor, *documents),
            )
            # Apart, and only on a change: each page that is written delays the verdict.
            sql.execute(
                "UPDATE games SET standing = :standing, final_view = :view"
                " WHERE id = :id AND (standing != :standing OR final_view IS NOT :view)",
                game,
            )
            sql.execute("UPDATE games SET over = :over WHERE id = :id AND over != :over", game)
            sql.execute(_CHANGED, (game_id,))

    def reseat(self, game_id: int, seats: Sequence[Json]) -> None:
        with self._database.write() as sql:
            sql.execute(
                "UPDATE games SET seats = ?, bot_seats = bot_seats | ? WHERE id = ?",
                (compact_json(seats), _bot_seats(seats), game_id),
            )
            sql.execute(_CHANGED, (game_id,))

    def set_removed(self, game_id: int, removed: bool) -> None:
        """Take a game out of the history and the records, or put it back. Nothing is erased."""
        with self._database.write() as sql:
            change = "UPDATE games SET removed = ? WHERE id = ? AND NOT demo"
            if not sql.execute(change, (removed, game_id)).rowcount:
                raise no_such_game(game_id)
            sql.execute(_CHANGED, (game_id,))

    def load(self, game_id: int) -> StoredGame:
        with self._database.read() as sql:
            row = sql.execute(
                "SELECT kind, demo, names, settings, luck, seats FROM games"
                " WHERE id = ? AND NOT removed",
                (game_id,),
            ).fetchone()
            if row is None:
                raise no_such_game(game_id)
            names, settings, luck, seats = map(json.loads, row[2:])
            entries = sql.execute(
                "SELECT actor, action, luck, result FROM entries WHERE game_id = ? ORDER BY number",
                (game_id,),
            )
            return StoredGame(
                Opening(row[0], names, settings, luck, bool(row[1])),
                seats,
                [Entry(actor, *map(json.loads, documents)) for actor, *documents in entries],
            )


def no_such_game(game_id: int) -> Missing:
    return Missing(f"There is no game {game_id}.")


def _bot_seats(seats: Sequence[Json]) -> int:
    return sum(1 << number for number, seat in enumerate(seats, 1) if seat["bot"])
