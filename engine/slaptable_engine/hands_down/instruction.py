"""What to do with the real cards, so that they go from one position to another.

Counts alone cannot say which card moves: one that is given back is not one taken unseen. So a
position comes with its trail, the moves of cards that led to it from the deal. The way between two
positions is back along one trail to where they part, and forward along the other. Counts that this
does not explain were corrected by hand, and are to be checked against the cards.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field

from slaptable_engine.hands_down.position import Event, Position
from slaptable_engine.hands_down.wire import Step


@dataclass(frozen=True, eq=False)
class Trail:
    """The latest move, linked to those before it, so that positions share their common past."""

    move: Event | None = None
    earlier: "Trail | None" = field(default=None, repr=False)
    length: int = 0

    def then(self, events: Iterable[Event]) -> "Trail":
        trail = self
        for event in events:
            if event.type != "pass":
                trail = Trail(event, trail, trail.length + 1)
        return trail


def steps_between(old: Position, old_trail: Trail, new: Position, new_trail: Trail) -> list[Step]:
    back, forward = _since_parting(old_trail, new_trail)
    steps = [*map(_taking_back, back), *map(_making, reversed(forward))]
    parted = zip(new.seats, _counts_before(old, back), _counts_before(new, forward), strict=True)
    for seat, by_old, by_new in parted:
        if by_old != by_new:
            cards, pairs = new.hands[seat - 1], new.pairs[seat - 1]
            steps.append({"type": "count", "seat": seat, "cards": cards, "pairs": pairs})
    return steps


def _since_parting(one: Trail, other: Trail) -> tuple[list[Event], list[Event]]:
    """The moves of each that the other lacks, latest first."""
    trails, moves = [one, other], (list[Event](), list[Event]())
    while trails[0] is not trails[1]:
        longer = trails[1].length > trails[0].length
        trail = trails[longer]
        if trail.move is None or trail.earlier is None:
            raise ValueError("The trails start at different deals.")
        moves[longer].append(trail.move)
        trails[longer] = trail.earlier
    return moves


def _counts_before(position: Position, moves: list[Event]) -> Iterable[tuple[int, int]]:
    """Each seat's cards and pairs, had these moves not been made."""
    cards, pairs = list(position.hands), list(position.pairs)
    for move in moves:
        if move.type == "pair":
            cards[move.seat - 1] += 2
            pairs[move.seat - 1] -= 1
        else:
            cards[move.seat - 1] -= 1
        if move.source:
            cards[move.source - 1] += 1
    return zip(cards, pairs, strict=True)


def _making(move: Event) -> Step:
    if move.source:
        return {"type": "take", "seat": move.seat, "other": move.source}
    return {"type": "lay" if move.type == "pair" else "draw", "seat": move.seat}


def _taking_back(move: Event) -> Step:
    if move.source:
        return {"type": "give_back", "seat": move.seat, "other": move.source}
    return {"type": "pick_up" if move.type == "pair" else "put_back", "seat": move.seat}
