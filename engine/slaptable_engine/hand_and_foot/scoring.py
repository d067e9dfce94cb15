"""The one scorer: for the score pad, a round file and the dealt game alike."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from slaptable_engine.game import Json
from slaptable_engine.hand_and_foot.cards import RANK_OF, rank_name
from slaptable_engine.hand_and_foot.melds import WILD, Meld
from slaptable_engine.hand_and_foot.rules import Rules
from slaptable_engine.words import counted


class Book(NamedTuple):
    kind: str  # "clean", "dirty" or "wild"
    rank: str | None = None  # needed only where the rules treat a rank specially


@dataclass(frozen=True)
class Tally:
    """What a team has when a round ends. Cards are counted by rank."""

    books: Sequence[Book] = ()
    melded: Mapping[str, int] = field(default_factory=dict)  # those in books too
    left: Mapping[str, int] = field(default_factory=dict)
    went_out: bool = False
    exact_grabs: int = 0
    red_threes: int = 0  # laid down

    @classmethod
    def of(
        cls,
        melds: Sequence[Meld],
        left: Iterable[str] = (),
        went_out: bool = False,
        exact_grabs: int = 0,
        red_threes: int = 0,
    ) -> "Tally":
        melded = Counter(RANK_OF[card] for meld in melds for card in meld.cards)
        held = Counter(RANK_OF[card] for card in left)
        return cls(books_in(melds), melded, held, went_out, exact_grabs, red_threes)


class Score(NamedTuple):
    """A team's round, as it is written on paper."""

    books: int = 0
    cards: int = 0
    left: int = 0  # zero or negative
    bonus: int = 0

    @property
    def total(self) -> int:
        return sum(self)

    def to_json(self) -> Json:
        return {**self._asdict(), "total": self.total}


def score(rules: Rules, tally: Tally) -> Score:
    return Score(
        books=sum(book_points(rules, book) for book in tally.books),
        cards=sum(rules.card_points[rank] * count for rank, count in tally.melded.items()),
        left=sum(left_points(rules, rank) * count for rank, count in tally.left.items()),
        bonus=rules.going_out_bonus * tally.went_out
        + rules.exact_grab_bonus * tally.exact_grabs
        + (rules.red_three_laid or 0) * tally.red_threes,
    )


def books_in(melds: Iterable[Meld]) -> list[Book]:
    return [Book(meld.kind, meld.rank) for meld in melds if meld.closed]


def book_points(rules: Rules, book: Book) -> int:
    if book.kind == WILD:
        return rules.wild_book or 0
    usual = rules.clean_book if book.kind == "clean" else rules.dirty_book
    return rules.books_by_rank.get(book.rank or "", {}).get(book.kind, usual)


def meld_points(rules: Rules, cards: Iterable[str]) -> int:
    """What cards are worth on a board, and so toward an opening. 3s are worth nothing there."""
    return sum(rules.card_points.get(RANK_OF[card], 0) for card in cards)


def left_points(rules: Rules, rank: str) -> int:
    """What a card of this rank adds when it is left in a hand or foot: zero or negative."""
    if rank == "red3":
        return rules.red_three_left
    return rules.black_three_left if rank == "black3" else -rules.card_points[rank]


class Shortfall(NamedTuple):
    """The books that a team still needs to go out."""

    clean: int
    dirty: int
    wild: int
    ranks: tuple[str, ...]

    @property
    def books(self) -> int:
        return self.clean + self.dirty + self.wild + len(self.ranks)


def shortfall(rules: Rules, books: Sequence[Book]) -> Shortfall:
    """No book counts twice: one that stands for its rank is not also a clean or dirty one."""
    kinds = [book.kind for book in books]
    clean = rules.clean_to_go_out - kinds.count("clean")
    dirty = rules.dirty_to_go_out - kinds.count("dirty")
    lacking, either = [], 0
    for rank in rules.ranks_to_go_out:
        colours = {book.kind for book in books if book.rank == rank}
        if not colours:
            lacking.append(rank)
        either += len(colours) == 2
        clean += colours == {"clean"}
        dirty += colours == {"dirty"}
    for _ in range(either):  # the book of whichever colour is easier to spare
        clean, dirty = (clean + 1, dirty) if clean < dirty else (clean, dirty + 1)
    wild = rules.wild_to_go_out - kinds.count(WILD)
    return Shortfall(max(clean, 0), max(dirty, 0), max(wild, 0), tuple(lacking))


def missing_books(rules: Rules, books: Sequence[Book]) -> list[str]:
    """The shortfall in words: ["2 clean books", "a book of 7s"]. Empty when there is none."""
    short = shortfall(rules, books)
    counts = {"clean": short.clean, "dirty": short.dirty, WILD: short.wild}
    return [
        *(counted(n, f"{rules.book_name(kind)} book") for kind, n in counts.items() if n),
        *(f"a book of {rank_name(rank)}" for rank in short.ranks),
    ]
