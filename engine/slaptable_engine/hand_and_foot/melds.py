"""What a meld is, and why some cards are not one."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from slaptable_engine.errors import IllegalMove
from slaptable_engine.hand_and_foot.cards import (
    MOST_CARDS,
    RANK_OF,
    THREES,
    WILDS,
    a_card,
    in_order,
    rank_name,
)
from slaptable_engine.hand_and_foot.rules import Rules
from slaptable_engine.words import counted, listed

WILD = "wild"  # the rank of a meld of 2s and jokers, and the kind of its book
SMALLEST_MELD = 3
WILD_SHARES = {
    "fewer": "more naturals than wilds",
    "half": "at least twice as many naturals as wilds",
    "equal": "at least as many naturals as wilds",
}
_NO_THREES = "3s are never melded."


class Meld(NamedTuple):
    rank: str
    cards: tuple[str, ...]
    wilds: int
    closed: bool = False
    id: int = 0  # in a dealt round
    seat: int = 0  # who started it

    @property
    def kind(self) -> str:
        return WILD if self.rank == WILD else "dirty" if self.wilds else "clean"

    @property
    def naturals(self) -> int:
        return len(self.cards) - self.wilds


def make_meld(rules: Rules, cards: Sequence[str], closed: bool = False) -> Meld:
    """The meld that these cards are, as it lies on a board. Raises IllegalMove if they are none.

    Under rules that close a book at once, enough cards are closed whatever `closed` says.
    """
    ranks = [RANK_OF[card] for card in cards]
    naturals = {rank for rank in ranks if rank not in WILDS}
    if not naturals.isdisjoint(THREES):
        raise IllegalMove(_NO_THREES)
    if len(naturals) > 1:
        mixed = listed(map(rank_name, in_order(naturals)))
        raise IllegalMove(f"A meld is all of one rank, but this has {mixed}.")
    if len(cards) < SMALLEST_MELD:
        raise IllegalMove(f"A meld needs at least {SMALLEST_MELD} cards, not {len(cards)}.")
    if closed and len(cards) < rules.book_size:
        raise IllegalMove(f"A book needs at least {rules.book_size} cards, not {len(cards)}.")
    rank = naturals.pop() if naturals else WILD
    wilds = ranks.count("2") + ranks.count("joker")
    if reason := shape_fault(rules, rank, len(cards) - wilds, wilds):
        raise IllegalMove(reason)
    return Meld(rank, tuple(cards), wilds, closed or closes_itself(rules, len(cards)))


def meld_fault(rules: Rules, cards: Sequence[str]) -> str | None:
    try:
        make_meld(rules, cards)
    except IllegalMove as error:
        return str(error)
    return None


def add_to_meld(rules: Rules, meld: Meld, cards: Sequence[str]) -> Meld:
    """The meld with these cards on it. Raises IllegalMove if it does not take them."""
    if meld.closed and (meld.rank == WILD or not rules.closed_takes_naturals):
        which = "wild book" if meld.rank == WILD else "book"
        raise IllegalMove(f"A closed {which} takes no more cards.")
    others = [RANK_OF[card] for card in cards if RANK_OF[card] != meld.rank]
    for rank in others:
        if meld.closed or rank not in WILDS:
            raise IllegalMove(_misfit(meld, rank))
    wilds = meld.wilds + len(others)
    size = len(meld.cards) + len(cards)
    if wilds > meld.wilds:
        if reason := shape_fault(rules, meld.rank, size - wilds, wilds):
            raise IllegalMove(reason)
        if closes_itself(rules, meld.naturals + wilds - 1):
            raise IllegalMove(
                f"The book closes at {rules.book_size} cards and then takes no wilds."
            )
    elif not rules.closed_takes_naturals and closes_itself(rules, size - 1):
        raise IllegalMove(f"A book closes at {rules.book_size} cards and then takes no more.")
    closed = meld.closed or closes_itself(rules, size)
    return Meld(meld.rank, (*meld.cards, *cards), wilds, closed, meld.id, meld.seat)


def room_for_wilds(rules: Rules, meld: Meld) -> int:
    """How many more wilds the meld takes as it stands."""
    if meld.closed:
        return 0
    room = MOST_CARDS if meld.rank == WILD else rules.wilds_allowed(meld.naturals) - meld.wilds
    return min(room, rules.book_size - len(meld.cards)) if rules.closing == "at-once" else room


def closes_itself(rules: Rules, size: int) -> bool:
    return size >= rules.book_size and rules.closing == "at-once"


def shape_fault(rules: Rules, rank: str, naturals: int, wilds: int) -> str | None:
    """Why no meld of this rank can hold so many naturals and wilds, if none can."""
    beyond_closing = naturals + wilds > rules.book_size and rules.closing == "at-once"
    if rank == WILD:
        if rules.wild_book is None:
            return "Wilds cannot be melded by themselves: these rules have no wild books."
        if beyond_closing:
            return f"A wild book closes at {rules.book_size} cards and then takes no more."
        return None
    if wilds > rules.wilds_allowed(naturals):
        return _too_many_wilds(rules, naturals, wilds)
    if beyond_closing and not rules.closed_takes_naturals:
        return f"A book closes at {rules.book_size} cards and then takes no more."
    if beyond_closing and wilds > rules.wilds_allowed(rules.book_size - wilds):
        return f"A book closes at {rules.book_size} cards, too soon to take {wilds} wilds."
    return None


def meld_name(rank: str) -> str:
    return "wilds" if rank == WILD else rank_name(rank)


def repeated_rank(rules: Rules, melds: Iterable[Meld]) -> str | None:
    """Why one team cannot have all of these melds, if it cannot."""
    if rules.melds_per_rank == "any":
        return None
    only_one = rules.melds_per_rank == "one"
    seen = set()
    for meld in melds:
        if only_one or not meld.closed:
            if meld.rank in seen:
                which = "meld" if only_one else "open meld"
                return f"A team may have only one {which} of {meld_name(meld.rank)}."
            seen.add(meld.rank)
    return None


def _too_many_wilds(rules: Rules, naturals: int, wilds: int) -> str:
    if rules.most_wilds is not None and wilds > rules.most_wilds:
        return f"A meld may hold {counted(rules.most_wilds, 'wild')} at most, not {wilds}."
    has = f"{counted(naturals, 'natural')} and {counted(wilds, 'wild')}"
    return f"A meld needs {WILD_SHARES[rules.wild_share]}, and this would have {has}."


def _misfit(meld: Meld, rank: str) -> str:
    if rank in THREES:
        return _NO_THREES
    if meld.closed:
        return f"A closed book takes only {meld_name(meld.rank)}."
    return f"You cannot play {a_card(rank)} on a meld of {meld_name(meld.rank)}."
