"""The only shared code that knows what earlier releases stored.

To add a format, write `format_N.py`, list it in `STEPS`, and bring `store/schema.py` up to date.
A step works on plain rows and JSON, because the table's classes will change again. It leaves a
damaged row as it is. It never calls `executescript`, which would end the transaction.
"""

from collections.abc import Callable
from pathlib import Path

from slaptable.store import copies
from slaptable.store.database import Database
from slaptable.store.folder import reading_any_format
from slaptable.store.schema import FORMAT
from slaptable.store.store import Store
from slaptable.upgrades import format_2

# Each step is listed under the format that it makes. A released step never changes.
STEPS: dict[int, Callable[[Database], None]] = {
    2: format_2.upgrade,
}


def open_store(folder: Path) -> Store:
    """Opens the folder for its one writer, and upgrades it first."""
    return Store(folder, upgrade)


def restore(backup: Path, folder: Path) -> tuple[int, Path | None]:
    """As `copies.restore`. The copy is upgraded before it replaces anything."""
    return copies.restore(backup, folder, upgrade)


def reading(folder: Path) -> Database:
    """The folder's database in today's format. An old one is upgraded in memory, not on disk."""
    database = reading_any_format(folder)
    if database.found_format < FORMAT:
        database.move_into_memory()
        upgrade(database)
    return database


def upgrade(database: Database) -> None:
    """Runs every step in one transaction, so a kill leaves the old format or today's."""
    if database.found_format < FORMAT:
        with database.write() as sql:
            for reached in range(database.found_format + 1, FORMAT + 1):
                STEPS[reached](database)
                sql.execute(f"PRAGMA user_version = {reached}")
        database.found_format = FORMAT
