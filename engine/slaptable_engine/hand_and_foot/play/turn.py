"""A turn, as its player sees it.

Whether a move is legal depends on a Turn alone, and a Turn holds no card that is hidden from its
player. So no refusal, list of moves or hint can give one away.
"""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple

from slaptable_engine.hand_and_foot.play.moves import Lay
from slaptable_engine.hand_and_foot.play.prospects import Prospects
from slaptable_engine.hand_and_foot.play.wire import Permission, TurnPhase
from slaptable_engine.hand_and_foot.rules.melds import Meld, taken_ranks
from slaptable_engine.hand_and_foot.rules.model import Rules


class Owed(NamedTuple):
    """The top card of a pile that was picked up. It must be played before the turn ends."""

    card: str
    helpers: tuple[str, ...]  # the other cards of the hand that may help to play it
    payment: tuple[Lay, ...]  # one legal way to play it


@dataclass(slots=True)
class Turn:
    """A rule never changes the turn that it is given. It returns a changed copy."""

    rules: Rules
    seat: int
    phase: TurnPhase  # "draw", then "play", and after some opening turns "merge"
    hand: tuple[str, ...]  # sorted; the foot becomes the hand when it is picked up
    board: tuple[Meld, ...]  # These are the whole team's melds, in order of id.
    minimum: int
    opened: bool
    joined: bool  # True if this player may play on a partner's melds
    in_foot: bool
    permission: Permission
    partners_in_foot: bool
    top: str | None  # This is the discard pile's top card.
    pile_size: int
    stock: int = 0
    wild_in_pile: bool = False  # This stays False under rules where no wild freezes the pile.
    spread: tuple[str, ...] = ()  # the cards under the top one, where they may help to play it
    barred: tuple[str, ...] = ()  # ranks that may not be discarded
    unearned: bool = False  # the next pile waits for a book, so the hand may not be emptied
    owed: Owed | None = None
    _prospects: Prospects | None = field(default=None, init=False, repr=False, compare=False)

    def copy(self) -> "Turn":
        return Turn(
            self.rules, self.seat, self.phase, self.hand, self.board, self.minimum, self.opened,
            self.joined, self.in_foot, self.permission, self.partners_in_foot, self.top,
            self.pile_size, self.stock, self.wild_in_pile, self.spread, self.barred, self.unearned,
            self.owed,
        )  # fmt: skip

    def but(self, **changes: object) -> "Turn":
        turn = self.copy()
        for name, value in changes.items():
            setattr(turn, name, value)
        return turn

    @property
    def reachable(self) -> tuple[Meld, ...]:
        """The melds that this player may play on."""
        if self.joined:
            return self.board
        return tuple([meld for meld in self.board if meld.seat == self.seat])

    @property
    def prospects(self) -> Prospects:
        """Works out the team's prospects once, for all the moves that are tried from this turn."""
        if self._prospects is None:
            self._prospects = Prospects(self.rules, self.board, self.reachable)
        return self._prospects

    def share_prospects(self, earlier: "Turn") -> None:
        """Uses the prospects of the turn before a move, so that the board is not counted again."""
        self._prospects = earlier.prospects

    @property
    def cards_in_a_take(self) -> int:
        whole = self.rules.pile_taken == "all"
        return self.pile_size if whole else min(self.pile_size, self.rules.pile_cards)

    @property
    def stock_in_a_take(self) -> int:
        return min(self.stock, self.rules.pile_stock_cards)

    @property
    def keeps_a_card(self) -> bool:
        """Whether the player must keep a card unless they go out, as no pile is ready for them."""
        return self.in_foot or self.unearned

    def may_start(self, rank: str) -> bool:
        """Whether the team may have another meld of this rank."""
        return rank not in taken_ranks(self.rules, self.board)

    def meld_with_id(self, meld_id: int | None) -> Meld | None:
        at = place_by_id(self.board, meld_id or 0)
        return self.board[at] if at < len(self.board) and self.board[at].id == meld_id else None

    def board_with(self, changed: Meld) -> tuple[Meld, ...]:
        board = list(self.board)
        board[place_by_id(board, changed.id)] = changed
        return tuple(board)


_id = attrgetter("id")


def place_by_id(board: Sequence[Meld], meld_id: int) -> int:
    """Finds where the meld with this id is, or would be. A board is in order of id."""
    return bisect_left(board, meld_id, key=_id)
