"""Finds damaged rows, which SQLite's own check cannot see, and takes backups that report them."""

import os
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from slaptable.catalog import installed
from slaptable.errors import Fault
from slaptable.history.archive import read_as_stored
from slaptable.progress import Track, unseen
from slaptable.store.copies import back_up
from slaptable.store.database import Damaged, Database
from slaptable.store.documents import Documents
from slaptable.store.drafts import Writer, writing_whole
from slaptable.store.games import IS_A_DEMO, read_record
from slaptable.table.seating.setup import Setup
from slaptable.upgrades import reading

_MOST_NAMED = 20
_GAMES = f"""
    SELECT id, demo = 0 AND removed = 0 AND over IN (0, 1) AND typeof(bot_seats) = 'integer'
    FROM games WHERE removed IS NOT 1 AND NOT {IS_A_DEMO} ORDER BY id
"""


def checked_backup(
    folder: Path, target: Path, track: Track = unseen, writer: Writer = writing_whole
) -> tuple[int, Path, str]:
    """Returns how many games were copied, the file, and any damage in it.

    A damaged database is copied too, but never over a file, which may be the last sound copy.
    """
    damage = find_damage(folder, track)
    if damage and os.path.lexists(target):
        target = named_as_damaged(target)
    return back_up(folder, target, track, writer), target, damage


def named_as_damaged(file: Path) -> Path:
    return file.with_stem(f"{file.stem}-damaged")


def find_damage(folder: Path, track: Track = unseen) -> str:
    """Returns a sentence for each damaged row. Games in the bin are not checked."""
    with reading(folder, track) as database:
        try:
            found = list(islice(_damage(database, track), _MOST_NAMED + 1))
        except Damaged as fault:
            return str(fault)
    return " ".join(found[:_MOST_NAMED]) + " There is more." * (len(found) > _MOST_NAMED)


def _damage(database: Database, track: Track) -> Iterator[str]:
    documents = Documents(database)
    yield from documents.find_damage() or (
        words for game in installed().games.values() for words in game.damage(documents)
    )
    if Setup.is_misshapen(documents):
        yield "The table’s seats and settings are damaged."
    with database.read() as sql:
        games = sql.execute(_GAMES).fetchall()
    for game_id, has_sound_flags in track(games, "Checking the games"):
        if not (has_sound_flags and _can_be_read(database, game_id)):
            yield f"Game {game_id} is damaged."


def _can_be_read(database: Database, game_id: int) -> bool:
    try:
        with database.read() as sql:
            read_record(sql, game_id)
            read_as_stored(sql, game_id)
    except Fault as fault:
        return not isinstance(fault, Damaged)  # A bug in a game's own code is no damage.
    return True
