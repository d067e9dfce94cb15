"""Head starts that would make everybody at the table as quick as the quickest."""

from collections.abc import Iterable
from dataclasses import dataclass

from slaptable.contract.past import Player
from slaptable.history.records import find_record
from slaptable.history.sums import Sums
from slaptable.people.people import HANDICAP_STEP_MS, MOST_HANDICAP_MS


@dataclass(frozen=True)
class Suggestion:
    place: int
    name: str
    reaction_ms: int
    handicap_ms: int


def suggest(sums: Sums, seating: Iterable[Player]) -> list[Suggestion]:
    """Suggests a handicap for each seated person with a known reaction time, if there are two."""
    known = {
        seat: record.reaction_ms
        for seat in seating
        if seat.person
        and not seat.bot
        and (record := find_record(sums, seat.person))
        and record.reaction_ms is not None
    }
    if len(known) < 2:
        return []
    quickest_ms = min(known.values())
    return [
        Suggestion(seat.place, seat.name, reaction_ms, _head_start_ms(reaction_ms - quickest_ms))
        for seat, reaction_ms in known.items()
    ]


def _head_start_ms(lag_ms: int) -> int:
    return min(MOST_HANDICAP_MS, round(lag_ms / HANDICAP_STEP_MS) * HANDICAP_STEP_MS)
