"""What a meld is, and why some cards are not one."""

from collections.abc import Iterable, Sequence
from typing import Final, NamedTuple

from slaptable_engine.errors import IllegalMove
from slaptable_engine.hand_and_foot.cards import (
    MELD_RANK_OF,
    MOST_CARDS,
    NATURALS,
    RANK_OF,
    THREE,
    WILDS,
    a_card,
    in_order,
    rank_name,
    suit_of,
)
from slaptable_engine.hand_and_foot.rules.model import Rules
from slaptable_engine.hand_and_foot.rules.wire import BookKind
from slaptable_engine.words import counted, listed

WILD: Final = "wild"  # the rank of a meld of 2s and jokers, and the kind of its book
RUN: Final = "run"  # the rank and the kind of a meld of naturals of one suit in a row
SMALLEST_MELD = 3
WILD_SHARES = {
    "fewer": "more naturals than wilds",
    "half": "at least twice as many naturals as wilds",
    "equal": "at least as many naturals as wilds",
    "any": "at least two naturals",
}


class Meld(NamedTuple):
    rank: str
    cards: tuple[str, ...]
    wilds: int
    closed: bool = False
    id: int = 0  # Only a meld in a dealt round has an id.
    seat: int = 0  # This seat started the meld.
    stays_clean: bool = False  # True if its wilds came after it was a book, and do not dirty it.

    @property
    def kind(self) -> BookKind:
        if self.rank == WILD:
            return WILD
        if self.rank == RUN:
            return RUN
        return "dirty" if self.wilds and not self.stays_clean else "clean"

    @property
    def naturals(self) -> int:
        return len(self.cards) - self.wilds


def make_meld(
    rules: Rules, cards: Sequence[str], closed: bool = False, meld_id: int = 0, seat: int = 0
) -> Meld:
    """The meld that these cards are, as it lies on a board. Raises IllegalMove if they are none.

    Under rules that close a book at once, enough cards are closed whatever `closed` says.
    """
    ranks = [MELD_RANK_OF[card] for card in cards]
    naturals = set(ranks).difference(WILDS)
    wilds = ranks.count("2") + ranks.count("joker")
    if THREE in naturals:
        _refuse_threes(rules, cards)
    if len(naturals) > 1:
        _refuse_broken_run(rules, cards)
        rank = RUN
    elif naturals:
        rank = naturals.pop()
    elif rules.twos_melded:
        rank, wilds = "2", ranks.count("joker")
    else:
        rank = WILD
    if len(cards) < SMALLEST_MELD:
        raise IllegalMove(f"A meld needs at least {SMALLEST_MELD} cards, not {len(cards)}.")
    if closed and len(cards) < rules.book_size:
        raise IllegalMove(f"A book needs at least {rules.book_size} cards, not {len(cards)}.")
    if reason := shape_fault(rules, rank, len(cards) - wilds, wilds):
        raise IllegalMove(reason)
    closed = closed or closes_itself(rules, len(cards))
    stays_clean = wilds > 0 and _stays_clean(rules, rank, cards)
    return Meld(rank, tuple(cards), wilds, closed, meld_id, seat, stays_clean)


def meld_fault(rules: Rules, cards: Sequence[str]) -> str | None:
    try:
        make_meld(rules, cards)
    except IllegalMove as error:
        return str(error)
    return None


def add_to_meld(rules: Rules, meld: Meld, cards: tuple[str, ...]) -> Meld:
    """The meld with these cards on it. Raises IllegalMove if it does not take them."""
    rank, laid, had_wilds, closed, meld_id, seat, _ = meld
    late_wilds = rules.wilds_on_closed != "never"
    if closed and not (late_wilds if rank == WILD else rules.closed_takes_naturals):
        which = "wild book" if rank == WILD else "book"
        raise IllegalMove(f"A closed {which} takes no more cards.")
    grown, wilds = laid + cards, had_wilds
    size = len(grown)
    if rank == RUN:
        _refuse_broken_run(rules, grown)
    else:
        for card in cards:
            if RANK_OF[card] != rank:
                wilds += _goes_on_as_a_wild(rules, meld, card)
    if wilds > had_wilds:
        if reason := shape_fault(rules, rank, size - wilds, wilds):
            raise IllegalMove(reason)
        if not late_wilds and closes_itself(rules, len(laid) - had_wilds + wilds - 1):
            raise IllegalMove(
                f"The book closes at {rules.book_size} cards and then takes no wilds."
            )
    elif not rules.closed_takes_naturals and closes_itself(rules, size - 1):
        raise IllegalMove(f"A book closes at {rules.book_size} cards and then takes no more.")
    stays_clean = wilds > 0 and _stays_clean(rules, rank, grown)
    return Meld(
        rank, grown, wilds, closed or closes_itself(rules, size), meld_id, seat, stays_clean
    )


def addition_fault(rules: Rules, meld: Meld, cards: tuple[str, ...]) -> str | None:
    try:
        add_to_meld(rules, meld, cards)
    except IllegalMove as error:
        return str(error)
    return None


def merged(rules: Rules, joining: Meld, staying: Meld) -> Meld:
    """Makes one meld of two. Raises IllegalMove if they cannot be merged."""
    if joining.rank != staying.rank:
        raise IllegalMove("Only melds of one rank can be merged.")
    if joining.closed and staying.closed:
        raise IllegalMove("Two closed books cannot be merged.")
    base, added = (joining, staying) if joining.closed else (staying, joining)
    return add_to_meld(rules, base, added.cards)


def _goes_on_as_a_wild(rules: Rules, meld: Meld, card: str) -> bool:
    """Whether a card joins the meld as a wild. Raises IllegalMove if it cannot join at all."""
    rank = MELD_RANK_OF[card]
    if rank == THREE:
        _refuse_threes(rules, (card,))
    if rank == meld.rank:
        return False
    if not takes_wilds(rules, meld):
        raise IllegalMove(f"A closed book takes only {meld_name(meld.rank)}.")
    if rank not in WILDS:
        raise IllegalMove(f"You cannot play {a_card(rank)} on a meld of {meld_name(meld.rank)}.")
    return True


def takes_wilds(rules: Rules, meld: Meld) -> bool:
    """Whether a meld is open to wilds at all, however many it holds."""
    if not meld.closed:
        return meld.rank != RUN
    late = rules.wilds_on_closed
    return late != "never" and meld.rank != RUN and (late != "dirty" or meld.wilds > 0)


def room_for_wilds(rules: Rules, meld: Meld) -> int:
    """How many more wilds the meld takes as it stands."""
    rank, size, wilds = meld.rank, len(meld.cards), meld.wilds
    if rank == RUN or (meld.closed and not takes_wilds(rules, meld)):
        return 0
    room = MOST_CARDS if rank == WILD else rules.wilds_allowed(size - wilds, rank) - wilds
    if size + room > rules.book_size and _stops_at_a_book(rules):
        return rules.book_size - size
    return room


def _stops_at_a_book(rules: Rules) -> bool:
    return rules.closing == "at-once" and rules.wilds_on_closed == "never"


def closes_itself(rules: Rules, size: int) -> bool:
    return size >= rules.book_size and rules.closing == "at-once"


def shape_fault(rules: Rules, rank: str, naturals: int, wilds: int) -> str | None:
    """Why no meld of this rank can hold so many naturals and wilds, if none can."""
    beyond_closing = naturals + wilds > rules.book_size and _stops_at_a_book(rules)
    if rank == WILD:
        if rules.wild_book is None:
            return "Wilds cannot be melded by themselves: these rules have no wild books."
        if beyond_closing:
            return f"A wild book closes at {rules.book_size} cards and then takes no more."
        return None
    if wilds > rules.wilds_allowed(naturals, rank):
        return _too_many_wilds(rules, rank, naturals, wilds)
    if beyond_closing and not rules.closed_takes_naturals:
        return f"A book closes at {rules.book_size} cards and then takes no more."
    if beyond_closing and wilds > rules.wilds_allowed(rules.book_size - wilds):
        return f"A book closes at {rules.book_size} cards, too soon to take {wilds} wilds."
    return None


def meld_name(rank: str) -> str:
    return {WILD: "wilds", RUN: "run"}.get(rank) or rank_name(rank)


def taken_ranks(rules: Rules, board: Iterable[Meld]) -> Sequence[str]:
    """Lists the ranks of which a team with this board may not start another meld."""
    limit = rules.melds_per_rank
    if limit == "any":
        return ()
    return [meld.rank for meld in board if limit == "one" or not meld.closed]


def start_fault(rules: Rules, board: Iterable[Meld], rank: str) -> str | None:
    """Says why a team may not start this rank. Even a whole book counts as open at first."""
    taken = rank != RUN and rank in taken_ranks(rules, board)
    return _only_one_meld(rules, rank) if taken else None


def repeated_rank(rules: Rules, melds: Iterable[Meld]) -> str | None:
    """Why one team cannot have all of these melds, if it cannot."""
    seen = set()
    for rank in taken_ranks(rules, melds):
        if rank in seen and rank != RUN:
            return _only_one_meld(rules, rank)
        seen.add(rank)
    return None


def _only_one_meld(rules: Rules, rank: str) -> str:
    which = "meld" if rules.melds_per_rank == "one" else "open meld"
    return f"A team may have only one {which} of {meld_name(rank)}."


def _stays_clean(rules: Rules, rank: str, cards: Sequence[str]) -> bool:
    """Where a book keeps its colour, the cards that first made it a book decide."""
    if rules.wilds_on_closed != "keeps-colour":
        return False
    return all(MELD_RANK_OF[card] == rank for card in cards[: rules.book_size])


def _refuse_threes(rules: Rules, cards: Sequence[str]) -> None:
    if rules.threes_melded == "never":
        raise IllegalMove("3s are never melded.")
    if any(RANK_OF[card] not in rules.board_points for card in cards):
        laid = rules.red_three_laid is not None
        raise IllegalMove("Red 3s are laid down, not melded." if laid else "Only black 3s meld.")


def _refuse_broken_run(rules: Rules, cards: Sequence[str]) -> None:
    ranks = [RANK_OF[card] for card in in_order(cards)]
    if rules.run_book is None:
        mixed = listed(map(rank_name, dict.fromkeys(r for r in ranks if r not in WILDS)))
        raise IllegalMove(f"A meld is all of one rank, but this has {mixed}.")
    if not set(ranks) <= set(NATURALS):
        raise IllegalMove("A meld is all of one rank, or a run. A run holds no wilds or 3s.")
    lowest = NATURALS.index(ranks[0])
    if tuple(ranks) != NATURALS[lowest : lowest + len(ranks)]:
        raise IllegalMove("A meld is all of one rank, or a run. A run has no gap or repeat.")
    if len({suit_of(card) for card in cards} - {""}) > 1:
        raise IllegalMove("A run is all of one suit.")


def _too_many_wilds(rules: Rules, rank: str, naturals: int, wilds: int) -> str:
    if rank in rules.ranks_without_wilds:
        return f"A meld of {meld_name(rank)} takes no wilds."
    if rules.most_wilds is not None and wilds > rules.most_wilds:
        return f"A meld may hold {counted(rules.most_wilds, 'wild')} at most, not {wilds}."
    has = f"{counted(naturals, 'natural')} and {counted(wilds, 'wild')}"
    return f"A meld needs {WILD_SHARES[rules.wild_share]}, and this would have {has}."
