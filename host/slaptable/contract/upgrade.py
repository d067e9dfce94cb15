"""How a game brings what it once stored into the shape that its code reads today."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from slaptable import contract


@dataclass
class OldGame:
    """A stored game. An upgrade may read the first three fields, and change the others."""

    kind: str
    names: Sequence[str]
    progress: str
    settings: dict[str, Any]
    final_view: dict[str, Any] | None  # None unless the game is over.
    rules_version: int
    # Set this to have the moves played again, and the resulting standing and view stored.
    needs_replay: bool = False
    view_so_far: dict[str, Any] | None = None  # This is what `History.so_far` keeps until the end.


@dataclass(frozen=True)
class Upgrade:
    """One change to what a game has stored. It runs once, but must do no harm if run again."""

    game: Callable[[OldGame], None] | None = None  # Called with each game of the manifest's kinds.
    documents: Callable[["contract.Documents"], None] | None = None
