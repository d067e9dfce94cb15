"""records.db: who appeared in which game, worked out from the games and never backed up.

The table is kept in memory, so a move writes nothing for it. The file, a database and then its
checksum, only spares the next start from reading the games again.
"""

import sqlite3
from collections.abc import Callable, Set
from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import TypeVar
from weakref import finalize
from zlib import crc32

from slaptable import VERSION
from slaptable.history.sums import SCHEMA, Ledger, Sums
from slaptable.progress import Track, unseen
from slaptable.store.folder import RECORDS_FILE, reading

T = TypeVar("T")

_CHECKSUM_BYTES = 4
# Each release seeds the checksum differently, since it may count differently.
_FORMAT = crc32(f"{VERSION}{SCHEMA}".encode())


class RecordFile:
    def __init__(self, folder: Path, changed: Callable[[], Set[int]]) -> None:
        """`changed` gives every game that has been written to since the store was opened."""
        self._folder, self._file = folder, folder / RECORDS_FILE
        self._changed = changed
        self._lock = Lock()
        self._ledger: Ledger | None = None

    def read(self, query: Callable[[Sums], T], track: Track = unseen) -> T:
        """Updates the sums, and runs `query` on them. Never call it on the table's thread."""
        with self._lock, reading(self._folder) as database:
            if self._ledger is None:
                self._ledger = Ledger(_loaded(self._file))
                finalize(self, self._ledger.sql.close)
            answer = query(Sums(self._ledger, database, self._changed(), track))
            if self._ledger.is_worth_saving:
                _save(self._ledger.sql, self._file)
                self._ledger.is_worth_saving = False
            return answer


def _loaded(file: Path) -> sqlite3.Connection:
    """Returns the saved sums, or empty ones unless the file is exactly as this release saved it."""
    sums, data = sqlite3.connect(":memory:", check_same_thread=False), b""
    with suppress(OSError):
        data = file.read_bytes()
    image, checksum = data[:-_CHECKSUM_BYTES], data[-_CHECKSUM_BYTES:]
    if image and checksum == _checksum(image):
        sums.deserialize(image)
        return sums
    sums.executescript(SCHEMA)
    return sums


def _save(sums: sqlite3.Connection, file: Path) -> None:
    image = sums.serialize()
    with suppress(OSError):  # On a full disk, the next start reads the games again.
        file.write_bytes(image + _checksum(image))


def _checksum(image: bytes) -> bytes:
    return crc32(image, _FORMAT).to_bytes(_CHECKSUM_BYTES)
