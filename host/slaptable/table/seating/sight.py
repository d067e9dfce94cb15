"""Whose pages are in sight. Nobody may lose a contest that they could not see."""

from collections.abc import Mapping
from contextlib import suppress

from typing_extensions import TypedDict

from slaptable.errors import Fault
from slaptable.store.documents import Documents
from slaptable.table.seating.seats import Seat

_COLLECTION, _NAME = "table", "pages"
_MOST_REMEMBERED = 64


class _Stored(TypedDict):
    token_hashes: list[str]


class Sight:
    """A phone is known by its token's hash. A program that never reports counts as watching."""

    def __init__(self, documents: Documents) -> None:
        self._documents = documents
        self._in_sight: Mapping[str, bool | None] = {}
        # Phones that have ever reported are stored, so that a restart still waits for them.
        self._reporting: list[str] = []
        with suppress(Fault):  # Each page reports again as soon as it is opened.
            stored = documents.recover(_COLLECTION, _NAME, _Stored)
            self._reporting = stored["token_hashes"] if stored else []

    def note(self, in_sight: Mapping[str, bool | None]) -> None:
        """Takes every phone that is connected, with None for one that has not reported."""
        self._in_sight = in_sight
        reporting = (phone for phone, seen in in_sight.items() if seen is not None)
        if new := [phone for phone in reporting if phone not in self._reporting]:
            self._reporting = [*self._reporting, *new][-_MOST_REMEMBERED:]
            with suppress(Fault):  # The next move will report a full disk.
                self._documents.put(_COLLECTION, _NAME, {"token_hashes": self._reporting})

    def is_hidden(self, phone: str) -> bool:
        return self._in_sight.get(phone) is False

    def cannot_see(self, seat: Seat) -> bool:
        """Somebody with a real paddle can watch the table's screen instead."""
        phone = seat.token_hash
        if seat.bot or seat.contact:
            return False
        if phone is None:  # The seat is waiting for a new phone.
            return True
        return phone in self._reporting and self._in_sight.get(phone, False) is False
