"""Small named JSON documents: the table's set-up, and saved house rules."""

import json

from slaptable.store.database import Database, compact_json
from slaptable_engine.game import Json


class Documents:
    def __init__(self, database: Database) -> None:
        self._database = database

    def shelf(self, shelf: str) -> dict[str, Json]:
        """Every document on a shelf, by name."""
        with self._database.read() as sql:
            rows = sql.execute("SELECT name, body FROM documents WHERE shelf = ?", (shelf,))
            return {name: json.loads(body) for name, body in rows}

    def put(self, shelf: str, name: str, body: Json) -> None:
        with self._database.write() as sql:
            sql.execute(
                "REPLACE INTO documents VALUES (?, ?, ?)", (shelf, name, compact_json(body))
            )

    def delete(self, shelf: str, name: str) -> None:
        with self._database.write() as sql:
            sql.execute("DELETE FROM documents WHERE shelf = ? AND name = ?", (shelf, name))
