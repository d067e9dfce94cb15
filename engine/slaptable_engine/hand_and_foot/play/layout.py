"""Where every card of a round lies, and how cards leave the stock."""

from dataclasses import dataclass

from slaptable_engine.chance import Chance
from slaptable_engine.hand_and_foot.cards import (
    MELD_RANK_OF,
    RANK_OF,
    WILDS,
    in_order,
    take_from_top,
)
from slaptable_engine.hand_and_foot.play.deal import Deal
from slaptable_engine.hand_and_foot.rules.melds import Meld
from slaptable_engine.hand_and_foot.scoring.score import Score, Tally, score

_RED_THREES = frozenset(card for card, rank in RANK_OF.items() if rank == "red3")
_WILD_CARDS = frozenset(card for card, rank in RANK_OF.items() if rank in WILDS)


@dataclass(slots=True)
class Event:
    """Something that the whole table saw."""

    type: str
    seat: int
    cards: tuple[str, ...] = ()
    meld: Meld | None = None
    number: int = 0  # This is a count of cards, or the number of the round.


class Layout:
    def __init__(self, deal: Deal, chance: Chance) -> None:
        setup = self.setup = deal.setup
        self.rules = setup.rules
        self.chance = chance
        teams = range(1, setup.teams + 1)
        self.stock = list(deal.stock)  # the top card is last, in both piles
        self.discards: list[str] = []
        self.hands: dict[int, tuple[str, ...]] = dict.fromkeys(setup.seats, ())
        # A foot or a knee is empty once it has been picked up.
        self.feet = {seat: tuple(foot) for seat, foot in deal.feet.items()}
        self.knees = {seat: tuple(knee) for seat, knee in deal.knees.items()}
        self.boards: dict[int, tuple[Meld, ...]] = dict.fromkeys(teams, ())
        self.red_threes: dict[int, tuple[str, ...]] = dict.fromkeys(teams, ())
        self.exact_grabs = {team: deal.exact_grabs(team) for team in teams}
        self.went_out: int | None = None  # This is a seat.
        self.events: list[Event] = []  # These are the events of the latest move.
        for _ in range(self.rules.upcards if self.rules.upcard else 0):
            self._turn_up()
        for seat in setup.seats:
            self._pick_up(seat, deal.hands[seat])

    @property
    def wild_in_pile(self) -> bool:
        return self.rules.pile_frozen != "never" and not _WILD_CARDS.isdisjoint(self.discards)

    @property
    def spread(self) -> tuple[str, ...]:
        """The cards that would come with the top one lie face up where they may help to play it."""
        rules = self.rules
        if not rules.pile_may_help or rules.pile_taken == "never":
            return ()
        return tuple(self.discards[0 if rules.pile_taken == "all" else -rules.pile_cards : -1])

    def barred(self, team: int) -> tuple[str, ...]:
        """The ranks that a team may not discard at present."""
        ranks, until = self.rules.barred, self.rules.barred_until
        if not ranks or until == "always":
            return ranks
        freed = set(ranks)
        for board in [self.boards[team]] if until == "own-book" else self.boards.values():
            booked = [meld.rank for meld in board if meld.closed]
            freed = {rank for rank in freed if MELD_RANK_OF[rank] in booked}
            if not freed:
                return ranks
        return tuple(rank for rank in ranks if rank not in freed)

    def tally(self, team: int) -> Tally:
        seats = self.setup.seats_of(team)
        return Tally.of(
            self.boards[team],
            left=[c for s in seats for c in self.hands[s] + self.knees[s] + self.feet[s]],
            went_out=self.went_out in seats,
            exact_grabs=self.exact_grabs[team],
            red_threes=len(self.red_threes[team]),
        )

    def scores(self) -> tuple[Score, ...]:
        """Each team's score, were the round to end now."""
        return tuple(score(self.rules, self.tally(team)) for team in self.boards)

    def _next_pile(self, seat: int) -> list[str]:
        piles = self.knees if self.knees[seat] else self.feet
        pile, piles[seat] = piles[seat], ()
        return list(pile)

    def _pick_up(self, seat: int, cards: list[str], keep: int = 2) -> None:
        """A red 3 that cannot be replaced stays, rather than leave fewer than `keep` cards."""
        hand = [*self.hands[seat], *cards]
        while self.rules.red_three_laid is not None and not _RED_THREES.isdisjoint(hand):
            if len(hand) <= keep and not self._cards_to_come():
                break
            three = next(card for card in hand if card in _RED_THREES)
            hand.remove(three)
            self.red_threes[self.setup.team_of(seat)] += (three,)
            self.events.append(Event("red_three", seat, (three,)))
            count = min(self.rules.red_three_replaced_by, self._cards_to_come())
            hand += self._from_stock(seat, count)
        self.hands[seat] = tuple(in_order(hand))

    def _cards_to_come(self) -> int:
        if self.rules.reshuffle and self.discards:
            return len(self.stock) + len(self.discards) - 1
        return len(self.stock)

    def _from_stock(self, seat: int, count: int) -> list[str]:
        if len(self.stock) < count:
            self.stock = self.chance.shuffled(self.stock + self.discards[:-1])
            del self.discards[:-1]
            self.events.append(Event("reshuffle", seat))
        return take_from_top(self.stock, count)

    def _turn_up(self) -> None:
        """A rank that may not start the discard pile goes to the bottom of the stock."""
        for _ in range(len(self.stock)):
            card = self.stock.pop()
            if RANK_OF[card] not in self.rules.buried:
                self.discards.append(card)
                return
            self.stock.insert(0, card)
