"""The books that a team has, and those that it still needs to go out."""

from collections.abc import Sequence
from typing import NamedTuple

from slaptable_engine.hand_and_foot.cards import rank_name
from slaptable_engine.hand_and_foot.rules.melds import RUN, WILD
from slaptable_engine.hand_and_foot.rules.model import Rules
from slaptable_engine.hand_and_foot.rules.wire import BookKind
from slaptable_engine.words import counted


class Book(NamedTuple):
    kind: BookKind
    rank: str | None = None  # needed only where the rules treat a rank specially
    length: int = 0  # needed only for a run


class Shortfall(NamedTuple):
    """The books that a team still needs to go out."""

    clean: int
    dirty: int
    wild: int
    run: int
    ranks: tuple[str, ...]
    clean_ranks: tuple[str, ...]
    others: int  # of any kind

    @property
    def books(self) -> int:
        by_kind = self.clean + self.dirty + self.wild + self.run
        return by_kind + len(self.ranks) + len(self.clean_ranks) + self.others


def shortfall(rules: Rules, books: Sequence[Book]) -> Shortfall:
    """Counts each book once: one that serves as a needed rank is not also a clean or dirty book."""
    kinds = [book.kind for book in books]
    clean_ranks = tuple(r for r in rules.clean_ranks_to_go_out if Book("clean", r) not in books)
    spoken_for = len(rules.clean_ranks_to_go_out) - len(clean_ranks)
    clean = rules.clean_to_go_out + spoken_for - kinds.count("clean")
    dirty = rules.dirty_to_go_out - kinds.count("dirty")
    lacking, either = [], 0
    for rank in rules.ranks_to_go_out:
        colours = {book.kind for book in books if book.rank == rank}
        if not colours:
            lacking.append(rank)
        either += len(colours) == 2
        clean += colours == {"clean"}
        dirty += colours == {"dirty"}
    # A needed rank with books of both colours uses the colour that the team can better spare.
    for _ in range(either):
        clean, dirty = (clean + 1, dirty) if clean < dirty else (clean, dirty + 1)
    wild = rules.wild_to_go_out - kinds.count(WILD)
    run = rules.runs_to_go_out - kinds.count(RUN)
    clean, dirty, wild, run = max(clean, 0), max(dirty, 0), max(wild, 0), max(run, 0)
    named = clean + dirty + wild + run + len(lacking) + len(clean_ranks)
    others = max(0, rules.books_to_go_out - len(books) - named)
    return Shortfall(clean, dirty, wild, run, tuple(lacking), clean_ranks, others)


def missing_books(rules: Rules, books: Sequence[Book]) -> list[str]:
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
