"""The expert's measure: the points that a card, a meld or a play can be expected to bring.

A rank is worth the books that it may yet make, over the chances that more of its cards will come.
A wild has a price, so it goes to a meld only where it raises that worth by more. The constants
were fitted by simulated play under the six presets.
"""

from functools import cached_property, lru_cache
from math import comb
from typing import NamedTuple

from slaptable_engine.hand_and_foot.bots.outlook import Outlook
from slaptable_engine.hand_and_foot.cards import THREES, WILDS
from slaptable_engine.hand_and_foot.rules.books import Book
from slaptable_engine.hand_and_foot.rules.melds import WILD, Meld
from slaptable_engine.hand_and_foot.rules.wire import BookKind
from slaptable_engine.hand_and_foot.scoring.score import book_points, left_points

_WILD_PRICE = 0.65  # A lone wild costs this share of a dirty book's bonus.
_WILD_TURNS = 7  # With fewer turns left, that price falls in proportion.
_WILD_GLUT = 0.25  # It also falls by this share for each further wild in the hand.
_NEEDED_BOOK = 600  # These points are added for a needed book, unless a dirty one will do.
_FINISHING = 65  # These points are added for finishing a book now.
_STARTING = 90  # These points are added for a pair and a wild, since partners can add to them.
_UNFINISHED = 0.7  # A book that waits for wilds keeps this share, as they may not come.
_HELD = 0.85  # A card in the hand has at best this chance of being played.
_ARRIVING = 0.9  # This share of the cards that the team draws is kept until it can be played.
_TURNS_TO_THE_FOOT = 6
_EVEN_RISK_TURNS = 1.5  # With this many turns expected, it is even odds that none comes.


class _Terms(NamedTuple):
    """What the books of one rank pay and take."""

    size: int
    clean: int
    dirty: int
    most_wilds: int
    wild_price: int
    repeats: bool  # True if the team may start the rank again after a book
    all_wild: bool


class Worth:
    """Values cards and melds for a team that has about `turns` more turns each."""

    def __init__(self, outlook: Outlook, turns: float) -> None:
        self._outlook = outlook
        self._rules = outlook.rules
        self._turns = turns
        self._terms: dict[str, _Terms] = {}
        self._risk = 1 / (1 + (turns / _EVEN_RISK_TURNS) ** 2)  # the chance of no further turn
        price = _WILD_PRICE * self._rules.dirty_book * min(1, turns / _WILD_TURNS)
        self._wild_price = max(0, round(price * (1 - _WILD_GLUT * (outlook.wilds - 1)) / 10) * 10)

    def of_meld(self, meld: Meld, held: int = 0) -> float:
        """Returns the bonuses to be expected of a meld's rank, with so many more in the hand."""
        rank, unseen = meld.rank, self._outlook.unseen
        out = unseen["2"] + unseen["joker"] if rank == WILD else unseen[rank]
        wilds = 0 if rank == WILD else meld.wilds
        shape = self._terms_of(rank), len(meld.cards) - wilds, wilds, out, self._share_to_come
        played = _HELD * (1 - self._risk)
        return played * _expected(*shape, max(0, held)) + (1 - played) * _expected(*shape, 0)

    def of_play(self, meld: Meld, naturals: int, wilds: int) -> float:
        """Returns the gain from adding cards to a meld. One with no cards stands for a new one."""
        held, points = self._outlook.held[meld.rank], self._rules.card_points
        grown = with_cards(meld, [meld.rank] * naturals)
        was, now = (self.home(meld.rank),) * 2 if meld.closed else (meld, grown)
        gain = self.of_meld(now, held - naturals) - self.of_meld(was, held) if naturals else 0
        gain += 2 * self._risk * naturals * points.get(meld.rank, 0) + self._finishing(meld, grown)
        if wilds:
            gain += self.of_wilds(grown, wilds, held - naturals)
            gain += _STARTING * (not meld.cards and 0 < naturals < self._rules.book_size - wilds)
        return gain

    def of_wilds(self, meld: Meld, wilds: int, held: int = 0) -> float:
        """Returns the gain from adding wilds to a meld, with so many of its rank in the hand."""
        grown, home, have = with_cards(meld, ["2"] * wilds), self.home(WILD), self._outlook.wilds
        if meld.rank == WILD:
            gain = self.of_meld(grown, have - wilds) - self.of_meld(meld, have)
        else:
            gain = self.of_meld(grown, held) - self.of_meld(meld, held)
            gain -= self.of_meld(home, have) - self.of_meld(home, have - wilds)
        face = 2 * self._risk * self._rules.card_points["2"]
        return gain + self._finishing(meld, grown) + (face - self._wild_price) * wilds

    def of_card(self, rank: str, more: int = 0) -> float:
        """Returns what the hand's last card of a rank adds to the books, after `more` have come."""
        if rank in THREES:
            return 0
        wild = rank in WILDS
        home = self.home(WILD if wild else rank)
        held = more + (self._outlook.wilds if wild else self._outlook.held[rank])
        return self.of_meld(home, held) - self.of_meld(home, held - 1) + self._wild_price * wild

    def if_caught(self, rank: str) -> float:
        """Returns what a card in the hand can be expected to cost when the round ends."""
        return -left_points(self._rules, rank) * self._risk

    def home(self, rank: str) -> Meld:
        """Finds the team's most promising open meld of a rank, or else makes one with no cards."""
        return self._homes.get(rank) or Meld(rank, (), 0)

    def _finishing(self, meld: Meld, grown: Meld) -> int:
        return _FINISHING * (len(meld.cards) < self._rules.book_size <= len(grown.cards))

    @cached_property
    def _homes(self) -> dict[str, Meld]:
        growing = [meld for meld in self._outlook.turn.board if not meld.closed]
        growing.sort(key=lambda meld: (meld.kind == "clean", len(meld.cards)))
        return {meld.rank: meld for meld in growing}

    @cached_property
    def _share_to_come(self) -> float:
        """The chance that an unseen card reaches the team in time. It is rounded, for the cache."""
        outlook, turns = self._outlook, self._turns
        seats = outlook.seats_of(outlook.team)
        waiting = sum(seat["knee"] + seat["foot"] for seat in seats)
        cards = turns * self._rules.draw * len(seats) + waiting * min(1, turns / _TURNS_TO_THE_FOOT)
        return round(min(0.9, _ARRIVING * cards / max(1, outlook.unseen.total())) * 25) / 25

    def _terms_of(self, rank: str) -> _Terms:
        if rank not in self._terms:
            rules, size, wild = self._rules, self._rules.book_size, rank == WILD
            repeats = rules.melds_per_rank != "one"
            possible = repeats or rank in self._homes or self._outlook.turn.may_start(rank)
            clean = self._bonus(WILD if wild else "clean", rank) * possible
            dirty = self._bonus("dirty", rank) * (possible and not wild)
            most = max(n for n in range(size) if rules.wilds_allowed(size - n, rank) >= n)
            self._terms[rank] = _Terms(size, clean, dirty, most, self._wild_price, repeats, wild)
        return self._terms[rank]

    def _bonus(self, kind: BookKind, rank: str) -> int:
        short = self._outlook.short
        needed = kind != "dirty" and bool(
            getattr(short, kind) or rank in short.ranks + short.clean_ranks
        )
        return book_points(self._rules, Book(kind, rank)) + _NEEDED_BOOK * needed


def with_cards(meld: Meld, cards: list[str]) -> Meld:
    """Returns the meld with more cards on it, without asking the rules."""
    wilds = meld.wilds + sum([card in WILDS for card in cards])
    return Meld(meld.rank, (*meld.cards, *cards), wilds, meld.closed, meld.id)


@lru_cache(maxsize=4096)
def _expected(terms: _Terms, naturals: int, wilds: int, out: int, share: float, held: int) -> float:
    """Averages `_best` over how many of the `out` unseen cards come."""
    if not (terms.clean or terms.dirty):
        return 0
    chances = _chances(out, share)
    return sum([chance * _best(terms, naturals, wilds, held + n) for n, chance in chances])


@lru_cache(maxsize=512)
def _chances(out: int, share: float) -> list[tuple[int, float]]:
    """Lists the likely numbers of cards to come, over a short, a usual and a long round."""
    shares = share / 2, share, min(0.95, share * 1.5)
    chances = (
        sum([comb(out, n) * p**n * (1 - p) ** (out - n) for p in shares]) / len(shares)
        for n in range(out + 1)
    )
    return [(n, chance) for n, chance in enumerate(chances) if chance > 0.002]


@lru_cache(maxsize=4096)
def _best(terms: _Terms, naturals: int, wilds: int, more: int) -> float:
    """Returns the most that a meld and `more` of its rank can earn, less the price of wilds."""
    missing, best = max(0, terms.size - naturals - wilds), 0.0
    for added in range(max(0, missing - more), max(0, min(missing, terms.most_wilds - wilds)) + 1):
        bonus: float = terms.dirty if wilds + added else terms.clean
        if added:
            bonus = (bonus - added * terms.wild_price) * _UNFINISHED
        bonus -= missing * terms.wild_price * terms.all_wild
        best = max(best, bonus + terms.repeats * _best(terms, 0, 0, more - missing + added))
    return best
