"""Backups: taking one while the table runs, and bringing one back."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import date
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from slaptable.errors import Trouble
from slaptable.store.database import FILE_NAME, Database
from slaptable.store.schema import APPLICATION_ID
from slaptable.store.store import lock_folder, stored_file
from slaptable_engine import BadInput

_JOURNALS = (f"{FILE_NAME}-wal", f"{FILE_NAME}-shm")  # after a crash, the newest moves are here


def dated_name(suffix: str, topic: str = "slaptable") -> str:
    return f"{topic}-{date.today()}.{suffix}"


def back_up(folder: Path, target: Path) -> int:
    """Copy the folder's database as of one instant. Returns how many games the copy holds."""
    source = stored_file(folder)
    with writing_whole(target) as draft:
        with Database(source, read_only=True) as database, database.read() as sql:
            try:
                with closing(sqlite3.connect(draft)) as copy:
                    sql.backup(copy)
                    copy.execute("PRAGMA journal_mode = DELETE")  # one file, for any disk
            except sqlite3.OperationalError as error:
                raise Trouble(f"{target} cannot be written ({error}).") from error
        try:
            return _checked_games(draft)
        except sqlite3.DatabaseError as error:
            raise Trouble(f"{source} is damaged ({error}), so no backup was made.") from error


def restore(backup: Path, folder: Path) -> tuple[int, Path | None]:
    """Returns how many games came back, and where the database that they replace is kept."""
    if not os.path.isfile(backup):  # noqa: PTH113 (never raises)
        raise BadInput(f"{backup}: there is no such file.")
    lock = lock_folder(folder)
    try:
        with writing_whole(folder / FILE_NAME) as draft:
            games = _unpack(backup, draft)
            return games, _set_aside(folder)
    finally:
        lock.release()


@contextmanager
def writing_whole(target: Path) -> Iterator[Path]:
    """A draft to write, which becomes `target` only once all of it is on the disk."""
    try:
        with TemporaryDirectory(prefix=".slaptable-", dir=target.parent) as drafts:
            draft = Path(drafts, FILE_NAME)
            yield draft
            _flush(draft)
            draft.replace(target)
        _flush(target.parent)
    except OSError as error:
        raise Trouble(f"{target} cannot be written ({error.strerror}).") from error


def _unpack(backup: Path, draft: Path) -> int:
    """Only a copy is ever opened, so the backup stays as it is, even on a read-only disk."""
    if not os.access(backup, os.R_OK):
        raise BadInput(f"{backup}: you are not allowed to read it.")
    shutil.copyfile(backup, draft)
    if (journal := Path(f"{backup}-wal")).is_file():
        shutil.copyfile(journal, f"{draft}-wal")
    try:
        games = _checked_games(draft)
        Database(draft).close()
    except sqlite3.DatabaseError as error:
        raise BadInput(
            f"{backup} is damaged, or not a Slaptable backup ({error}). Nothing was changed."
        ) from error
    except Trouble as trouble:
        raise BadInput(str(trouble).replace(str(draft), str(backup))) from trouble
    return games


def _checked_games(file: Path) -> int:
    with closing(sqlite3.connect(file)) as sql:
        if sql.execute("PRAGMA application_id").fetchone() != (APPLICATION_ID,):
            raise sqlite3.DatabaseError("it lacks Slaptable's mark")
        if sql.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
            raise sqlite3.DatabaseError("it fails SQLite's integrity check")
        games: int = sql.execute(
            "SELECT count(*) FROM games WHERE NOT demo AND NOT removed"
        ).fetchone()[0]
    return games


def _set_aside(folder: Path) -> Path | None:
    """Byte for byte, since what is being replaced may be too damaged to open."""
    present = [folder / name for name in (FILE_NAME, *_JOURNALS) if (folder / name).exists()]
    if not present:
        return None
    shelves = (folder / f"before-restore-{number}" for number in count(1))
    shelf = next(shelf for shelf in shelves if not shelf.exists())
    shelf.mkdir()
    for file in present:
        _flush(Path(shutil.copy2(file, shelf)))
    _flush(shelf)
    _flush(folder)
    for name in _JOURNALS:
        (folder / name).unlink(missing_ok=True)
    return shelf / FILE_NAME


def _flush(path: Path) -> None:
    if os.name == "nt" and path.is_dir():
        return  # Windows cannot open a folder
    descriptor = os.open(path, os.O_RDWR if os.name == "nt" else os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
