"""Planning one play that empties the hand, or leaves just a discard."""

from collections import Counter
from heapq import heappop, heappush
from typing import NamedTuple

from slaptable_engine.hand_and_foot.bots.outlook import Outlook
from slaptable_engine.hand_and_foot.cards import NATURALS, THREES, WILDS
from slaptable_engine.hand_and_foot.play.moves import Lay, Move
from slaptable_engine.hand_and_foot.rules.melds import SMALLEST_MELD, WILD, Meld, room_for_wilds


class Shedding(NamedTuple):
    move: Move
    harm: float  # the bonus that it can be expected to cost, by dirtying clean melds


def home_for(outlook: Outlook, rank: str) -> Meld | None:
    """Finds the meld on which a natural does most good. Returns None if it needs a new meld."""
    turn = outlook.turn
    melds = [meld for meld in turn.reachable if meld.rank == rank]
    growing = [meld for meld in melds if not meld.closed]
    if growing:
        return max(growing, key=lambda meld: (not meld.wilds, len(meld.cards)))
    can_start = outlook.held[rank] >= SMALLEST_MELD and turn.may_start(rank)
    return melds[0] if melds and not can_start and turn.rules.closed_takes_naturals else None


def plan_shedding(outlook: Outlook) -> Shedding | None:
    draft = _Draft(outlook)
    spare = 0 if outlook.turn.in_foot and outlook.rules.last_card == "play" else 1
    spare -= sum(outlook.held[rank] for rank in THREES)
    for rank in NATURALS:
        if spare >= 0 and outlook.held[rank] and not draft.lay_naturals(rank):
            spare -= outlook.held[rank]
    if spare < 0:
        return None
    draft.complete_books()
    must_keep = spare and outlook.turn.in_foot and outlook.rules.last_card == "discard"
    if not draft.lay_wilds(may_keep=spare, must_keep=bool(must_keep)):
        return None
    return Shedding(Move("play", draft.lays()), draft.harm) if draft.lays() else None


class _Draft:
    """Melds as they would be, with the cards to be added to each. New melds have no id."""

    def __init__(self, outlook: Outlook) -> None:
        self._outlook = outlook
        self._rules = outlook.rules
        self._melds = list(outlook.turn.reachable)
        self._added: list[list[str]] = [[] for _ in self._melds]
        self._wilds = list(Counter({wild: outlook.held[wild] for wild in WILDS}).elements())
        self.harm = 0.0

    def lays(self) -> tuple[Lay, ...]:
        pairs = zip(self._melds, self._added, strict=True)
        return tuple(Lay(tuple(cards), meld.id or None) for meld, cards in pairs if cards)

    def lay_naturals(self, rank: str) -> bool:
        cards = [rank] * self._outlook.held[rank]
        if home := home_for(self._outlook, rank):
            self._add(self._melds.index(home), cards)
            return True
        if len(cards) == 2 and self._wilds and self._rules.wilds_allowed(2):
            enough = self._outlook.turn.may_start(rank)
            cards += [self._wilds.pop()] if enough else []
        if len(cards) < SMALLEST_MELD or not self._outlook.turn.may_start(rank):
            return False
        self._start(rank, cards)
        return True

    def complete_books(self) -> None:
        for at in sorted(range(len(self._melds)), key=lambda at: -len(self._melds[at].cards)):
            meld = self._melds[at]
            missing = self._rules.book_size - len(meld.cards)
            worth_it = meld.wilds or self._outlook.turn.in_foot
            if worth_it and 0 < missing <= min(len(self._wilds), room_for_wilds(self._rules, meld)):
                self._add(at, [self._wilds.pop() for _ in range(missing)])

    def lay_wilds(self, may_keep: int, must_keep: bool) -> bool:
        """Put each remaining wild where it spoils least."""
        rules = self._rules
        if len(self._wilds) >= SMALLEST_MELD + must_keep and self._may_start_wilds():
            count = min(len(self._wilds) - must_keep, rules.book_size)
            self._start(WILD, [self._wilds.pop() for _ in range(count)])
        places: list[tuple[float, int]] = []  # a heap, with the least harm first
        for at in range(len(self._melds)) if self._wilds else ():
            self._offer(places, at)
        while len(self._wilds) > must_keep:
            if not places:
                return len(self._wilds) <= may_keep
            harm, at = heappop(places)
            self.harm += max(0, harm)
            self._add(at, [self._wilds.pop()])
            self._offer(places, at)
        return True

    def _offer(self, places: list[tuple[float, int]], at: int) -> None:
        if room_for_wilds(self._rules, self._melds[at]) > 0:
            heappush(places, (self._harm_of_a_wild(at), at))

    def _may_start_wilds(self) -> bool:
        started = any(meld.rank == WILD and not meld.closed for meld in self._melds)
        barred = self._rules.wild_book is None or not self._outlook.turn.may_start(WILD)
        return not started and not barred

    def _harm_of_a_wild(self, at: int) -> float:
        meld = self._melds[at]
        dirtied = meld._replace(cards=(*meld.cards, "2"), wilds=meld.wilds + 1)
        return self._outlook.promise(meld) - self._outlook.promise(dirtied)

    def _start(self, rank: str, cards: list[str]) -> None:
        self._melds.append(Meld(rank, (), 0))
        self._added.append([])
        self._add(len(self._melds) - 1, cards)

    def _add(self, at: int, cards: list[str]) -> None:
        meld = self._melds[at]
        wilds = meld.wilds + sum(card in WILDS for card in cards)
        self._melds[at] = meld._replace(cards=(*meld.cards, *cards), wilds=wilds)
        self._added[at] += cards
