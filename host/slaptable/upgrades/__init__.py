"""The only shared code that knows what earlier releases stored.

To add a format, write `format_N.py`, list it in `STEPS`, and bring `store/schema.py` up to date.
A step works on plain rows and JSON, because the table's classes will change again. It leaves a
damaged row as it is. It never calls `executescript`, which would end the transaction.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from slaptable.errors import Fault
from slaptable.progress import Track, unseen
from slaptable.store import copies
from slaptable.store.database import Damaged, Database
from slaptable.store.documents import Documents
from slaptable.store.folder import reading_any_format
from slaptable.store.schema import FORMAT
from slaptable.store.stepwise import copy_pages
from slaptable.store.store import Store
from slaptable.upgrades import format_2, format_3, format_4, format_5, games, salvage

# Each step is listed under the format that it makes. A released step never changes.
STEPS: dict[int, Callable[[Database], None]] = {
    2: format_2.upgrade,
    3: format_3.upgrade,
    4: format_4.upgrade,
    5: format_5.upgrade,
}


def open_store(folder: Path, track: Track = unseen) -> Store:
    """Opens the folder for its one writer. `track` is called only if an upgrade is due."""

    def prepare(database: Database) -> None:
        if _is_due(database):
            try:
                _upgrade(database, track)
            except Damaged:
                _replace_with_what_is_readable(database, track)

    return Store(folder, prepare)


def restore(backup: Path, folder: Path, track: Track = unseen) -> tuple[int, Path | None]:
    """As `copies.restore`. The copy is upgraded before it replaces anything."""
    return copies.restore(backup, folder, partial(_upgrade, track=track), track)


def reading(folder: Path, track: Track = unseen) -> Database:
    """Opens the folder's database in today's format. An old one is upgraded in memory only."""
    database = reading_any_format(folder)
    # A damaged note is left for the table to mend, so that a check for damage still finds it.
    if not _is_due(database) or _has_a_damaged_note(database):
        return database
    with database:
        try:
            return _upgrade(database.in_memory(partial(copy_pages, track=track)), track)
        except Damaged:
            return _upgrade(database.in_memory(salvage.copy_readable), track)


def _is_due(database: Database) -> bool:
    with suppress(Damaged):  # Broken documents alone are no reason to rewrite a database.
        return database.found_format < FORMAT or bool(games.due(database))
    return False


def _has_a_damaged_note(database: Database) -> bool:
    return database.found_format == FORMAT and bool(Documents(database).damaged(games.NOTES))


def _upgrade(database: Database, track: Track) -> Database:
    """Runs all that is due in one transaction, so a kill leaves the old database or the new."""
    with database.write() as sql:
        for reached in track(range(database.found_format + 1, FORMAT + 1), "Upgrading the file"):
            STEPS[reached](database)
            sql.execute(f"PRAGMA user_version = {reached}")
        games.upgrade(database, track)
    database.found_format = FORMAT
    # The journal may now be as large as the games. On a full disk it is simply kept.
    with suppress(Fault), database.read() as sql:
        sql.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return database


def _replace_with_what_is_readable(database: Database, track: Track) -> None:
    folder = database.path.parent
    with database.in_memory(salvage.copy_readable) as saved, copies.staging(folder) as draft:
        copies.copy_out(_upgrade(saved, track), draft, track)
        kept = copies.install(draft, folder)
    database.reopen()
    database.untold.append(
        f"The upgrade found damage, and kept all that could be read. The damaged file is {kept}."
    )
