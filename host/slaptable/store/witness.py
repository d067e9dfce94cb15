"""Tells SQLite's own changes to a database from another program's writing over its files."""

import os
from contextlib import suppress
from pathlib import Path

from slaptable.errors import Fault
from slaptable.store.database import Database, journals

_PAGE_BYTES = 4096
_PAGES_AT_EACH_END = 32  # every table's root is at the start, and its newest rows are at the end


class Witness:
    def __init__(self, database: Database) -> None:
        self._database, self._journal = database, journals(database.path.absolute())[0]
        # It stays open, since closing any descriptor of a file drops SQLite's locks on it.
        self._file = database.path.open("rb", buffering=0)
        self._version, self._seen = self._ask("data_version"), self._stamps()
        self._pages = self._sample()

    def close(self) -> None:
        self._file.close()

    def note(self) -> None:
        """The files are now as they should be."""
        before, self._seen = self._seen, self._stamps()
        if self._seen[0] != before[0]:
            self._pages = self._sample()

    def sees_overwriting(self) -> bool:
        """A new size or time is only a reason to look."""
        if self._stamps() == self._seen:
            return False
        with suppress(Fault, OSError):
            before, self._version = self._version, self._ask("data_version")
            if self._version != before or self._is_as_sqlite_left_it():
                self.note()
                return False
        return True

    def _is_as_sqlite_left_it(self) -> bool:
        """Unless it raises `data_version`, SQLite only copies pages from the journal."""
        (size_before, _), (journal_size_before, _) = self._seen
        journal, (size, _) = self._journal.read_bytes(), self._stamps()[0]
        return (
            len(journal) >= journal_size_before
            and size >= min(size_before, self._ask("page_count") * _PAGE_BYTES)
            and all(page in journal for page in self._sample() - self._pages)
        )

    def _sample(self) -> set[bytes]:
        starts, pages = range(0, self._stamps()[0][0], _PAGE_BYTES), set()
        with suppress(OSError):  # SQLite names a failing disk, if it needs that page
            for start in {*starts[:_PAGES_AT_EACH_END], *starts[-_PAGES_AT_EACH_END:]}:
                self._file.seek(start)
                pages.add(self._file.read(_PAGE_BYTES))
        return pages

    def _ask(self, pragma: str) -> int:
        with self._database.read() as sql:
            return int(sql.execute(f"PRAGMA {pragma}").fetchone()[0])

    def _stamps(self) -> tuple[tuple[int, int], tuple[int, int]]:
        return _stamp(self._file.fileno()), _stamp(self._journal)


def _stamp(file: Path | int) -> tuple[int, int]:
    with suppress(OSError):
        status = os.stat(file)  # noqa: PTH116 (takes a descriptor)
        return status.st_size, status.st_mtime_ns
    return 0, 0
