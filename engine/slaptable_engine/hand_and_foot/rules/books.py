"""The books that a team has, and those that it still needs to go out."""

from collections.abc import Mapping
from typing import NamedTuple

from slaptable_engine.hand_and_foot.cards import NATURALS, rank_name
from slaptable_engine.hand_and_foot.rules.melds import RUN, WILD, Meld
from slaptable_engine.hand_and_foot.rules.model import Rules
from slaptable_engine.hand_and_foot.rules.wire import BookKind
from slaptable_engine.words import counted


class Book(NamedTuple):
    kind: BookKind
    rank: str | None = None  # needed only where the rules treat a rank specially
    length: int = 0  # needed only for a run


Books = Mapping[Book, int]  # how many there are of each sort; a sort with none is left out

_CLEAN = {rank: Book("clean", rank) for rank in NATURALS}
_DIRTY = {rank: Book("dirty", rank) for rank in NATURALS}


class Shortfall(NamedTuple):
    """The books that a team still needs to go out."""

    clean: int
    dirty: int
    wild: int
    run: int
    ranks: tuple[str, ...]
    clean_ranks: tuple[str, ...]
    others: int  # These may be books of any kind.

    @property
    def books(self) -> int:
        of_a_kind = self.clean + self.dirty + self.wild + self.run
        return of_a_kind + len(self.ranks) + len(self.clean_ranks) + self.others


def book_of(meld: Meld) -> Book:
    """Returns the book that a meld is, or would be once closed."""
    return Book(RUN, length=len(meld.cards)) if meld.rank == RUN else Book(meld.kind, meld.rank)


def by_kind(books: Books) -> dict[BookKind, int]:
    kinds: dict[BookKind, int] = {"clean": 0, "dirty": 0, WILD: 0, RUN: 0}
    for book, count in books.items():
        kinds[book.kind] += count
    return kinds


def shortfall(rules: Rules, books: Books) -> Shortfall:
    """Counts each book once: one that serves as a needed rank is not also a clean or dirty book."""
    kinds = by_kind(books)
    clean_ranks = tuple(r for r in rules.clean_ranks_to_go_out if _CLEAN[r] not in books)
    spoken_for = len(rules.clean_ranks_to_go_out) - len(clean_ranks)
    clean = rules.clean_to_go_out + spoken_for - kinds["clean"]
    dirty = rules.dirty_to_go_out - kinds["dirty"]
    lacking, either = [], 0
    for rank in rules.ranks_to_go_out:
        has_clean, has_dirty = _CLEAN[rank] in books, _DIRTY[rank] in books
        if has_clean and has_dirty:
            either += 1
        elif has_clean or has_dirty:
            clean, dirty = clean + has_clean, dirty + has_dirty
        else:
            lacking.append(rank)
    # A needed rank with books of both colours uses the colour that the team can better spare.
    for _ in range(either):
        clean, dirty = (clean + 1, dirty) if clean < dirty else (clean, dirty + 1)
    wild = rules.wild_to_go_out - kinds[WILD]
    run = rules.runs_to_go_out - kinds[RUN]
    clean, dirty, wild, run = max(clean, 0), max(dirty, 0), max(wild, 0), max(run, 0)
    named = clean + dirty + wild + run + len(lacking) + len(clean_ranks)
    others = max(0, rules.books_to_go_out - sum(kinds.values()) - named)
    return Shortfall(clean, dirty, wild, run, tuple(lacking), clean_ranks, others)


def missing_books(rules: Rules, books: Books) -> list[str]:
    """The shortfall in words: ["2 clean books", "a book of 7s"]. Empty when there is none."""
    short = shortfall(rules, books)
    counts = {"clean": short.clean, "dirty": short.dirty, WILD: short.wild}
    named = [
        *(counted(n, f"{rules.book_name(kind)} book") for kind, n in counts.items() if n),
        *([counted(short.run, "run")] if short.run else ()),
        *(f"a book of {rank_name(rank)}" for rank in short.ranks),
        *(f"a {rules.book_name('clean')} book of {rank_name(rank)}" for rank in short.clean_ranks),
    ]
    if short.others:
        named.append(counted(short.others, "other book" if named else "book"))
    return named
