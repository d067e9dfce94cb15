"""Holds a data folder, and writes the games back if its files are deleted or replaced.

SQLite would go on writing to files that no longer have a name, and lose everything on closing.
Until it closes them they can still be read.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from filelock import BaseFileLock

from slaptable.errors import Fault
from slaptable.store import copies
from slaptable.store.database import Database, journals
from slaptable.store.drafts import writing_whole
from slaptable.store.folder import LOCK_FILE, lock_folder


class Keeper:
    def __init__(self, database: Database, lock: BaseFileLock) -> None:
        self._database, self._lock = database, lock
        self._file = database.path.absolute()
        self._folder = self._file.parent
        self._rescued: Path | None = None
        self._note_files()

    @contextmanager
    def writing(self) -> Iterator[None]:
        self.keep()
        try:
            yield
        finally:
            self._written = _last_written(self._file)

    def keep(self) -> None:
        """Raises Fault unless a write from now on would be found by the next start."""
        gone = [file for file, identity in self._files.items() if _identity(file) != identity]
        overwritten = self._file not in gone and _last_written(self._file) != self._written
        if gone or overwritten:
            self._mend(gone, overwritten)
        self._rescued = None

    def release(self) -> None:
        self._lock.release()

    def _mend(self, gone: list[Path], overwritten: bool) -> None:
        if overwritten:
            what = f"{self._file} was overwritten while the table ran."
        else:
            what = f"The games in {self._folder} were deleted or replaced while the table ran."
        try:
            aside = self._write_back(gone, overwritten)
        except Fault as fault:
            raise Fault(f"{what} {self._rescue()} ({fault})") from fault
        except sqlite3.DatabaseError as error:
            raise Fault(f"{what} Stop the table, and `slaptable restore` a backup.") from error
        outcome = "Some games may be missing." if overwritten else "It has written them all back."
        found = f" What it found there is now {aside}." if aside else ""
        self._database.untold.append(f"{what} {outcome}{found}")

    def _write_back(self, gone: list[Path], overwritten: bool) -> Path | None:
        lock_file = self._folder / LOCK_FILE
        if lock_file in gone:
            self._lock.release()
            self._files[lock_file] = (0, 0)  # another table's lock file may get the same number
            self._lock = lock_folder(self._folder)
            self._files[lock_file] = _identity(lock_file)
        with copies.staging(self._folder) as draft:
            copies.copy_out(self._database, draft)
            if overwritten:
                copies.checked_games(draft)
            for journal in journals(self._file):
                if journal not in gone and (overwritten or self._file in gone):
                    journal.unlink()  # ours, which would wreck the database that is there now
            aside = copies.install(draft, self._folder)
        self._database.reopen()
        self._note_files()
        return aside

    def _rescue(self) -> str:
        """No write is allowed meanwhile, so one copy stays complete."""
        if not (self._rescued and self._rescued.exists()):
            # The service can write only to its data folder, and to this one from systemd.
            place = Path(os.environ.get("STATE_DIRECTORY") or Path.home())
            files = (place / f"slaptable-rescued-{number}.db" for number in count(1))
            file = next(file for file in files if not os.path.lexists(file))
            try:
                with writing_whole(file) as draft:
                    copies.copy_out(self._database, draft)
            except Fault as fault:
                return f"They are lost once the table stops, unless this is put right: {fault}"
            self._rescued = file
        return f"They are kept in {self._rescued}. Stop the table, and `slaptable restore` that."

    def _note_files(self) -> None:
        files = (self._file, *journals(self._file), self._folder / LOCK_FILE)
        self._files = {file: _identity(file) for file in files}
        self._written = _last_written(self._file)


def _identity(file: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        status = file.stat()
        return status.st_dev, status.st_ino
    return None


def _last_written(file: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        status = file.stat()
        return status.st_size, status.st_mtime_ns
    return None
