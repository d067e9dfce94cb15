"""Who is asking."""

import hashlib
import secrets
from dataclasses import dataclass
from typing import Literal

from slaptable.errors import Unknown
from slaptable.table.seating import Seat, Seating


@dataclass(frozen=True)
class Viewer:
    role: Literal["screen", "guest", "seat"]
    token_hash: str | None = None

    @classmethod
    def holding(cls, token: str) -> "Viewer":
        return cls("seat", hashlib.sha256(token.encode(errors="replace")).hexdigest())

    def seat_in(self, seating: Seating) -> Seat | None:
        """A token is looked up on every use, so a seat that is given away is gone at once."""
        if self.role != "seat":
            return None
        if seat := seating.find(token_hash=self.token_hash):
            return seat
        raise Unknown("This phone has no seat at the table. Join again.")


SCREEN = Viewer("screen")
GUEST = Viewer("guest")


def new_token() -> str:
    return secrets.token_urlsafe(24)
