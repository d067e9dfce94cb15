"""A turn in which the pile was picked up, and its top card has yet to be played.

Any card of its rank stands for it. Until it is played, each move must leave a way to play it.
"""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress

from slaptable_engine.errors import IllegalMove
from slaptable_engine.hand_and_foot.cards import (
    MELD_RANK_OF,
    RANK_OF,
    THREES,
    WILDS,
    a_card,
    by_rank,
    of_rank,
)
from slaptable_engine.hand_and_foot.play.going_out import hopeful_melds
from slaptable_engine.hand_and_foot.play.laying import board_after, lay_down, pick_lays
from slaptable_engine.hand_and_foot.play.moves import Lay, Move
from slaptable_engine.hand_and_foot.play.pile import (
    has_pair,
    is_frozen,
    is_plain_way,
    needs_pair,
    refuse_without_pair,
    ways_to_play,
)
from slaptable_engine.hand_and_foot.play.turn import Owed, Turn
from slaptable_engine.hand_and_foot.rules.melds import WILD, meld_fault

_KIND = {card: WILD if rank in WILDS else rank for card, rank in MELD_RANK_OF.items()}


def play_owing(turn: Turn, owed: Owed, wanted: Sequence[Lay]) -> Turn:
    hand, rank = list(turn.hand), RANK_OF[owed.card]
    lays = pick_lays(turn, hand, wanted)
    following = lay_down(turn, hand, lays)
    played = by_rank([card for lay in lays for card in lay.cards])
    pays = rank in played
    if (pays or not turn.opened) and not _all_may_help(owed, played):
        lays = _unhelped(turn, rank, lays, by_rank((owed.card, *owed.helpers)))
    if pays:
        refuse_without_pair(turn, owed.card, lays)
        following.owed = None
        return following
    if not turn.opened and is_frozen(turn) and not is_frozen(following):
        raise IllegalMove(
            f"The pile was frozen, so its top card, {a_card(rank)}, must be in your opening."
        )
    following.owed = Owed(owed.card, _still_held(owed.helpers, hand, played), owed.payment)
    if _leaves_payment(turn, owed, lays):
        return following
    return still_payable(turn, following, following.owed)


def _leaves_payment(turn: Turn, owed: Owed, lays: Sequence[Lay]) -> bool:
    """Whether a play has nothing to do with the payment: other cards, to another meld."""
    if len(lays) != 1 or not turn.opened:
        return False
    (cards, onto), (needed, home) = lays[0], owed.payment[0]
    if len(cards) > _cards_to_spare(turn, needed) or (onto and onto == home):
        return False
    return set(map(_KIND.get, needed)).isdisjoint(map(_KIND.get, cards))


def _cards_to_spare(turn: Turn, needed: Sequence[str]) -> int:
    return len(turn.hand) - len(needed) - 2 * turn.keeps_a_card


def sift_steps(
    turn: Turn, owed: Owed, held: Mapping[str, int], steps: Sequence[Move]
) -> tuple[list[Move], list[Move]]:
    """Of steps that fit the melds, returns those that may be legal, and those of them in doubt.

    There is no doubt about a step that plays the top card, or leaves the payment its cards and its
    meld. The payment itself is left out.
    """
    rank, (needed, home) = RANK_OF[owed.card], owed.payment[0]
    spare = _cards_to_spare(turn, needed)
    scarce = {RANK_OF[c] for c in needed if c not in WILDS or held[c] <= needed.count(c)}
    scarce.update(THREES if rank in THREES else ())  # Either colour may take the payment's place.
    if turn.rules.closed_takes_naturals and needed == (rank,) and rank not in WILDS:
        home = None  # No step can stop its meld from taking a natural.
    possible, doubtful = [], []
    for step in steps:
        cards, onto = step.lays[0] if step.lays else ((), step.meld)
        pays = rank in cards
        if step.lays == owed.payment or (pays and not _may_pay(turn, owed, cards)):
            continue
        possible.append(step)
        in_the_way = (onto == home if onto else cards[0] in WILDS) or not scarce.isdisjoint(cards)
        if (in_the_way and not pays) or len(cards) > spare:
            doubtful.append(step)
    return possible, doubtful


def _may_pay(turn: Turn, owed: Owed, cards: tuple[str, ...]) -> bool:
    """Whether a step that holds the top card has any pair that it needs, and only helping cards."""
    if needs_pair(turn) and not has_pair(turn, RANK_OF[owed.card], cards):
        return False
    return _all_may_help(owed, by_rank(cards))


def _all_may_help(owed: Owed, played: Mapping[str, int]) -> bool:
    if played == {RANK_OF[owed.card]: 1}:
        return True
    spare = by_rank((owed.card, *owed.helpers))
    return all(count <= spare.get(rank, 0) for rank, count in played.items())


def still_payable(before: Turn, turn: Turn, owed: Owed) -> Turn:
    """Gives the turn after a move its payment. Raises IllegalMove if none is legal."""
    known: dict[tuple[str, ...], set[int]] = {}

    def hopes(cards: tuple[str, ...]) -> set[int] | None:
        if cards not in known and len(cards) > _cards_to_spare(turn, ()):
            turn.share_prospects(before)
            known[cards] = hopeful_melds(turn, cards)
        return known.get(cards)

    for lays in ways_to_play(turn, owed.card, owed.helpers, hopes):
        cards, onto = lays[0]
        if onto and (hopeful := hopes(cards)) is not None and onto not in hopeful:
            continue
        try:
            if not is_plain_way(turn, lays, len(turn.hand)):
                play_owing(turn, owed, lays)
        except IllegalMove:
            continue
        return turn.but(owed=Owed(owed.card, owed.helpers, lays))
    card = a_card(RANK_OF[owed.card])
    raise IllegalMove(f"That would leave no way to play the pile's top card, {card}.")


def _unhelped(turn: Turn, rank: str, lays: Sequence[Lay], spare: dict[str, int]) -> list[Lay]:
    """Returns the top card's meld, or the opening, without the cards that may not help.

    Raises IllegalMove unless what is left is legal by itself.
    """
    needed = []
    for cards, onto in sorted(lays, key=lambda lay: not _holds(lay, rank)):
        kept = []
        for card in cards:
            if spare.get(RANK_OF[card]):
                spare[RANK_OF[card]] -= 1
                kept.append(card)
        lay = Lay(tuple(kept), onto)
        stands = kept and (onto or not meld_fault(turn.rules, kept))
        if stands and (_holds(lay, rank) or not turn.opened):
            needed.append(lay)
    with suppress(IllegalMove):
        board_after(turn, needed)
        if any(_holds(lay, rank) for lay in needed) == any(_holds(lay, rank) for lay in lays):
            return needed
    what = "play its top card" if turn.opened else "open, or to play its top card"
    raise IllegalMove(f"The other cards of the pile may not help you to {what}.")


def _holds(lay: Lay, rank: str) -> bool:
    return any(RANK_OF[card] == rank for card in lay.cards)


def _still_held(
    helpers: Sequence[str], hand: Sequence[str], played: Collection[str]
) -> tuple[str, ...]:
    """Returns the helpers that are left. Of a rank, the cards that may not help go first."""
    kept: list[str] = []
    touched: dict[str, list[str]] = {rank: [] for rank in played}
    for card in helpers:
        touched.get(RANK_OF[card], kept).append(card)
    for rank, mine in touched.items():
        if mine:
            kept += sorted(of_rank(hand, rank), key=set(mine).__contains__, reverse=True)[
                : len(mine)
            ]
    return tuple(kept)
