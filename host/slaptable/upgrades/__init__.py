"""The only shared code that knows what earlier releases stored.

To add a format, write `format_N.py`, list it in `STEPS`, and bring `store/schema.py` up to date.
A step works on plain rows and JSON, because the table's classes will change again. It leaves a
damaged row as it is. It never calls `executescript`, which would end the transaction.
"""

import sqlite3
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from slaptable.errors import Fault
from slaptable.store import copies
from slaptable.store.database import Damaged, Database
from slaptable.store.documents import Documents
from slaptable.store.folder import reading_any_format
from slaptable.store.schema import FORMAT
from slaptable.store.store import Store
from slaptable.upgrades import format_2, format_3, format_4, format_5, games, salvage

# Each step is listed under the format that it makes. A released step never changes.
STEPS: dict[int, Callable[[Database], None]] = {
    2: format_2.upgrade,
    3: format_3.upgrade,
    4: format_4.upgrade,
    5: format_5.upgrade,
}


def open_store(folder: Path, on_upgrade: Callable[[], None] = lambda: None) -> Store:
    """Opens the folder for its one writer. `on_upgrade` is called before any upgrade begins."""

    def prepare(database: Database) -> None:
        if _is_due(database):
            on_upgrade()
            try:
                _upgrade(database)
            except Damaged:
                _replace_with_what_is_readable(database)

    return Store(folder, prepare)


def restore(backup: Path, folder: Path) -> tuple[int, Path | None]:
    """As `copies.restore`. The copy is upgraded before it replaces anything."""
    return copies.restore(backup, folder, _upgrade)


def reading(folder: Path) -> Database:
    """The folder's database in today's format. An old one is upgraded in memory, not on disk."""
    database = reading_any_format(folder)
    # A damaged note is left for the table to mend, so that a check for damage still finds it.
    if not _is_due(database) or _has_a_damaged_note(database):
        return database
    with database:
        try:
            return _upgrade(database.in_memory(sqlite3.Connection.backup))
        except Damaged:
            return _upgrade(database.in_memory(salvage.copy_readable))


def _is_due(database: Database) -> bool:
    with suppress(Damaged):  # Broken documents alone are no reason to rewrite a database.
        return database.found_format < FORMAT or bool(games.due(database))
    return False


def _has_a_damaged_note(database: Database) -> bool:
    return database.found_format == FORMAT and bool(Documents(database).damaged(games.NOTES))


def _upgrade(database: Database) -> Database:
    """Runs all that is due in one transaction, so a kill leaves the old database or the new."""
    with database.write() as sql:
        for reached in range(database.found_format + 1, FORMAT + 1):
            STEPS[reached](database)
            sql.execute(f"PRAGMA user_version = {reached}")
        games.upgrade(database)
    database.found_format = FORMAT
    # The journal may now be as large as the games. On a full disk it is simply kept.
    with suppress(Fault), database.read() as sql:
        sql.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return database


def _replace_with_what_is_readable(database: Database) -> None:
    folder = database.path.parent
    with database.in_memory(salvage.copy_readable) as saved, copies.staging(folder) as draft:
        copies.copy_out(_upgrade(saved), draft)
        kept = copies.install(draft, folder)
    database.reopen()
    database.untold.append(
        f"The upgrade found damage, and kept all that could be read. The damaged file is {kept}."
    )
