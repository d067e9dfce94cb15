"""Plays that a page may offer in one tap. None spends a wild, goes out or would be refused."""

from collections.abc import Iterable, Iterator

from slaptable_engine.errors import IllegalMove
from slaptable_engine.hand_and_foot.cards import (
    NATURALS,
    RANK_OF,
    WILDS,
    by_rank,
    in_order,
    of_rank,
)
from slaptable_engine.hand_and_foot.play.laying import board_after
from slaptable_engine.hand_and_foot.play.moves import Lay, Move, laid_cards
from slaptable_engine.hand_and_foot.play.plays import after
from slaptable_engine.hand_and_foot.play.turn import Turn
from slaptable_engine.hand_and_foot.play.wire import Offer
from slaptable_engine.hand_and_foot.rules.melds import RUN, SMALLEST_MELD, Meld

_KEPT_IN_THE_FOOT = 2  # With fewer cards, the discard would go out.


def fitting(turn: Turn, moves: Iterable[Move]) -> Offer | None:
    """Offers the naturals that fit the team's melds. `moves` are the turn's legal moves."""
    homes: dict[str, list[Meld]] = {}
    for move in moves:
        for cards, onto in move.lays:
            meld = onto and len(cards) == 1 and turn.meld_with_id(onto)
            if meld and RANK_OF[cards[0]] not in WILDS:
                homes.setdefault(cards[0], []).append(meld)
    return _offer(turn, _additions(turn, homes), shortest=1)


def sets(turn: Turn) -> Offer | None:
    """Offers a new meld of each rank that is held three times and has no open meld to join."""
    growing = {meld.rank for meld in turn.reachable if not meld.closed}
    lays = (
        Lay((rank,) * min(count, turn.rules.book_size))
        for rank, count in by_rank(turn.hand).items()
        if count >= SMALLEST_MELD and rank in NATURALS and rank not in growing
    )
    return _offer(turn, lays, shortest=SMALLEST_MELD)


def fault_so_far(turn: Turn, move: Move) -> str | None:
    """Says why these melds cannot be part of an opening, whatever other melds may join them."""
    opened = turn.but(opened=True)
    ranks = {RANK_OF[card] for lay in move.lays for card in lay.cards}
    top_is_to_come = move.type == "take" and RANK_OF.get(turn.top or "") not in ranks
    try:
        if top_is_to_come:
            board_after(opened, move.lays)
        else:
            after(opened, move)
    except IllegalMove as error:
        return str(error)
    return None


def _additions(turn: Turn, homes: dict[str, list[Meld]]) -> Iterator[Lay]:
    """Fills a meld only up to a book wherever the other cards could begin a second book."""
    rules = turn.rules
    for card in in_order(homes):
        meld = max(homes[card], key=_appeal)
        count = 1 if meld.rank == RUN else len(of_rank(turn.hand, card))
        if meld.rank != RUN and (rules.melds_per_rank != "one" or not rules.closed_takes_naturals):
            count = min(count, rules.book_size - len(meld.cards))
        if count > 0:
            yield Lay((card,) * count, meld.id)


def _appeal(meld: Meld) -> tuple[bool, bool, int]:
    return not meld.closed, not meld.wilds, len(meld.cards)


def _offer(turn: Turn, wanted: Iterable[Lay], shortest: int) -> Offer | None:
    """Takes as much of each lay as does no harm. Each try is of the whole play so far."""
    lays: tuple[Lay, ...] = ()
    following = turn
    for cards, onto in wanted:
        fewest = max(shortest, len(cards) - _KEPT_IN_THE_FOOT)
        for count in range(len(cards), fewest - 1, -1):
            longer = (*lays, Lay(cards[:count], onto))
            if harmless := _after_harmless(turn, longer):
                lays, following = longer, harmless
                break
    if not lays:
        return None
    return {"melds": laid_cards(lays), "then_discard": _discards(turn, following)}


def _after_harmless(turn: Turn, lays: tuple[Lay, ...]) -> Turn | None:
    """Gives the next turn, unless the play is refused, goes out or leaves only wilds to discard."""
    try:
        following = after(turn, Move("play", lays))
    except IllegalMove:
        return None
    goes_out = turn.in_foot and len(following.hand) < _KEPT_IN_THE_FOOT
    only_wilds = following.hand and RANK_OF[following.hand[0]] in WILDS
    return None if goes_out or only_wilds else following


def _discards(turn: Turn, following: Turn) -> list[str]:
    """Lists the ranks that may be discarded next, if the play leaves nothing else to attend to."""
    size = turn.rules.book_size
    may_close = any(len(meld.cards) >= size and not meld.closed for meld in following.reachable)
    earns_a_pile = turn.unearned and not following.unearned
    if may_close or earns_a_pile or following.owed:
        return []
    return [rank for rank in by_rank(following.hand) if rank not in turn.barred]
