"""Listing the legal moves.

Cards are listed by rank, since suits never matter, and plays in their smallest steps: a new meld
of three, or one card onto a meld. Any longer play is a run of these. Openings are too many to
list, so one stands for them all.
"""

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import combinations_with_replacement, product, starmap

from slaptable_engine.hand_and_foot.cards import NATURALS, RANK_OF, RANKS, WILDS, by_rank
from slaptable_engine.hand_and_foot.melds import SMALLEST_MELD, WILD, room_for_wilds
from slaptable_engine.hand_and_foot.moves import Lay, Move, play
from slaptable_engine.hand_and_foot.openings import find_opening
from slaptable_engine.hand_and_foot.plays import pile_fault, refusal
from slaptable_engine.hand_and_foot.turn import Turn

DRAW, ASK, DONE, TAKE_BACK = Move("draw"), Move("ask"), Move("done"), Move("take_back")

# Moves are immutable and few, so the common ones are made once.
_DISCARDS = {rank: Move("discard", card=rank) for rank in RANKS}
_new_meld = cache(play)
_WILD_TRIOS = tuple(combinations_with_replacement(WILDS, SMALLEST_MELD))


@cache
def _addition(rank: str, meld_id: int) -> Move:
    return play(rank, onto=meld_id)


def legal_moves(turn: Turn) -> list[Move]:
    """What may be played now: by the partner, if they have been asked. Never empty."""
    if turn.permission == "asked":
        return [Move("answer", yes=True), Move("answer", yes=False)]
    if turn.phase == "merge":
        return [*merges(turn), *_closings(turn), DONE]
    moves = [DRAW, *takes(turn)] if turn.phase == "draw" else _after_drawing(turn)
    if turn.in_foot and turn.permission == "unasked":
        moves.append(ASK)
    return moves


def merges(turn: Turn) -> list[Move]:
    candidates = (
        Move("merge", meld=mine.id, onto=theirs.id)
        for mine in turn.board
        for theirs in turn.board
        if mine.seat == turn.seat != theirs.seat and mine.rank == theirs.rank
    )
    return [move for move in candidates if not refusal(turn, move)]


def takes(turn: Turn) -> list[Move]:
    """Ways to take the discard pile, those that spend no wild first."""
    if turn.top is None or pile_fault(turn):
        return []
    top = RANK_OF[turn.top]
    if turn.opened:
        candidates = [Move("take", (lay,)) for lay in sorted(_homes(turn, top), key=_wilds_in)]
    else:
        opening = find_opening(turn, top)
        candidates = [Move("take", opening)] if opening else []
    return [move for move in candidates if not refusal(turn, move)]


def _wilds_in(lay: Lay) -> int:
    return lay.cards.count("2") + lay.cards.count("joker")


def _homes(turn: Turn, top: str) -> Iterator[Lay]:
    held = by_rank((*turn.hand, top))
    ways = [(top,) * (3 if turn.rules.pile_needs_pair else 1)]
    if turn.rules.pile_needs_pair and turn.rules.pile_wild_in_pair:
        ways += [(top, top, wild) for wild in WILDS if wild != top and wild in held]
    ways = [cards for cards in ways if cards.count(top) <= held[top]]
    if not ways:
        return
    melds = turn.reachable
    if top not in WILDS:
        melds = tuple([meld for meld in melds if meld.rank == top])
        held = {rank: held[rank] for rank in (top, *WILDS) if rank in held}
    for cards, meld in product(ways, melds):
        if meld.rank == top or room_for_wilds(turn.rules, meld):
            yield Lay(cards, meld.id)
        elif not meld.closed and meld.rank in held:
            yield Lay((meld.rank, *cards), meld.id)  # the natural makes room for the wild
    for trio in _trios(turn, held):
        if top in trio:
            yield Lay(trio)


def _after_drawing(turn: Turn) -> list[Move]:
    held = by_rank(turn.hand)
    if turn.opened:
        moves = _additions(turn, held)
        moves += starmap(_new_meld, _trios(turn, held))
        if turn.rules.closing == "choice":
            moves += _closings(turn)
    else:
        opening = find_opening(turn)
        moves = [Move("play", opening)] if opening else []
    moves += map(_DISCARDS.__getitem__, held)
    if turn.in_foot and len(turn.hand) <= SMALLEST_MELD + 1:
        # Only this near the last card can a move that fits the melds lead to a dead end.
        return [move for move in moves if _leaves_two(turn, move) or not refusal(turn, move)]
    return moves


def _leaves_two(turn: Turn, move: Move) -> bool:
    return len(turn.hand) - (len(move.lays[0].cards) if move.lays else 0) > 1


def _additions(turn: Turn, held: Mapping[str, int]) -> list[Move]:
    rules, moves = turn.rules, []
    wilds = [wild for wild in WILDS if wild in held]
    for meld in turn.reachable:
        if meld.rank in held and (rules.closed_takes_naturals or not meld.closed):
            moves.append(_addition(meld.rank, meld.id))
        if wilds and not meld.closed and room_for_wilds(rules, meld):
            for wild in wilds:
                moves.append(_addition(wild, meld.id))
    return moves


def _trios(turn: Turn, held: Mapping[str, int]) -> Iterator[tuple[str, ...]]:
    wilds = [wild for wild in WILDS if wild in held]
    fewest = 2 if wilds and turn.rules.wilds_allowed(2) else SMALLEST_MELD
    for rank, count in held.items():
        if count >= fewest and rank in NATURALS and turn.may_start(rank):
            if count >= SMALLEST_MELD:
                yield rank, rank, rank
            for wild in wilds if fewest == 2 else ():
                yield rank, rank, wild
    if wilds and turn.rules.wild_book is not None and turn.may_start(WILD):
        for trio in _WILD_TRIOS:
            if all(trio.count(wild) <= held.get(wild, 0) for wild in WILDS):
                yield trio


def _closings(turn: Turn) -> list[Move]:
    size = turn.rules.book_size
    return [
        Move("close", meld=meld.id)
        for meld in turn.reachable
        if not meld.closed and len(meld.cards) >= size
    ]
