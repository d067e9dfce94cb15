"""SQLite's two long operations, in steps that a `Track` can show, or end by raising."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from slaptable.progress import Track

_PAGES_A_STEP = 256
_CHECKS_A_PAGE = 400  # The integrity check runs about this many of SQLite's instructions a page.


def copy_pages(source: sqlite3.Connection, target: sqlite3.Connection, track: Track) -> None:
    with _steps(source, track, "Copying") as steps:
        source.backup(target, pages=_PAGES_A_STEP, progress=lambda *_: next(steps, None))


def is_intact(sql: sqlite3.Connection, track: Track) -> bool:
    # SQLite turns whatever its handler raises into an error of its own, so the cause is kept here.
    cause: BaseException = KeyboardInterrupt()

    def take_a_step() -> None:
        nonlocal cause
        try:
            next(steps, None)
        except Exception as error:
            cause = error
            raise

    with _steps(sql, track, "Checking the file") as steps:
        sql.set_progress_handler(take_a_step, _PAGES_A_STEP * _CHECKS_A_PAGE)
        try:
            return bool(sql.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",))
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_INTERRUPT:
                raise cause from None
            raise
        finally:
            sql.set_progress_handler(None, 0)


@contextmanager
def _steps(sql: sqlite3.Connection, track: Track, doing: str) -> Iterator[Iterator[int]]:
    """Yields a step for each run of pages. Any that the work did not take are passed at its end."""
    (pages,) = sql.execute("PRAGMA page_count").fetchone()
    steps = iter(track(range(0, pages, _PAGES_A_STEP), doing))
    yield steps
    list(steps)
