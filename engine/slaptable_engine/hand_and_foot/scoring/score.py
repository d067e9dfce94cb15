"""Scores a round. The score pad, round files and the dealt game all use this."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from slaptable_engine.hand_and_foot.cards import NATURALS, RANK_OF, THREE, THREES, rank_name
from slaptable_engine.hand_and_foot.rules.books import Book, Books, book_of
from slaptable_engine.hand_and_foot.rules.melds import RUN, WILD, Meld, make_meld, meld_fault
from slaptable_engine.hand_and_foot.rules.model import Rules
from slaptable_engine.hand_and_foot.scoring.wire import ScoreView


@dataclass(frozen=True)
class Tally:
    """What a team has when a round ends. Cards are counted by rank."""

    books: Books = field(default_factory=dict)
    melded: Mapping[str, int] = field(default_factory=dict)  # includes the cards in books
    left: Mapping[str, int] = field(default_factory=dict)
    went_out: bool = False
    exact_grabs: int = 0
    red_threes: int = 0  # These have been laid down.
    open_threes: Mapping[str, int] = field(default_factory=dict)  # melded, but in no closed book
    own_lines: Mapping[str, int] = field(default_factory=dict)  # how often each counts, by label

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
        unclosed = (meld for meld in melds if meld.rank == THREE and not meld.closed)
        threes = Counter(
            RANK_OF[c] for meld in unclosed for c in meld.cards if RANK_OF[c] in THREES
        )
        return cls(books_in(melds), melded, held, went_out, exact_grabs, red_threes, threes)


class Score(NamedTuple):
    """A team's round, as it is written on paper."""

    books: int = 0
    cards: int = 0
    left: int = 0  # zero or negative
    bonus: int = 0

    @property
    def total(self) -> int:
        return sum(self)

    def to_json(self) -> ScoreView:
        books, cards, left, bonus = self
        return {"books": books, "cards": cards, "left": left, "bonus": bonus, "total": self.total}


class TotalOnly(NamedTuple):
    """A team's round of which only the total is known."""

    total: int

    def to_json(self) -> ScoreView:
        return {**Score().to_json(), "total": self.total, "total_only": True}


RoundScore = Score | TotalOnly


def score(rules: Rules, tally: Tally) -> Score:
    """Scores one team's round. `rules` must be those in force in that round."""
    melded, left = Counter(tally.melded), Counter(tally.left)
    if rules.threes_melded == "for-books":
        melded.subtract(tally.open_threes)
        left.update(tally.open_threes)
    if rules.out_is_spared and tally.went_out:
        left.clear()
    grabs = min(tally.exact_grabs, 1) if rules.one_grab_bonus else tally.exact_grabs
    red_threes = red_three_points(rules, tally.red_threes, tally.books)
    if tally.went_out and red_threes > 0:
        red_threes *= rules.red_three_times_out
    own = sum(line["points"] * tally.own_lines.get(line["label"], 0) for line in rules.own_lines)
    going_out = rules.going_out_bonus * tally.went_out
    return Score(
        books=sum(book_points(rules, book) * count for book, count in tally.books.items()),
        cards=sum(rules.board_points[rank] * count for rank, count in melded.items()),
        left=sum(left_points(rules, rank) * count for rank, count in left.items()),
        bonus=going_out + rules.exact_grab_bonus * grabs + red_threes + own,
    )


def red_three_points(rules: Rules, count: int, books: Books) -> int:
    """A team's whole bonus for the red 3s that it laid down. It may be negative."""
    totals = (0, *rules.red_three_totals)
    in_list = min(count, len(totals) - 1)
    points = totals[in_list] + (count - in_list) * (rules.red_three_laid or 0)
    earned = {book.rank for book in books}.issuperset(rules.red_threes_need)
    return points if earned else -abs(points)


def books_in(melds: Iterable[Meld]) -> Books:
    return Counter([book_of(meld) for meld in melds if meld.closed])


def books_told_apart(rules: Rules) -> list[Book]:
    """One of each sort of book that these rules score or need differently from the rest."""
    books = [Book("clean"), Book("dirty")] + [Book(WILD)] * (rules.wild_book is not None)
    needed = (*rules.ranks_to_go_out, *rules.clean_ranks_to_go_out, *rules.red_threes_need)
    for rank in (THREE, *NATURALS):
        if rank in needed or rules.books_by_rank.get(rank):
            books += [Book("clean", rank), Book("dirty", rank)]
    if rules.run_book is not None:
        longest = len(NATURALS) if rules.run_extra else rules.book_size
        books += [Book(RUN, length=length) for length in range(rules.book_size, longest + 1)]
    return books


def book_title(rules: Rules, book: Book) -> str:
    """Names a sort of book, as in "Clean books", "Red books of 7s" or "Runs of 8"."""
    if book.kind == RUN:
        return f"Runs of {book.length}" if rules.run_extra else "Runs"
    of_rank = f" of {rank_name(book.rank)}" if book.rank else ""
    return f"{rules.book_name(book.kind).capitalize()} books{of_rank}"


def book_points(rules: Rules, book: Book) -> int:
    if book.kind == WILD:
        return rules.wild_book or 0
    if book.kind == RUN:
        return (rules.run_book or 0) + rules.run_extra * max(0, book.length - rules.book_size)
    usual = rules.clean_book if book.kind == "clean" else rules.dirty_book
    return rules.books_by_rank.get(book.rank or "", {}).get(book.kind, usual)


def meld_points(rules: Rules, cards: Iterable[str]) -> int:
    """What cards are worth on a board."""
    points = rules.board_points
    return sum([points.get(RANK_OF[card], 0) for card in cards])


def opening_points(rules: Rules, cards: Sequence[str]) -> int:
    """What a new meld of these cards is worth toward an opening, whether or not it is closed."""
    points = meld_points(rules, cards)
    if (
        rules.opening_counts_books
        and len(cards) >= rules.book_size
        and not meld_fault(rules, cards)
    ):
        points += book_points(rules, book_of(make_meld(rules, cards)))
    return points


def left_points(rules: Rules, rank: str) -> int:
    """What a card of this rank adds when it is left in a hand or foot: zero or negative."""
    if rank == "red3":
        return rules.red_three_left
    return rules.black_three_left if rank == "black3" else -rules.card_points[rank]
