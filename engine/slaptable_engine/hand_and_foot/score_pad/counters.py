"""What can be counted on each line of the pad, under one set of rules."""

from collections.abc import Iterator
from typing import NamedTuple

from slaptable_engine.game import Json
from slaptable_engine.hand_and_foot.cards import NATURALS, rank_name
from slaptable_engine.hand_and_foot.melds import WILD
from slaptable_engine.hand_and_foot.rule_sheet import card_groups, ranks_name
from slaptable_engine.hand_and_foot.rules import Rules
from slaptable_engine.hand_and_foot.scoring import Book, book_points, left_points


class Counter(NamedTuple):
    label: str
    points: int
    book: Book | None = None
    ranks: tuple[str, ...] = ()  # cards of one value are counted together


Counters = dict[str, dict[str, Counter]]  # by line, then by key


def counters_for(rules: Rules) -> Counters:
    cards = {
        str(points): Counter(ranks_name(ranks), points, ranks=ranks)
        for points, ranks in card_groups(rules).items()
        if rules.jokers or ranks != ("joker",)
    }
    left = {key: card._replace(points=-card.points) for key, card in cards.items()}
    for three in ("red3", "black3"):
        if points := left_points(rules, three):
            left[three] = Counter(rank_name(three, 1).capitalize(), points, ranks=(three,))
    bonus = {}
    if rules.exact_grab_bonus:
        bonus["exact_grabs"] = Counter("Exact grab", rules.exact_grab_bonus)
    if rules.red_three_laid:
        bonus["red_threes"] = Counter("Red 3 laid down", rules.red_three_laid, ranks=("red3",))
    return {"books": dict(_books(rules)), "cards": cards, "left": left, "bonus": bonus}


def counters_json(counters: Counters) -> Json:
    return {
        line: [
            {"key": key, "label": each.label, "points": each.points, "card": _picture(each)}
            for key, each in on_line.items()
        ]
        for line, on_line in counters.items()
    }


def _picture(counter: Counter) -> str | None:
    """A card to show for it. A closed book lies with a red or a black card on top."""
    if book := counter.book:
        suit = "H" if book.kind == "clean" else "S"
        return "joker" if book.kind == WILD else (book.rank or "Q") + suit
    if not counter.ranks:
        return None
    rank = counter.ranks[0]
    return {"red3": "3H", "black3": "3S", "joker": "joker"}.get(rank, rank + "C")


def _books(rules: Rules) -> Iterator[tuple[str, Counter]]:
    books = [Book("clean"), Book("dirty")] + [Book(WILD)] * (rules.wild_book is not None)
    for rank in NATURALS:
        if rank in rules.ranks_to_go_out or rules.books_by_rank.get(rank):
            books += [Book("clean", rank), Book("dirty", rank)]
    for book in books:
        label = f"{rules.book_name(book.kind).capitalize()} {rank_name(book.rank or 'book')}"
        key = f"{book.kind}_{book.rank}" if book.rank else book.kind
        yield key, Counter(label, book_points(rules, book), book)
