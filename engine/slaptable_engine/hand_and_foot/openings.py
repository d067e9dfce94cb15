"""Finding an opening in a hand."""

from collections.abc import Mapping

from slaptable_engine.hand_and_foot.cards import NATURALS, WILDS, by_rank
from slaptable_engine.hand_and_foot.melds import SMALLEST_MELD, WILD, shape_fault
from slaptable_engine.hand_and_foot.moves import Lay
from slaptable_engine.hand_and_foot.rules import Rules
from slaptable_engine.hand_and_foot.turn import Turn


def find_opening(turn: Turn, top: str | None = None) -> tuple[Lay, ...] | None:
    """An opening that spends as few wilds as can be, with one meld of a rank.

    `top` is the rank of the discard pile's top card, which must then be part of it.
    """
    rules, points = turn.rules, turn.rules.card_points
    held = by_rank((*turn.hand, top) if top else turn.hand)
    longest = rules.book_size if not rules.closed_takes_naturals else len(turn.hand) + 1
    groups = {
        rank: min(held[rank], longest) if rules.closing == "at-once" else held[rank]
        for rank in NATURALS
        if held.get(rank, 0) > 1 and turn.may_start(rank)
    }
    wilds = [wild for wild in WILDS for _ in range(held.get(wild, 0))]
    wilds = sorted(wilds, key=points.__getitem__)[::-1]
    at_best = sum(map(points.__getitem__, wilds))
    at_best += sum(points[rank] * count for rank, count in groups.items())
    if at_best < turn.minimum or (top in NATURALS and top not in groups):
        return None
    if top in WILDS:
        wilds.insert(0, wilds.pop(wilds.index(top)))
    wilds_alone = rules.wild_book is not None and turn.may_start(WILD)
    for spent in range(len(wilds) + 1):
        for alone in (0, *(range(SMALLEST_MELD, spent + 1) if wilds_alone else ())):
            if alone and shape_fault(rules, WILD, 0, alone):
                continue
            melds = _spread(rules, groups, wilds[alone:spent], top)
            if melds is None:
                continue
            melds += [wilds[:alone]] if alone else []
            cards = [card for meld in melds for card in meld]
            worth = sum(map(points.__getitem__, cards))
            if cards and worth >= turn.minimum and (top is None or top in cards):
                return tuple(Lay(tuple(meld)) for meld in melds)
    return None


def _spread(
    rules: Rules, groups: Mapping[str, int], wilds: list[str], top: str | None
) -> list[list[str]] | None:
    """Melds that hold all the wilds: one on each of the best pairs, the rest bunched up."""
    pairs = [rank for rank, count in groups.items() if count == 2 and rules.wilds_allowed(2)]
    pairs.sort(key=lambda rank: (rank == top, rules.card_points[rank]), reverse=True)
    melds = [[rank, rank, wild] for rank, wild in zip(pairs, wilds, strict=False)]
    spare = wilds[len(melds) :]
    melds += [[rank] * count for rank, count in groups.items() if count >= SMALLEST_MELD]
    for meld in melds:
        naturals = groups[meld[0]]
        while spare and not shape_fault(rules, meld[0], naturals, len(meld) - naturals + 1):
            meld.append(spare.pop())
    return None if spare else melds
