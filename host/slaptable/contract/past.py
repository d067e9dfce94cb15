"""Stored games as anybody at the table may see them: nothing here holds a hidden card."""

from dataclasses import dataclass

from slaptable_engine.game import Opaque, Side
from slaptable_engine.referee import VerdictView

STANDS, UNDONE = "stands", "undone"


@dataclass(frozen=True)
class Player:
    seat: int
    place: int
    name: str
    bot: str | None
    person: int | None = None  # The person's id. None for a bot.


@dataclass(frozen=True)
class PastContest:
    number: int  # from 1, counting those that were undone
    verdict: VerdictView
    status: str = STANDS  # or UNDONE, or one of its game's own


@dataclass(frozen=True)
class Summary:
    id: int
    kind: str
    title: str
    dealt: bool  # This is True while the kind is not installed, so that no hand is shown.
    installed: bool
    finishes: bool  # whether its kind has an end to reach
    rules: str | None  # the name of its house rules
    rules_title: str | None  # That name as it is shown to people.
    started_at: str
    over: bool
    progress: str
    sides: list[Side]
    seats: list[Player]


@dataclass(frozen=True)
class PastGame(Summary):
    settings: Opaque
    final_view: Opaque | None  # what the table screen showed at the end
    contests: list[PastContest]
    view_so_far: Opaque | None = None  # for an unfinished game, the part that its kind asks for
