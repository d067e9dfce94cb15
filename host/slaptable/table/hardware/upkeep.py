"""Looks after the store between moves, and keeps what it lost or mended on the screen."""

import logging
from contextlib import suppress

from slaptable.errors import Fault
from slaptable.store.store import Store

log = logging.getLogger(__name__)

_LOOK_US = 1_000_000
_RETRY_US = 5_000_000
_SHOWN_US = 30_000_000  # Words are shown again for this long, as a bot's move clears a notice.
_MOST_SHOWN = 3


class Upkeep:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._look_us = self._shown_until_us = 0
        self._words = ""
        self.fault: str | None = None  # This is set while the games are not in their folder.
        try:
            store.documents.sweep()
        except Fault as fault:  # the games may be sound all the same
            store.database.untold.append(str(fault))

    def to_tell(self, has_a_notice: bool, is_idle: bool, now_us: int) -> str | None:
        """Returns words to show. New words replace a notice, and old ones wait until it goes.

        The folder is looked at only while the table `is_idle`, so that no verdict waits for that.
        """
        if is_idle and now_us >= self._look_us and self._has_a_new_fault(now_us):
            return self.fault
        if untold := self._store.take_untold():
            more = " The log names more." * (len(untold) > _MOST_SHOWN)
            self._words = " ".join(untold[:_MOST_SHOWN]) + more
            self._shown_until_us = now_us + _SHOWN_US
            return self._words
        if has_a_notice:
            return None
        return self.fault or (self._words if now_us < self._shown_until_us else None)

    def _has_a_new_fault(self, now_us: int) -> bool:
        before, self.fault = self.fault, None
        try:
            self._store.keeper.keep()
            self._store.keeper.note_small_files()
        except Fault as fault:
            self.fault = str(fault)
        with suppress(Fault):  # A fault is reported when those games are opened.
            self._store.games.unhide_some()
        self._look_us = now_us + (_RETRY_US if self.fault else _LOOK_US)
        if self.fault in (None, before):
            return False
        log.error("%s", self.fault)
        return True
