"""The books that a team would have on going out, were a few of its melds to change.

Near a player's last card, each play that is tried must leave a way out. A board can hold hundreds
of melds, so it is counted once, and each play is judged by what it does to the books.
"""

from collections import Counter
from collections.abc import Iterable
from itertools import compress
from operator import is_not

from slaptable_engine.errors import IllegalMove
from slaptable_engine.hand_and_foot.rules.books import Book, book_of, missing_books, shortfall
from slaptable_engine.hand_and_foot.rules.melds import Meld, add_to_meld
from slaptable_engine.hand_and_foot.rules.model import Rules

Board = tuple[Meld, ...]
Cards = tuple[str, ...]
Effect = tuple[Book | None, Book | None]  # the book that a meld was, and the book that it becomes
Effects = tuple[Effect, ...]

_NO_EFFECT: Effect = (None, None)


class Prospects:
    """Each method takes a later board, on which melds have grown or been started."""

    def __init__(self, rules: Rules, board: Board, reachable: Board) -> None:
        self._rules = rules
        self._board = board
        self._reachable = reachable
        self._books = Counter(filter(None, map(self._book, board)))
        self._missing: dict[Effects, list[str]] = {}
        self._lacking: dict[Effects, int] = {}
        self._effects: dict[tuple[Cards, ...], dict[int, Effect]] = {}
        self._choices: dict[str, Counter[Effect]] = {}
        self._hopeful: dict[tuple[Effects, Cards, str | None, Effects], set[int]] = {}

    def missing_books(self, board: Board) -> list[str]:
        _, so_far = self._changes(board)
        if so_far not in self._missing:
            self._missing[so_far] = missing_books(self._rules, self._books_after(so_far))
        return self._missing[so_far]

    def plays_out(self, board: Board, card: str) -> bool:
        """Whether the card goes on some meld, and then no book is lacking."""
        changed, so_far = self._changes(board)
        return self._finishes(so_far, self._choices_for(card, changed))

    def hopeful(self, board: Board, cards: Cards, last: str | None, may_stop: bool) -> set[int]:
        """Returns the ids of the melds on which `cards` might leave no book lacking.

        `last` may then go on any meld, and unless `may_stop` it must. Some of these melds fail all
        the same, because the two plays get in each other's way.
        """
        changed, so_far = self._changes(board)
        choices = (self._choices_for(last, changed) if last else ()) + (_NO_EFFECT,) * may_stop
        if (key := (so_far, cards, last, choices)) not in self._hopeful:
            alone = self._effects_of(cards)
            together = self._effects_of(cards, (last,)) if last else {}
            first = {e for e in set(alone.values()) if self._finishes((*so_far, e), choices)}
            both = {e for e in set(together.values()) if not self._books_lacking((*so_far, e))}
            self._hopeful[key] = {
                at for at, effect in alone.items() if effect in first or together.get(at) in both
            }
        return self._hopeful[key].union([meld.id for meld in changed])

    def _finishes(self, so_far: Effects, choices: Effects) -> bool:
        """Whether one of these effects leaves no book lacking. Each makes one book at most."""
        if not choices or self._books_lacking(so_far) > 1:
            return False
        if self._books_lacking((*so_far, *[(None, book) for _, book in choices])):
            return False
        return any(not self._books_lacking((*so_far, effect)) for effect in choices)

    def _choices_for(self, card: str, changed: list[Meld]) -> Effects:
        """Lists the different effects that a card can have, once these melds have changed."""
        earlier = self._effects_of((card,))
        if card not in self._choices:
            self._choices[card] = Counter(earlier.values())
        gone = [earlier.get(meld.id) for meld in changed]
        kept = [each for each, count in self._choices[card].items() if count > gone.count(each)]
        return tuple(dict.fromkeys([*kept, *self._try(changed, [(card,)]).values()]))

    def _effects_of(self, *plays: Cards) -> dict[int, Effect]:
        if plays not in self._effects:
            self._effects[plays] = self._try(self._reachable, plays)
        return self._effects[plays]

    def _try(self, melds: Iterable[Meld], plays: Iterable[Cards]) -> dict[int, Effect]:
        """Gives, by id, the effect on each meld that takes these plays one after another."""
        effects = {}
        for meld in melds:
            grown = meld
            try:
                for cards in plays:
                    grown = add_to_meld(self._rules, grown, cards)
            except IllegalMove:
                continue
            effects[meld.id] = self._effect(meld, grown)
        return effects

    def _effect(self, was: Meld | None, meld: Meld) -> Effect:
        lost, gained = was and self._book(was), self._book(meld)
        return _NO_EFFECT if lost == gained else (lost, gained)

    def _book(self, meld: Meld) -> Book | None:
        """Going out closes every meld that is long enough."""
        return book_of(meld) if len(meld.cards) >= self._rules.book_size else None

    def _changes(self, board: Board) -> tuple[list[Meld], Effects]:
        """Returns the melds that have grown or been started, and the effect of each."""
        earlier = self._board
        grown = compress(range(len(earlier)), map(is_not, earlier, board))
        places = [*grown, *range(len(earlier), len(board))]
        return [board[at] for at in places], tuple(
            self._effect(earlier[at] if at < len(earlier) else None, board[at]) for at in places
        )

    def _books_lacking(self, effects: Effects) -> int:
        if (count := self._lacking.get(effects)) is None:
            count = shortfall(self._rules, self._books_after(effects)).books
            self._lacking[effects] = count
        return count

    def _books_after(self, effects: Effects) -> dict[Book, int]:
        books = dict(self._books)
        for lost, gained in effects:
            if gained:
                books[gained] = books.get(gained, 0) + 1
            if lost and (count := books.pop(lost, 1) - 1):
                books[lost] = count
        return books
