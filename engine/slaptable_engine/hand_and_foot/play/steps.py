"""The smallest plays that a hand offers: a new meld of three, or one card onto a meld."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations_with_replacement

from slaptable_engine.hand_and_foot.cards import NATURALS, THREE, THREES, WILDS, of_rank
from slaptable_engine.hand_and_foot.play.moves import Lay, Move, play
from slaptable_engine.hand_and_foot.play.runs import neighbours, shortest_runs
from slaptable_engine.hand_and_foot.play.turn import Turn
from slaptable_engine.hand_and_foot.rules.melds import (
    RUN,
    SMALLEST_MELD,
    WILD,
    room_for_wilds,
    taken_ranks,
)

_TRIOS_OF_THREES = (
    *combinations_with_replacement(THREES, SMALLEST_MELD),
    *((*pair, wild) for pair in combinations_with_replacement(THREES, 2) for wild in WILDS),
)

# Moves are immutable and few, so each step is made once.
_TRIOS = {rank: {last: play(rank, rank, last) for last in (rank, *WILDS)} for rank in NATURALS}
# A trio's place in this list is its number of jokers.
_WILD_TRIOS = [play(*trio) for trio in combinations_with_replacement(WILDS, SMALLEST_MELD)]


def additions(turn: Turn, held: Mapping[str, int], wilds: Sequence[str]) -> list[Move]:
    """Lists each play of one natural or wild onto a meld. Each fits the rules for a meld."""
    rules, moves = turn.rules, []
    late_wilds = rules.wilds_on_closed != "never"
    for meld in turn.reachable:
        rank = meld.rank
        if rank in held and (rules.closed_takes_naturals or not meld.closed):
            moves.append(_additions(meld.id)[rank])
        if wilds and (late_wilds or not meld.closed) and room_for_wilds(rules, meld):
            for wild in wilds:
                if wild != rank:
                    moves.append(_additions(meld.id)[wild])
    return moves


def trios(turn: Turn, held: Mapping[str, int], wilds: Sequence[str]) -> list[Move]:
    """Lists the new melds of a natural rank, or of wilds. Each fits the rules for a meld."""
    rules, moves = turn.rules, []
    taken = taken_ranks(rules, turn.board)
    fewest = 2 if wilds and rules.wilds_allowed(2) else SMALLEST_MELD
    for rank, count in held.items():
        if count >= fewest and rank in _TRIOS and rank not in taken:
            if count >= SMALLEST_MELD:
                moves.append(_TRIOS[rank][rank])
            if fewest == 2 and rank not in rules.ranks_without_wilds:
                moves += map(_TRIOS[rank].__getitem__, wilds)
    if wilds and rules.wild_book is not None and WILD not in taken:
        moves += _wild_trios(held.get("2", 0), held.get("joker", 0))
    return moves


def likeness(turn: Turn, cards: tuple[str, ...], onto: int | None) -> Hashable:
    """Gives one value to plays of the same cards onto melds that no rule tells apart.

    They are all legal or all refused, so that of hundreds of melds only a few have to be tried.
    """
    meld, rules = turn.meld_with_id(onto), turn.rules
    if meld is None:
        return cards
    rank = meld.rank
    named = rules.ranks_without_wilds + rules.ranks_to_go_out + rules.clean_ranks_to_go_out
    idle = rank in NATURALS and rank not in named and not of_rank(turn.hand, rank)
    size = frozenset(meld.cards) if rank == RUN else len(meld.cards)
    return cards, None if idle else rank, size, meld.wilds, meld.closed, meld.stays_clean


def wilds_in(held: Mapping[str, int]) -> tuple[str, ...]:
    if "2" in held:
        return WILDS if "joker" in held else ("2",)
    return ("joker",) if "joker" in held else ()


def unusual_steps(turn: Turn, hand: Sequence[str], held: Mapping[str, int]) -> Iterator[Lay]:
    """Plays of 3s, of 2s as naturals and of runs. The rules have yet to be asked about each."""
    rules = turn.rules
    threes = _threes_to_meld(turn, len(hand), held)
    if threes:
        yield from map(Lay, _held(_TRIOS_OF_THREES, held))
        every = tuple(rank for rank in threes for _ in range(held[rank]))
        if rules.threes_melded == "going-out" and len(every) > SMALLEST_MELD:
            yield Lay(every)  # The rules allow no smaller step toward this meld.
    if rules.twos_melded:
        yield from (move.lays[0] for move in _wild_trios(held.get("2", 0), held.get("joker", 0)))
    if rules.run_book is not None:
        yield from map(Lay, shortest_runs(hand))
    if not threes and rules.run_book is None:
        return
    cards = set(hand)
    for meld in turn.reachable:
        if meld.rank == THREE:
            yield from (Lay((rank,), meld.id) for rank in threes)
        elif meld.rank == RUN:
            yield from (Lay((card,), meld.id) for card in neighbours(meld) if card in cards)


def _threes_to_meld(turn: Turn, cards: int, held: Mapping[str, int]) -> list[str]:
    """Where 3s are melded only to go out, the hand may hold just a wild and a discard besides."""
    others = cards - held.get("black3", 0) - held.get("red3", 0)
    if turn.rules.threes_melded == "going-out" and (others > 2 or not turn.in_foot):
        return []
    return [rank for rank in turn.rules.meldable_threes if rank in held]


@cache
def _additions(meld_id: int) -> dict[str, Move]:
    return {rank: play(rank, onto=meld_id) for rank in NATURALS + WILDS}


def _wild_trios(twos: int, jokers: int) -> Sequence[Move]:
    return _WILD_TRIOS[max(0, SMALLEST_MELD - twos) : jokers + 1]


def _held(melds: tuple[tuple[str, ...], ...], held: Mapping[str, int]) -> Iterator[tuple[str, ...]]:
    return (meld for meld in melds if all(meld.count(r) <= held.get(r, 0) for r in meld))
