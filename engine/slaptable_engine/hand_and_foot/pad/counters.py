"""What can be counted on each line of the pad, under one set of rules."""

from collections.abc import Iterator
from typing import NamedTuple

from slaptable_engine.hand_and_foot.cards import THREES, rank_name
from slaptable_engine.hand_and_foot.pad.wire import CounterView, ValueView
from slaptable_engine.hand_and_foot.rules.books import Book
from slaptable_engine.hand_and_foot.rules.melds import RUN, WILD
from slaptable_engine.hand_and_foot.rules.model import Rules
from slaptable_engine.hand_and_foot.rules.rule_sheet import card_groups, ranks_name
from slaptable_engine.hand_and_foot.scoring.score import (
    book_points,
    book_title,
    books_told_apart,
    left_points,
)


class Counter(NamedTuple):
    label: str
    points: int
    book: Book | None = None
    ranks: tuple[str, ...] = ()  # cards of one value are counted together
    note: str | None = None  # what it is worth, if that is not `points` each
    needless: bool = False  # True for a book that cannot be made, or that another counter covers


Counters = dict[str, dict[str, Counter]]  # by line, then by key
OWN_LINE = "own_"  # With a number from 1, this is the key of each of the rules' own lines.


def counters_for(rules: Rules) -> Counters:
    cards = {
        str(points): Counter(ranks_name(ranks), points, ranks=ranks)
        for points, ranks in card_groups(rules).items()
    }
    left = {
        key: Counter(ranks_name(ranks), -card.points, ranks=ranks)
        for key, card in cards.items()
        if (ranks := tuple(rank for rank in card.ranks if rank not in THREES))
    }
    for three in ("red3", "black3"):
        if points := left_points(rules, three):
            left[three] = Counter(rank_name(three, 1).capitalize(), points, ranks=(three,))
    bonus = {}
    if rules.exact_grab_bonus:
        note = f"{rules.exact_grab_bonus:,}, once a team" if rules.one_grab_bonus else None
        bonus["exact_grabs"] = Counter("Exact grab", rules.exact_grab_bonus, note=note)
    if rules.red_three_laid is not None:
        note = _red_three_note(rules)
        bonus["red_threes"] = Counter(
            "Red 3 laid down", rules.red_three_laid, None, ("red3",), note
        )
    for number, line in enumerate(rules.own_lines, 1):
        bonus[f"{OWN_LINE}{number}"] = Counter(line["label"], line["points"])
    return {"books": dict(_books(rules)), "cards": cards, "left": left, "bonus": bonus}


def values(counters: Counters) -> tuple[list[ValueView], list[ValueView]]:
    """Lists what the books are worth, and the cards. A rank's book is listed only if it differs."""
    usual = {each.book: each.points for each in counters["books"].values()}
    books: list[ValueView] = [
        {"label": each.label, "points": each.points}
        for each in counters["books"].values()
        if each.book and not each.needless
        if not each.book.rank or each.points != usual[Book(each.book.kind)]
    ]
    threes = {key: each for key, each in counters["left"].items() if key in THREES}
    return books, [
        {"label": each.label + " left over" * (key in threes), "points": each.points}
        for key, each in (counters["cards"] | threes).items()
    ]


def counters_json(counters: Counters) -> dict[str, list[CounterView]]:
    return {
        line: [
            {
                "key": key,
                "label": each.label,
                "points": each.points,
                "card": _picture(each),
                "note": each.note,
                "needless": each.needless,
            }
            for key, each in on_line.items()
        ]
        for line, on_line in counters.items()
    }


def _red_three_note(rules: Rules) -> str | None:
    """Returns a note such as "100 each; 1,000 for 8; minus without a book of 7s"."""
    each, totals = rules.red_three_laid or 0, rules.red_three_totals
    odd = [f"{total:,} for {n}" for n, total in enumerate(totals, 1) if total != n * each]
    needs = [f"minus without a book of {rank_name(rank)}" for rank in rules.red_threes_need]
    times = rules.red_three_times_out
    exceptions = [*odd, *needs, *[f"times {times} on going out"] * (times > 1)]
    note = "; ".join([f"{each:,} each", *exceptions]).replace("-", "\N{MINUS SIGN}")
    return note if exceptions else None


def _picture(counter: Counter) -> str | None:
    """Picks a card to show for the counter. A closed book has a red or a black card on top."""
    if book := counter.book:
        suit = "H" if book.kind == "clean" else "S"
        return {WILD: "joker", RUN: "4D"}.get(book.kind, (book.rank or "Q") + suit)
    if not counter.ranks:
        return None
    rank = counter.ranks[0]
    return {"red3": "3H", "black3": "3S", "joker": "joker"}.get(rank, rank + "C")


def _books(rules: Rules) -> Iterator[tuple[str, Counter]]:
    any_colour = (*rules.ranks_to_go_out, *rules.red_threes_need)
    for book in books_told_apart(rules):
        points, dirty = book_points(rules, book), book.kind == "dirty"
        as_any_dirty = dirty and book.rank not in (None, *any_colour) and points == rules.dirty_book
        if as_any_dirty and book.rank in rules.clean_ranks_to_go_out:
            continue  # This is counted with the other dirty books.
        impossible = dirty and not rules.wilds_allowed(rules.book_size, book.rank or "")
        detail = book.rank or book.length
        key = f"{book.kind}_{detail}" if detail else book.kind
        yield (
            key,
            Counter(book_title(rules, book), points, book, needless=as_any_dirty or impossible),
        )
