"""Everybody who has sat at the table. Seats, games, phones and records refer to them by id."""

import sqlite3
from collections.abc import Iterator, Mapping
from dataclasses import astuple, dataclass, field, replace
from typing import Any

from slaptable.people.names import name_key

MOST_HANDICAP_MS = 1000
HANDICAP_STEP_MS = 25  # The medians of a few slaps are no finer than this.

# Damage costs at most a letter of a name, a handicap or a merge, all of which can be put right.
_ROWS = f"""
    SELECT id, CAST(name AS BLOB),
        iif(handicap_ms BETWEEN 0 AND {MOST_HANDICAP_MS}, CAST(handicap_ms AS INTEGER), NULL),
        iif(typeof(merged_into) = 'integer', merged_into, NULL)
    FROM people WHERE coalesce(name, handicap_ms, merged_into) IS NOT NULL
"""


@dataclass(frozen=True)
class Person:
    id: int
    name: str | None = None  # None for somebody who has only slapped a paddle.
    handicap_ms: int | None = None  # None until one has been set.
    merged_into: int | None = None  # A merge only sets this, so it can be taken back.


@dataclass(frozen=True)
class People:
    """Every change makes a new People, which counts only once it is stored."""

    _rows: Mapping[int, Person] = field(default_factory=dict)
    _last_id: int = 0

    @classmethod
    def read(cls, sql: sqlite3.Connection) -> "People":
        rows = {
            id: Person(id, name.decode(errors="replace") if name else None, *others)
            for id, name, *others in sql.execute(_ROWS)
        }
        (last_id,) = sql.execute("SELECT coalesce(max(id), 0) FROM people").fetchone()
        return cls(rows, last_id)

    def write(self, sql: sqlite3.Connection, stored: "People") -> None:
        if self is not stored:
            changed = (row for id, row in self._rows.items() if stored._rows.get(id) != row)
            sql.executemany("REPLACE INTO people VALUES (?, ?, ?, ?)", map(astuple, changed))

    def __getitem__(self, id: int) -> Person:
        """Returns the person with that id or, after a merge, the person they were merged into."""
        person, seen = self.unmerged(id), {id}
        while person.merged_into is not None and person.merged_into not in seen:
            seen.add(person.merged_into)
            person = self.unmerged(person.merged_into)
        return person

    def unmerged(self, id: int) -> Person:
        return self._rows.get(id) or Person(id)

    def are_one(self, id: int | None, other: int | None) -> bool:
        return id is not None and other is not None and self[id].id == self[other].id

    def named(self, name: str) -> Person | None:
        """Finds the person whose name looks like this one. They may since have been merged."""
        key = name_key(name)
        alike = [row for row in self._rows.values() if row.name and name_key(row.name) == key]
        return min(alike, key=lambda row: row.name != name, default=None)

    def merged(self) -> Iterator[Person]:
        return (row for row in self._rows.values() if row.merged_into is not None)

    def ids_of(self, id: int) -> list[int]:
        """Lists the person's own id, and then those of everybody who was merged into them."""
        return [self[id].id, *(row.id for row in self.merged() if self.are_one(row.id, id))]

    def handicap_of(self, id: int) -> int | None:
        handicaps_ms = (self.unmerged(each).handicap_ms for each in self.ids_of(id))
        return next((ms for ms in handicaps_ms if ms is not None), None)

    def changed(self, id: int, **changes: Any) -> "People":
        row = replace(self.unmerged(id), **changes)
        return People({**self._rows, id: row}, max(self._last_id, id))

    def with_handicap(self, id: int, handicap_ms: int | None) -> "People":
        return self.changed(self[id].id, handicap_ms=handicap_ms)

    def meeting(self, name: str | None) -> tuple["People", int]:
        """Finds the person of that name, who takes on its spelling, or else adds a new one."""
        known = None if name is None else self.named(name)
        id = known.id if known else self._last_id + 1
        return self.changed(id, name=name), id
