"""One team's round as it was entered: its total, or on each line counts and a subtotal."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from slaptable_engine.errors import BadInput
from slaptable_engine.fields import flag, whole_number
from slaptable_engine.hand_and_foot.pad.counters import OWN_LINE, Counters
from slaptable_engine.hand_and_foot.pad.wire import EntryView, Line
from slaptable_engine.hand_and_foot.rules.books import Book
from slaptable_engine.hand_and_foot.rules.keys import LONGEST_LABEL, OwnLine
from slaptable_engine.hand_and_foot.rules.model import Rules
from slaptable_engine.hand_and_foot.scoring.score import (
    RoundScore,
    Score,
    Tally,
    TotalOnly,
    book_points,
    score,
)
from slaptable_engine.words import suggestion, tidy_name

MOST_COUNTED = 999
MOST_TYPED = 999_999
MOST_OWN_LINES = 30
_ADDED_TO = ["books", "cards", "left"]  # Extra bonus points go in `own` instead.


@dataclass(frozen=True)
class EnteredScore:
    counts: Mapping[str, Mapping[str, int]]  # By line. A line that was only typed has none.
    typed: Mapping[str, int]  # Subtotals add to the counts, but a typed bonus replaces its line.
    own: tuple[OwnLine, ...]  # A label may be empty.
    went_out: bool
    tally: Tally
    assumes_books: bool  # True if a typed subtotal is taken to hold the books that red 3s need.
    score: RoundScore

    @classmethod
    def read(cls, rules: Rules, counters: Counters, source: object) -> "EnteredScore":
        if not isinstance(source, dict):
            raise BadInput(f"'entry' must be an object with any of: total, {', '.join(counters)}.")
        _known_keys(source, [*counters, "added", "own", "went_out", "total"], "An entry")
        counts: dict[str, dict[str, int]] = {line: {} for line in counters}
        typed = {}
        for line, on_line in counters.items():
            given = source.get(line, {})
            if isinstance(given, dict):
                _known_keys(given, on_line, f"'{line}'")
                read = {key: whole_number(given, key, 0, MOST_COUNTED) for key in given}
                counts[line] = {key: count for key, count in read.items() if count}
            else:
                typed[line] = _subtotal(source, line)
        typed |= _added(source.get("added", {}), typed)
        own = _own_lines(source.get("own", []))
        went_out = flag(source, "went_out", False)
        tally = _tally(counters, counts, went_out)
        if "total" in source:
            if typed or own or any(counts.values()):
                raise BadInput("An entry has a 'total' or its lines, not both. Leave one out.")
            total = TotalOnly(_subtotal(source, "total"))
            return cls(counts, typed, own, went_out, tally, False, total)
        assumed = _books_for_red_threes(rules, tally, typed.get("books"))
        counted = with_assumed = score(rules, tally)
        if assumed:
            books = {**tally.books, **dict.fromkeys(assumed, 1)}
            with_assumed = score(rules, replace(tally, books=books))
        lines = Score(
            books=counted.books + typed.get("books", 0),
            cards=counted.cards + typed.get("cards", 0),
            left=counted.left + typed.get("left", 0),
            bonus=typed.get("bonus", with_assumed.bonus) + sum(line["points"] for line in own),
        )
        return cls(counts, typed, own, went_out, tally, bool(assumed and tally.red_threes), lines)

    def to_json(self) -> EntryView:
        lines: dict[str, Line] = {
            line: dict(counts) or self.typed.get(line, {}) for line, counts in self.counts.items()
        }
        view: EntryView = {
            "books": lines["books"],
            "cards": lines["cards"],
            "left": lines["left"],
            "bonus": lines["bonus"],
            "added": {line: points for line, points in self.typed.items() if self.counts[line]},
            "own": [line.copy() for line in self.own],
            "went_out": self.went_out,
        }
        return {**view, "total": self.score.total} if isinstance(self.score, TotalOnly) else view


def _subtotal(fields: Mapping[str, object], line: str) -> int:
    return whole_number(fields, line, -MOST_TYPED, 0 if line == "left" else MOST_TYPED)


def _added(given: object, typed: Mapping[str, int]) -> dict[str, int]:
    if not isinstance(given, dict):
        raise BadInput(f"'added' must be an object with any of: {', '.join(_ADDED_TO)}.")
    _known_keys(given, _ADDED_TO, "'added'")
    for line in given.keys() & typed.keys():
        raise BadInput(f"'added' goes with counts, but '{line}' is a subtotal already.")
    return {line: _subtotal(given, line) for line in given}


def _books_for_red_threes(rules: Rules, tally: Tally, subtotal: int | None) -> list[Book]:
    """A typed subtotal is taken to hold the books that red 3s need, if it is enough for them."""
    books = [
        min(Book("clean", rank), Book("dirty", rank), key=lambda book: book_points(rules, book))
        for rank in rules.red_threes_need
        if all(book.rank != rank for book in tally.books)
    ]
    enough = subtotal is not None and subtotal >= sum(book_points(rules, book) for book in books)
    return books if enough else []


def _own_lines(given: object) -> tuple[OwnLine, ...]:
    if not isinstance(given, list) or len(given) > MOST_OWN_LINES:
        raise BadInput(f"'own' must be a list of {MOST_OWN_LINES} lines at most.")
    lines: list[OwnLine] = []
    for line in given:
        label = tidy_name(line.get("label"), LONGEST_LABEL) if isinstance(line, dict) else None
        if label is None:
            raise BadInput(
                f"A line of your own has a 'label' of at most {LONGEST_LABEL} characters,"
                " and 'points'."
            )
        points = whole_number(line, "points", -MOST_TYPED, MOST_TYPED)
        lines.append({"label": label, "points": points})
    return tuple(lines)


def _known_keys(given: Mapping[object, object], known: Collection[str], place: str) -> None:
    for key in given:
        if key not in known:
            advice = suggestion(str(key), known) if known else "These rules have none."
            raise BadInput(f"{place} has no {str(key)[:40]!r}. {advice}")


def _tally(counters: Counters, counts: Mapping[str, Mapping[str, int]], went_out: bool) -> Tally:
    def by_rank(line: str) -> dict[str, int]:
        """Counts the cards of each value under its first rank, since they all score alike."""
        return {counters[line][key].ranks[0]: count for key, count in counts[line].items()}

    books = {
        book: count
        for key, count in counts["books"].items()
        if (book := counters["books"][key].book)
    }
    grabs, threes = (counts["bonus"].get(key, 0) for key in ("exact_grabs", "red_threes"))
    own = {
        counters["bonus"][key].label: count
        for key, count in counts["bonus"].items()
        if key.startswith(OWN_LINE)
    }
    return Tally(books, by_rank("cards"), by_rank("left"), went_out, grabs, threes, own_lines=own)
