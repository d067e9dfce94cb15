"""Holds a data folder, and writes the games back if its files are deleted or replaced.

SQLite would go on writing to files that no longer have a name, and lose everything on closing.
Until it closes them they can still be read.
"""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count, islice
from pathlib import Path

from filelock import BaseFileLock

from slaptable.errors import Fault
from slaptable.store import copies
from slaptable.store.database import Database, journals
from slaptable.store.drafts import writing_whole
from slaptable.store.folder import LOCK_FILE, lock_folder
from slaptable.store.witness import Witness

_SMALL_BYTES = 16_384
_MOST_SMALL_FILES = 32


class Keeper:
    def __init__(self, database: Database, lock: BaseFileLock) -> None:
        self._database, self._lock = database, lock
        self._file = database.path.absolute()
        self._folder, self._lock_file = self._file.parent, self._file.with_name(LOCK_FILE)
        self._rescued: Path | None = None
        self._given_up: str | None = None
        self.doubt: str | None = None  # once games may have been lost, though play goes on
        self._small_files: dict[Path, tuple[int, bytes]] = {}  # each one's mode and contents
        self._note_files()

    @contextmanager
    def writing(self) -> Iterator[None]:
        self.keep()
        try:
            yield
        finally:
            self._witness.note()

    def keep(self) -> None:
        """Raises Fault unless a write from now on would be found by the next start."""
        if self._given_up:
            raise Fault(self._given_up)
        gone = {file for file, identity in self._files.items() if _identity(file) != identity}
        overwritten = gone <= {self._lock_file} and self._witness.sees_overwriting()
        if gone or overwritten:
            self._mend(gone, overwritten)
        self._rescued = None

    def note_small_files(self) -> None:
        """They come back with the database. One that is deleted by itself is forgotten here."""
        files = (file for file in self._folder.glob("[!.]*") if self._is_small(file))
        self._small_files = {}
        with suppress(OSError):
            for file in islice(files, _MOST_SMALL_FILES):
                with suppress(OSError):
                    self._small_files[file] = file.stat().st_mode, file.read_bytes()

    def release(self) -> None:
        self._witness.close()
        self._lock.release()

    def _is_small(self, file: Path) -> bool:
        is_the_stores = file in self._files or file.suffix == self._file.suffix
        return not is_the_stores and file.is_file() and file.stat().st_size <= _SMALL_BYTES

    def _mend(self, gone: set[Path], overwritten: bool) -> None:
        try:
            if self._lock_file in gone:
                self._lock_again()
            if overwritten or gone != {self._lock_file}:
                self._write_back(gone, overwritten)
        except (Fault, sqlite3.DatabaseError) as fault:
            if overwritten:
                raise Fault(self._give_up()) from fault
            try:
                way = f"kept in {self._rescue()}. Stop the table, and `slaptable restore` that."
            except Fault as refusal:
                way = f"lost once the table stops, unless this is put right: {refusal}"
            raise Fault(f"{self._what_happened(overwritten)} They are {way} ({fault})") from fault

    def _what_happened(self, overwritten: bool) -> str:
        if overwritten:
            return f"{self._file} was overwritten while the table ran. Some games may be missing."
        return f"The games in {self._folder} were deleted or replaced while the table ran."

    def _lock_again(self) -> None:
        self._lock.release()
        self._files[self._lock_file] = (0, 0)  # another table's lock file may get the same number
        self._lock = lock_folder(self._folder)
        self._files[self._lock_file] = _identity(self._lock_file)

    def _write_back(self, gone: set[Path], overwritten: bool) -> None:
        with copies.staging(self._folder) as draft:
            copies.copy_out(self._database, draft)
            if overwritten:
                copies.checked_games(draft)
            if overwritten or self._file in gone:
                for journal in {*journals(self._file)} - gone:
                    journal.unlink()  # ours, which would wreck the database that is there now
            if self._file in gone:
                self._put_back_small_files()
            aside = copies.install(draft, self._folder)
        self._database.reopen()
        self._witness.close()
        self._note_files()
        if overwritten:
            self.doubt = self._what_happened(overwritten)
        back = "" if overwritten else " It has written them all back."
        found = f" What it found there is now {aside}." if aside else ""
        self._database.untold.append(f"{self._what_happened(overwritten)}{back}{found}")

    def _put_back_small_files(self) -> None:
        for file, (mode, contents) in self._small_files.items():
            if not os.path.lexists(file):
                with writing_whole(file) as draft:
                    draft.chmod(mode | 0o200)
                    draft.write_bytes(contents)

    def _give_up(self) -> str:
        """Our journal is emptied, or closing would fold it into a file that it does not fit."""
        self._given_up = (
            f"{self._what_happened(overwritten=True)} Stop the table. Then start it with what is "
            "in that file, or `slaptable restore` a backup."
        )
        with suppress(Fault):
            self._given_up += f" What was left, which may be damaged, is in {self._rescue()}."
        journal, its_index = journals(self._file)
        with suppress(OSError):
            shutil.copyfile(journal, self._folder / "overwritten.db-wal")  # the newest moves
            os.truncate(journal, 0)
            journal.unlink()
            its_index.unlink()
        return self._given_up

    def _rescue(self) -> Path:
        """No write is allowed meanwhile, so one copy stays complete."""
        if not (self._rescued and self._rescued.exists()):
            # The service can write only to its data folder, and to this one from systemd.
            place = Path(os.environ.get("STATE_DIRECTORY") or Path.home())
            files = (place / f"slaptable-rescued-{number}.db" for number in count(1))
            file = next(file for file in files if not os.path.lexists(file))
            with writing_whole(file) as draft:
                copies.copy_out(self._database, draft)
            self._rescued = file
        return self._rescued

    def _note_files(self) -> None:
        files = (self._file, *journals(self._file), self._lock_file)
        self._files = {file: _identity(file) for file in files}
        self._witness = Witness(self._database)


def _identity(file: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        status = file.stat()
        return status.st_dev, status.st_ino
    return None
