"""Why an entry cannot be right. Only the impossible is questioned, never the merely unlikely."""

from collections.abc import Iterable, Iterator, Mapping
from math import gcd
from typing import NamedTuple

from slaptable_engine.hand_and_foot.cards import NATURALS, WILDS, copies, rank_name
from slaptable_engine.hand_and_foot.pad.counters import Counter, Counters
from slaptable_engine.hand_and_foot.pad.entered_score import EnteredScore
from slaptable_engine.hand_and_foot.pad.wire import LineName
from slaptable_engine.hand_and_foot.rules.books import Book, by_kind, missing_books
from slaptable_engine.hand_and_foot.rules.melds import RUN, WILD, meld_name
from slaptable_engine.hand_and_foot.rules.model import Rules
from slaptable_engine.hand_and_foot.rules.table_setup import TableSetup
from slaptable_engine.hand_and_foot.scoring.score import Score, book_points, book_title
from slaptable_engine.words import counted, listed

_TITLES: dict[LineName, str] = {"books": "books", "cards": "cards", "left": "left-over cards"}


class Doubt(NamedTuple):
    line: LineName  # The players should check this line first.
    text: str


def doubts(
    setup: TableSetup,
    counters: Counters,
    entry: EnteredScore,
    others: Mapping[str, EnteredScore],
    team_size: int,
) -> list[Doubt]:
    """`others` are the entries that other teams have made for this round, by team name."""
    found: list[Doubt] = []
    if isinstance(score := entry.score, Score):  # A total alone may be any number.
        found = [
            *_going_out(setup.rules, counters, entry, score, team_size),
            *_below_zero(setup.rules, entry),
            *_red_threes(setup.rules, entry),
            *_subtotals(counters, entry),
            *_books(setup.rules, counters, entry, score),
            *_books_of_a_rank(setup.rules, entry),
            *_decks(setup, counters, entry, others.values()),
        ]
    if entry.went_out and (out := [name for name, other in others.items() if other.went_out]):
        found.append(Doubt("bonus", f"Only one team can go out, and {listed(out)} already did."))
    if entry.tally.exact_grabs > team_size:
        players, grabs = counted(team_size, "player"), entry.tally.exact_grabs
        found.append(Doubt("bonus", f"{players} cannot make {grabs} exact grabs."))
    return found


def _going_out(
    rules: Rules, counters: Counters, entry: EnteredScore, score: Score, team_size: int
) -> Iterator[Doubt]:
    if not entry.went_out:
        return
    if "books" in entry.typed:
        least = _cheapest_way_out(rules, counters["books"].values())
        if score.books < least:
            needed = listed(missing_books(rules, {}))
            yield Doubt("books", f"Going out takes {needed}, which make at least {least:,}.")
    elif missing := missing_books(rules, entry.tally.books):
        yield Doubt("books", f"To go out, this team still needs {listed(missing)}.")
    if team_size == 1 and score.left and rules.threes_melded != "for-books":
        yield Doubt("left", "A player who went out has no cards left over.")
    elif rules.out_is_spared and score.left:
        yield Doubt("left", "The team that goes out loses nothing for its left-over cards.")
    if 0 <= entry.typed.get("bonus", -1) < rules.going_out_bonus and not _bonus_may_cost(rules):
        yield Doubt("bonus", f"Going out makes a bonus of at least {rules.going_out_bonus:,}.")


def _cheapest_way_out(rules: Rules, counters: Iterable[Counter]) -> int:
    books = [(counter.book, counter.points) for counter in counters if counter.book]
    needed = ["clean"] * rules.clean_to_go_out + ["dirty"] * rules.dirty_to_go_out
    needed += [WILD] * rules.wild_to_go_out + [RUN] * rules.runs_to_go_out
    needed += rules.ranks_to_go_out
    least = [min(points for book, points in books if need in book) for need in needed]
    least += [book_points(rules, Book("clean", rank)) for rank in rules.clean_ranks_to_go_out]
    others = max(0, rules.books_to_go_out - len(least))
    return sum(least) + others * min(points for _, points in books)


def _bonus_may_cost(rules: Rules) -> bool:
    bonuses = [*rules.red_three_totals, *(line["points"] for line in rules.own_lines)]
    return bool(rules.red_threes_need) or min(bonuses, default=0) < 0


def _red_threes(rules: Rules, entry: EnteredScore) -> Iterator[Doubt]:
    shown = (*rules.ranks_to_go_out, *rules.clean_ranks_to_go_out) if entry.went_out else ()
    unknown = [
        f"a book of {rank_name(rank)}" for rank in rules.red_threes_need if rank not in shown
    ]
    if entry.assumes_books and unknown:
        yield Doubt(
            "books",
            f"Red 3s count against a team without {listed(unknown)}."
            " Count the books, or save anyway if this team has that.",
        )


def _below_zero(rules: Rules, entry: EnteredScore) -> Iterator[Doubt]:
    for line in ("books", "cards"):
        if entry.typed.get(line, 0) < 0:
            yield Doubt(line, f"By these rules, {line} never count against a team.")
    unexplained = [line["points"] for line in entry.own if not line["label"]]
    if min([entry.typed.get("bonus", 0), *unexplained]) < 0 and not _bonus_may_cost(rules):
        yield Doubt("bonus", "That bonus counts against the team.")


def _subtotals(counters: Counters, entry: EnteredScore) -> Iterator[Doubt]:
    for line, title in _TITLES.items():
        subtotal = entry.typed.get(line, 0) * (-1 if line == "left" else 1)
        if subtotal <= 0:
            continue
        values = sorted({abs(each.points) for each in counters[line].values()} - {0})
        if not _adds_up(subtotal, values):
            worth = listed((f"{value:,}" for value in values), "or") if values else "nothing"
            yield Doubt(line, f"No {title} add up to {subtotal:,}: each is worth {worth}.")


def _adds_up(subtotal: int, values: list[int]) -> bool:
    """Whether any number of each value makes the subtotal. The values are in rising order.

    Bit n of `remainders` says that taking values from the subtotal can leave n.
    """
    if not values or subtotal % (unit := gcd(*values)):
        return False
    goal = subtotal // unit
    remainders = 1 << goal
    for value in values:
        step = value // unit
        while step <= goal and not remainders & 1:
            more = remainders | remainders >> step
            if more == remainders:
                break
            remainders, step = more, 2 * step
    return bool(remainders & 1)


def _books(rules: Rules, counters: Counters, entry: EnteredScore, score: Score) -> Iterator[Doubt]:
    books = sum(entry.tally.books.values())
    if dearest := max(counter.points for counter in counters["books"].values()):
        books += -(-entry.typed.get("books", 0) // dearest)  # The fewest that could make it.
    held = books * rules.book_size
    least = held * min(rules.board_points.values())
    if "cards" not in entry.typed and sum(entry.tally.melded.values()) < held:
        yield Doubt(
            "cards", f"The cards in books count too, and those books hold at least {held} cards."
        )
    elif 0 <= score.cards < least:
        yield Doubt(
            "cards",
            f"The cards in books count too, and in those books they make at least {least:,}.",
        )
    most = len(NATURALS) + (rules.wild_book is not None)
    most += (rules.threes_melded != "never") + rules.twos_melded
    if rules.melds_per_rank == "one" and rules.run_book is None and books > most:
        yield Doubt("books", f"With one meld of each rank, a team has {most} books at most.")


def _books_of_a_rank(rules: Rules, entry: EnteredScore) -> Iterator[Doubt]:
    books = entry.tally.books
    ranks = [WILD if b.kind == WILD else b.rank for b, count in books.items() for _ in range(count)]
    for rank in dict.fromkeys(ranks) if rules.melds_per_rank == "one" else ():
        if rank and ranks.count(rank) > 1:
            name = meld_name(rank)
            yield Doubt(
                "books", f"A team may have only one meld of {name}, not {ranks.count(rank)}."
            )
    for book in books:
        if book.kind == "dirty" and not rules.wilds_allowed(rules.book_size, book.rank or ""):
            yield Doubt("books", f"{book_title(rules, book)} cannot be made: they take no wilds.")


def _decks(
    setup: TableSetup, counters: Counters, entry: EnteredScore, others: Iterable[EnteredScore]
) -> Iterator[Doubt]:
    count, jokers = setup.decks, setup.rules.jokers

    def in_decks(ranks: Iterable[str]) -> int:
        return sum(copies(rank, count, jokers) for rank in ranks)

    decks = f"the {counted(count, 'deck')}"
    ours = _cards_counted(counters, entry)
    theirs = [_cards_counted(counters, other) for other in others] if ours else []
    for ranks, mine in ours.items():
        total = mine + sum(cards.get(ranks, 0) for cards in theirs)
        if total > in_decks(ranks):
            shared = ", with those already entered" if total > mine else ""
            yield Doubt(
                "left" if entry.tally.left.get(ranks[0]) else "cards",
                f"That makes {total} {_cards_name(setup.rules, ranks)}{shared},"
                f" but there are only {in_decks(ranks)} in {decks}.",
            )
    for line in ("cards", "left"):
        if line not in entry.typed:
            continue
        worth = sum(in_decks(each.ranks) * abs(each.points) for each in counters[line].values())
        if abs(entry.typed[line]) > worth:
            yield Doubt(
                line,
                f"The {_TITLES[line]} cannot make more than {worth:,}: that is all of {decks}.",
            )
    for book, books in entry.tally.books.items():
        cards = books * setup.rules.book_size
        if book.kind == "clean" and book.rank in NATURALS and cards > in_decks([book.rank]):
            name, most = rank_name(book.rank), in_decks([book.rank])
            yield Doubt(
                "books", f"Those books take {cards} {name}, but there are only {most} in {decks}."
            )
    kinds = by_kind(entry.tally.books)
    wilds = kinds["dirty"] + kinds[WILD] * setup.rules.book_size
    if wilds > in_decks(WILDS):
        yield Doubt(
            "books",
            f"Those books take {wilds} wilds, but there are only {in_decks(WILDS)} in {decks}.",
        )


def _cards_counted(counters: Counters, entry: EnteredScore) -> dict[tuple[str, ...], int]:
    cards: dict[tuple[str, ...], int] = {}
    for line, counts in entry.counts.items():
        for key, count in counts.items():
            if ranks := counters[line][key].ranks:
                cards[ranks] = cards.get(ranks, 0) + count
    return cards


def _cards_name(rules: Rules, ranks: tuple[str, ...]) -> str:
    return rank_name(ranks[0]) if len(ranks) == 1 else f"cards worth {rules.board_points[ranks[0]]}"
