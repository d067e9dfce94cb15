"""Planning one play that empties the hand, or leaves just a discard."""

from heapq import heappop, heappush

from slaptable_engine.hand_and_foot.bots.care import needed_clean
from slaptable_engine.hand_and_foot.bots.outlook import Outlook
from slaptable_engine.hand_and_foot.bots.worth import Worth, with_cards
from slaptable_engine.hand_and_foot.cards import NATURALS, THREES, WILDS
from slaptable_engine.hand_and_foot.play.moves import Lay, Move
from slaptable_engine.hand_and_foot.rules.melds import SMALLEST_MELD, WILD, Meld, room_for_wilds


def places_for(outlook: Outlook, rank: str) -> list[Meld]:
    """Lists the melds that a rank's cards could join, open ones first. A new meld has no cards."""
    turn = outlook.turn
    melds = [meld for meld in turn.reachable if meld.rank == rank]
    places = [meld for meld in melds if not meld.closed]
    if not places and turn.may_start(rank):
        places.append(Meld(rank, (), 0))
    return places + [m for m in melds if m.closed and turn.rules.closed_takes_naturals][:1]


def plan_shedding(outlook: Outlook) -> Move | None:
    turn, held = outlook.turn, outlook.held
    spare = 0 if turn.in_foot and turn.rules.last_card == "play" else 1
    spare -= sum(held[rank] for rank in THREES)
    if spare < 0 or turn.unearned:
        return None
    # Going out leaves no more turns, so its wilds go where they score at once.
    draft = _Draft(outlook, Worth(outlook, 0 if turn.in_foot else outlook.turns_left))
    for rank in NATURALS:
        if spare >= 0 and held[rank] and not draft.lay_naturals(rank):
            spare -= held[rank]
    if spare < 0:
        return None
    draft.lay_wilds(keep=spare if turn.in_foot and turn.rules.last_card == "discard" else 0)
    lays = draft.lays()
    return Move("play", lays) if lays and len(draft.wilds) <= spare else None


class _Draft:
    """Melds as they would be, with the cards to be added to each. New melds have no id."""

    def __init__(self, outlook: Outlook, worth: Worth) -> None:
        self._outlook = outlook
        self._worth = worth
        self._melds = list(outlook.turn.reachable)
        self._added: list[list[str]] = [[] for _ in self._melds]
        self.wilds = [wild for wild in WILDS for _ in range(outlook.held[wild])]

    def lays(self) -> tuple[Lay, ...]:
        pairs = zip(self._melds, self._added, strict=True)
        return tuple(Lay(tuple(cards), meld.id or None) for meld, cards in pairs if cards)

    def lay_naturals(self, rank: str) -> bool:
        cards = [rank] * self._outlook.held[rank]
        places = places_for(self._outlook, rank)
        fitting = [meld for meld in places if len(meld.cards) + len(cards) >= SMALLEST_MELD]
        may_be_dirty = rank not in self._outlook.short.clean_ranks
        if not fitting and places and len(cards) == 2 and self.wilds and may_be_dirty:
            fitting, cards = places, [*cards, self.wilds.pop()]
        if fitting:
            self._add(self._place(fitting[0]), cards)
        return bool(fitting)

    def lay_wilds(self, keep: int) -> None:
        """Puts the wilds where each gains most, but on no meld that the team needs clean."""
        rules, wild_home = self._outlook.rules, self._worth.home(WILD)
        if rules.wild_book is not None and not wild_home.cards:
            self._place(wild_home)
        needed = list(map(id, needed_clean(rules, self._melds)))
        offers: list[tuple[float, int, int]] = []  # This is a heap, with the best offer first.
        for at, meld in enumerate(self._melds) if self.wilds else ():
            if id(meld) not in needed:
                self._offer(offers, at, len(self.wilds) - keep)
        while offers and len(self.wilds) > keep:
            _, at, count = heappop(offers)
            if count <= len(self.wilds) - keep:
                self._add(at, [self.wilds.pop() for _ in range(count)])
            self._offer(offers, at, len(self.wilds) - keep)

    def _offer(self, offers: list[tuple[float, int, int]], at: int, spare: int) -> None:
        meld = self._melds[at]
        counts = wild_counts(self._outlook, meld, spare)
        if losses := [(-self._worth.of_wilds(meld, n) / n, at, n) for n in counts]:
            heappush(offers, min(losses))

    def _place(self, meld: Meld) -> int:
        if meld.cards:
            return self._melds.index(meld)
        self._melds.append(meld)
        self._added.append([])
        return len(self._melds) - 1

    def _add(self, at: int, cards: list[str]) -> None:
        self._melds[at] = with_cards(self._melds[at], cards)
        self._added[at] += cards


def wild_counts(outlook: Outlook, meld: Meld, spare: int) -> list[int]:
    """Lists the numbers of wilds worth trying on a meld: the fewest, and as many as finish it."""
    fewest = max(1, SMALLEST_MELD - len(meld.cards))
    finishing = max(fewest, outlook.rules.book_size - len(meld.cards))
    most = min(spare, room_for_wilds(outlook.rules, meld))
    counts = {fewest, min(finishing, max(fewest, most)) if meld.rank == WILD else finishing}
    return sorted(count for count in counts if count <= most)
