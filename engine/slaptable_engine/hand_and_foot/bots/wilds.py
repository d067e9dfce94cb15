"""Where the expert's wilds go."""

from slaptable_engine.hand_and_foot.bots.outlook import Advice, Outlook
from slaptable_engine.hand_and_foot.bots.shedding import home_for
from slaptable_engine.hand_and_foot.cards import RANK_OF, WILDS, rank_name
from slaptable_engine.hand_and_foot.play.moves import play
from slaptable_engine.hand_and_foot.rules.books import Book
from slaptable_engine.hand_and_foot.rules.melds import (
    SMALLEST_MELD,
    WILD,
    Meld,
    room_for_wilds,
)
from slaptable_engine.hand_and_foot.rules.wire import BookKind
from slaptable_engine.hand_and_foot.scoring.score import book_points
from slaptable_engine.words import counted

_PRICE_OF_A_WILD = 40  # A wild is kept for a better use unless it gains this many points.


def _spare_wilds(outlook: Outlook) -> list[str]:
    hand = reversed(outlook.turn.hand)
    return [card for card in hand if RANK_OF[card] in WILDS][: outlook.playable]


def finish_a_book(outlook: Outlook) -> Advice | None:
    """Wilds are held until they finish a book, and go where they gain most.

    A wild book that the team needs comes first, while there is time to make it.
    """
    turn, rules, wilds = outlook.turn, outlook.rules, _spare_wilds(outlook)
    if not wilds or (outlook.short.wild and not outlook.hurried):
        return None
    melds = list(turn.reachable)
    if rules.wild_book is not None and turn.may_start(WILD):
        melds.append(Meld(WILD, (), 0))
    best, best_gain = None, 0.0 if outlook.hurried else _PRICE_OF_A_WILD
    for meld in melds:
        missing = rules.book_size - len(meld.cards)
        if not 0 < missing <= min(len(wilds), room_for_wilds(rules, meld)):
            continue
        kind: BookKind = WILD if meld.rank == WILD else "dirty"
        stays_clean = not meld.wilds and meld.rank not in (WILD, *outlook.prized)
        gain = (outlook.bonus(kind, meld.rank) - outlook.promise(meld) * stays_clean) / missing
        if gain > best_gain:
            points = book_points(rules, Book(kind, meld.rank))
            book = f"a {rules.book_name(kind)} book, worth {points:,}"
            reason = f"{counted(missing, 'wild')} will finish {book}."
            best, best_gain = Advice(play(*wilds[:missing], onto=meld.id or None), reason), gain
    return best


def feed_a_prized_rank(outlook: Outlook) -> Advice | None:
    """Adds wilds to a prized rank even before they finish its book, as partners can add to it."""
    wilds = _spare_wilds(outlook)
    for rank in outlook.prized if wilds else ():
        home = home_for(outlook, rank)
        reason = f"A book of {rank_name(rank)} is worth the wild."
        if home and not home.closed and room_for_wilds(outlook.rules, home) > 0:
            return Advice(play(wilds[-1], onto=home.id), reason)
        if not home and outlook.held[rank] == 2 and outlook.playable >= SMALLEST_MELD:
            return Advice(play(rank, rank, wilds[-1]), reason)
    return None


def naturals_to_spare(outlook: Outlook, rank: str) -> int:
    """A prized meld gets only the naturals that its book needs. The rest start another meld."""
    size, home = outlook.rules.book_size, home_for(outlook, rank)
    counts = range(SMALLEST_MELD, size + 1)
    fewest = next(n for n in counts if n + outlook.rules.wilds_allowed(n, rank) >= size)
    laid = len(home.cards) - home.wilds if home and not home.closed else 0
    return max(0, fewest - laid)


def gather_wilds(outlook: Outlook) -> Advice | None:
    """Where a wild book is needed to go out, the team's wilds go to it until it is made."""
    wilds = _spare_wilds(outlook)
    if not (outlook.short.wild and wilds):
        return None
    open_melds = (meld for meld in outlook.turn.reachable if not meld.closed)
    begun = next((meld for meld in open_melds if meld.rank == WILD), Meld(WILD, (), 0))
    missing = max(1, outlook.rules.book_size - len(begun.cards))
    move = play(*wilds[:missing], onto=begun.id or None)
    return Advice(move, "Your team needs a wild book to go out.")
