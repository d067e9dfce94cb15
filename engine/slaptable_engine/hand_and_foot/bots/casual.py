"""The casual bot melds whatever it can, takes the pile whenever it may, and looks no further.

It holds back wilds only for a wild book that its team needs to go out, and leaves the pile alone
only while a partner is waiting for it to reach its foot.
"""

from collections.abc import Iterator

from slaptable_engine.hand_and_foot.bots.care import with_leave
from slaptable_engine.hand_and_foot.bots.outlook import Advice, Outlook
from slaptable_engine.hand_and_foot.cards import NATURALS, RANK_OF, THREES, WILDS
from slaptable_engine.hand_and_foot.play.legal import legal_moves
from slaptable_engine.hand_and_foot.play.moves import Lay, Move
from slaptable_engine.hand_and_foot.play.turn import Turn
from slaptable_engine.hand_and_foot.rules.melds import SMALLEST_MELD, WILD
from slaptable_engine.hand_and_foot.scoring.score import left_points

_FIRST_THINGS_FIRST = ("merge", "close", "done", "take", "draw", "play", "discard")


def wishes(outlook: Outlook) -> Iterator[Advice]:
    turn = with_leave(outlook.turn)
    moves = legal_moves(turn)
    if turn.opened and _saves_for_a_wild_book(outlook):
        moves = [move for move in moves if not _gives_a_rank_wilds(turn, move)] or moves
    if not turn.keeps_a_card and any(partner["in_foot"] for partner in outlook.partners):
        moves = [move for move in moves if move.type != "take"]
    for kind in _FIRST_THINGS_FIRST:
        alike = [move for move in moves if move.type == kind]
        if kind == "discard":
            alike.sort(key=lambda move: _use(outlook, move.card))
        elif kind == "play" and turn.opened:
            alike.sort(key=lambda move: _reluctance(turn, move.lays[0]))
        for move in alike:
            if kind == "play" and turn.opened:
                yield Advice(_with_the_rest(outlook, move))
            yield Advice(move)


def _saves_for_a_wild_book(outlook: Outlook) -> bool:
    """Wilds are saved once a wild book is begun, could be begun, or is all that is missing."""
    short, begun = outlook.short, any(meld.rank == WILD for meld in outlook.turn.board)
    return short.wild > 0 and (begun or outlook.wilds >= SMALLEST_MELD or short.books == short.wild)


def _gives_a_rank_wilds(turn: Turn, move: Move) -> bool:
    for cards, onto in move.lays:
        ranks = {RANK_OF[card] for card in cards}
        ranks.update([meld.rank] if (meld := turn.meld_with_id(onto)) else [])
        if not ranks.isdisjoint(WILDS) and not ranks.isdisjoint(NATURALS):
            return True
    return False


def _reluctance(turn: Turn, lay: Lay) -> tuple[int, ...]:
    """Prefers naturals to wilds, open melds to books, and a wild where it spoils least."""
    wilds = sum(card in WILDS for card in lay.cards)
    meld = turn.meld_with_id(lay.onto)
    if meld is None:
        return wilds > 0, 1, wilds
    if wilds:
        return True, 0 if meld.wilds else 2, -len(meld.cards) if meld.wilds else len(meld.cards)
    return False, 2 * meld.closed, -len(meld.cards)


def _with_the_rest(outlook: Outlook, move: Move) -> Move:
    """Lays all the naturals of a rank at once, as a person would."""
    cards, onto = move.lays[0]
    if cards[-1] in WILDS or RANK_OF[cards[0]] != cards[0]:  # Only a run names suits.
        return move
    return Move("play", (Lay(cards[:1] * outlook.held[cards[0]], onto),))


def _use(outlook: Outlook, rank: str) -> tuple[int, ...]:
    points = left_points(outlook.rules, rank)
    if rank in THREES:
        return 0, points
    return 1, rank in WILDS, rank in outlook.short.clean_ranks, outlook.held[rank], -points
