"""Data folders with many games, each a copy of one of a fixture's."""

import json
import re
import sqlite3
from contextlib import closing
from itertools import count, islice
from random import Random

from tests.support.old_folders import FIXTURES, old_folder

NEWEST = max(FIXTURES.glob("games-*.db"))
_SYLLABLES = [first + second for first in "bdfgkpstvz" for second in "aeiou"]
_PERSON = re.compile(r'(?<="person":)\d+')


def many_games(folder, games, different_people=False, seed=0, fixture=NEWEST):
    """Makes a folder in the fixture's format, whose last game has the id `games`, and returns it.

    The fixture's own games come first. The copies follow in rounds, each in a shuffled order, so
    that every size of folder has the same mix. With `different_people`, nobody is in two copies.
    """
    rng = Random(seed)
    with closing(sqlite3.connect(old_folder(fixture, folder) / "slaptable.db")) as sql, sql:
        sql.row_factory = sqlite3.Row
        sql.execute("PRAGMA journal_mode = WAL")  # This is how a table leaves it.
        (last,) = sql.execute("SELECT max(id) FROM games").fetchone()
        strangers = _Strangers(sql, rng) if different_people else None
        originals = islice(_in_rounds(_originals(sql), rng), max(0, games - last))
        for game_id, (game, entries) in enumerate(originals, last + 1):
            change = strangers.replacing(game) if strangers else lambda value: value
            _insert(sql, "games", [[game_id, *map(change, game[1:])]])
            _insert(sql, "entries", [[game_id, *map(change, each[1:])] for each in entries])
    return folder


def _originals(sql):
    games = sql.execute("SELECT * FROM games WHERE NOT demo AND NOT removed").fetchall()
    entries = "SELECT * FROM entries WHERE game_id = ?"
    return [(game, sql.execute(entries, (game["id"],)).fetchall()) for game in games]


def _in_rounds(originals, rng):
    while True:
        yield from rng.sample(originals, len(originals))


def _insert(sql, table, rows):
    if rows:
        sql.executemany(f"INSERT INTO {table} VALUES ({','.join('?' * len(rows[0]))})", rows)


class _Strangers:
    """Makes up people, and records them if the format has a table for that."""

    def __init__(self, sql, rng):
        self._sql, self._rng, self._ids = sql, rng, count(1000)

    def replacing(self, game):
        """Returns a function that puts new people into any column of this game."""
        names, ids = {}, {}
        for seat in json.loads(game["seats"]):
            if not seat["bot"]:
                id = next(self._ids)
                name = f"{''.join(self._rng.choices(_SYLLABLES, k=3)).title()} {id}"
                names[json.dumps(seat["name"])[1:-1]] = name
                if "person" in seat:
                    ids[str(seat["person"])] = str(id)
                    self._sql.execute("INSERT INTO people (id, name) VALUES (?, ?)", (id, name))
        spellings = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
        any_name = re.compile(rf"(?:{spellings})\b")

        def change(value):
            if not (names and isinstance(value, str)):
                return value
            renamed = any_name.sub(lambda found: names[found[0]], value)
            return _PERSON.sub(lambda found: ids.get(found[0], found[0]), renamed)

        return change
