"""Opening the file safely, and putting what goes wrong with it into words."""

import json
import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from copy import copy
from pathlib import Path
from typing import Self

from slaptable.errors import Fault
from slaptable.store.schema import APPLICATION_ID, FORMAT, SCHEMA

FILE_NAME = "slaptable.db"


class Damaged(Fault):
    """What is stored cannot be understood."""


class Unwritable(Fault):
    """The disk refuses a write, and nothing is wrong with what it holds."""


_DAMAGED = "is damaged, and has been left as it is. Restore a backup with `slaptable restore`."
_UNREADABLE = "cannot be read: its disk is failing. `slaptable export` saves what can be read."
_READ_ONLY = "cannot be written. Make its folder writable, or choose another with --data."
_CAUSES: dict[int, tuple[type[Fault], str]] = {
    sqlite3.SQLITE_FULL: (
        Unwritable,
        "cannot grow: the disk is full. Free some space and try again.",
    ),
    sqlite3.SQLITE_IOERR: (
        Unwritable,
        "cannot be written: the disk is full or failing. Check it and try again.",
    ),
    sqlite3.SQLITE_IOERR_READ: (Damaged, _UNREADABLE),
    sqlite3.SQLITE_IOERR_CORRUPTFS: (Damaged, _UNREADABLE),
    sqlite3.SQLITE_READONLY: (Unwritable, _READ_ONLY),
    sqlite3.SQLITE_CANTOPEN: (Unwritable, _READ_ONLY),
    sqlite3.SQLITE_CORRUPT: (Damaged, _DAMAGED),
    sqlite3.SQLITE_NOTADB: (Damaged, _DAMAGED),
    sqlite3.SQLITE_BUSY: (Fault, "is locked by another program. Close that program and try again."),
}
WITHOUT_LOCKS = "vfs=win32-none" if os.name == "nt" else "vfs=unix-none"


class Database:
    """One connection, used by one thread at a time."""

    def __init__(self, path: Path, *, read_only: bool = False, alone: bool = False) -> None:
        """A `read_only` connection sees the file as it is now, and never holds up the writer.

        If it is also `alone`, there must be no writer. It then needs no lock and no free space.
        """
        self.path = path
        self.around_writes: Callable[[], AbstractContextManager[None]] = nullcontext
        self.untold: list[str] = []  # The table has yet to announce these losses and repairs.
        if not read_only:
            _check_writable(path)
        self._connection = self._connect(read_only, alone)

    def reopen(self) -> None:
        """Connects the writer again, once another file has taken the place of its own."""
        before, self._connection = self._connection, self._connect(read_only=False, alone=False)
        before.close()

    def in_memory(self, fill: Callable[[sqlite3.Connection, sqlite3.Connection], None]) -> Self:
        """Returns a writable copy. `fill` is given the file's connection, and the copy's."""
        twin = copy(self)
        twin._connection = connect(self.path, "mode=memory")
        with using(self.path):
            fill(self._connection, twin._connection)
        return twin

    def require_todays_format(self) -> None:
        if self.found_format != FORMAT:
            self.close()
            raise Fault(f"{self.path} is in an older format. Start the table once to update it.")

    def close(self) -> None:
        self._connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    @contextmanager
    def read(self) -> Iterator[sqlite3.Connection]:
        with using(self.path):
            yield self._connection

    @contextmanager
    def write(self) -> Iterator[sqlite3.Connection]:
        """Opens a transaction, which is on the disk when the outermost block ends."""
        if self._connection.in_transaction:
            yield self._connection
            return
        with self.around_writes(), using(self.path), self._connection:
            self._connection.execute("BEGIN IMMEDIATE")
            yield self._connection

    def _connect(self, read_only: bool, alone: bool) -> sqlite3.Connection:
        options = "mode=ro" if read_only else ""
        if alone:
            options += f"&{WITHOUT_LOCKS}" if has_a_journal(self.path) else "&immutable=1"
        with using(self.path):
            sql = connect(self.path, options)
            try:
                if alone:
                    sql.execute("PRAGMA locking_mode = EXCLUSIVE")  # This mode needs no -shm file.
                self._prepare(sql, read_only)
            except BaseException:
                sql.close()
                raise
        return sql

    def _prepare(self, sql: sqlite3.Connection, read_only: bool) -> None:
        # The cache is 256 KiB: the system caches the file anyway, and each thread has its own.
        sql.execute("PRAGMA cache_size = -256")
        if read_only:
            sql.execute("BEGIN")
        # Look before writing, so that a file that is not ours to change stays untouched.
        (version,) = sql.execute("PRAGMA user_version").fetchone()
        (owner,) = sql.execute("PRAGMA application_id").fetchone()
        (tables,) = sql.execute("SELECT count(*) FROM sqlite_master").fetchone()
        if tables and owner != APPLICATION_ID:
            raise Fault(f"{self.path} is not a Slaptable database. Move it away.")
        if version > FORMAT:
            raise Fault(
                f"{self.path} was written by a newer Slaptable (format {version}; this one "
                f"reads up to {FORMAT}). Upgrade Slaptable. Nothing was changed."
            )
        self.found_format: int = version
        if read_only:
            return
        sql.execute("PRAGMA journal_mode = WAL")
        sql.execute("PRAGMA synchronous = FULL")
        sql.execute("PRAGMA foreign_keys = ON")
        if not tables:
            sql.executescript(
                f"BEGIN; {SCHEMA} PRAGMA application_id = {APPLICATION_ID};"
                f"PRAGMA user_version = {FORMAT}; COMMIT;"
            )
            self.found_format = FORMAT
        sql.execute("PRAGMA user_version")  # A first read opens the journals.


def connect(path: Path, options: str = "") -> sqlite3.Connection:
    address = f"{sqlite_uri(path.absolute().as_uri())}?{options}"
    sql = sqlite3.connect(address, uri=True, isolation_level=None, check_same_thread=False)
    sql.text_factory = _text
    return sql


def sqlite_uri(uri: str) -> str:
    """SQLite refuses file://nas/games, and takes a Windows share's name as part of the path."""
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


def _text(data: bytes) -> str | bytes:
    """Damaged text stays bytes, so that it fails its own row and not the whole query."""
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data


@contextmanager
def using(path: Path) -> Iterator[None]:
    """Turns SQLite's failure on this file into Fault."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", 0)
        kind, cause = _CAUSES.get(code) or _CAUSES.get(code & 0xFF, (Fault, f"failed: {error}."))
        raise kind(f"{path} {cause}") from error
    except UnicodeDecodeError as error:
        raise damaged(str(path)) from error


def is_from_sqlite(error: BaseException | None) -> bool:
    """Whether the file or its disk is at fault, and not what one row holds."""
    return error is not None and (
        isinstance(error, sqlite3.Error) or is_from_sqlite(error.__cause__)
    )


def journals(database: Path) -> list[Path]:
    """Lists SQLite's files beside a database. After a crash, they hold the newest moves."""
    return [Path(f"{database}-wal"), Path(f"{database}-shm")]


def has_a_journal(path: Path) -> bool:
    journal = journals(path)[0]
    return journal.exists() and journal.stat().st_size > 0


def _check_writable(path: Path) -> None:
    """Refuses a read-only file now. SQLite would open it, and refuse only the first move."""
    for file in (path, *journals(path)):
        if os.access(file, os.F_OK) and not os.access(file, os.R_OK | os.W_OK):
            raise Unwritable(
                f"{file} cannot be written. If the table was once run with sudo, make the file "
                "yours again with chown; or choose another folder with --data."
            )


def damaged(record: str) -> Damaged:
    return Damaged(f"{record} {_DAMAGED}")


def fields_of(value: object) -> dict[str, object]:
    """Returns a dataclass's fields, for JSON's encoder.

    The encoder is written in C, and lets other threads run only while it calls Python like this.
    """
    if not hasattr(value, "__dict__"):
        raise TypeError(f"JSON cannot hold the {type(value).__name__} {value!r:.100}.")
    return vars(value)


_ENCODER = json.JSONEncoder(separators=(",", ":"), default=fields_of)


def compact_json(value: object) -> str:
    """A dataclass is written as its fields."""
    return _ENCODER.encode(value)
