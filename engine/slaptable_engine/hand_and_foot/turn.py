"""A turn, as its player sees it.

Whether a move is legal depends on a Turn alone, and a Turn holds no card that is hidden from its
player. So no refusal, list of moves or hint can give one away.
"""

from typing import NamedTuple

from slaptable_engine.hand_and_foot.melds import Meld
from slaptable_engine.hand_and_foot.rules import Rules


class Turn(NamedTuple):
    rules: Rules
    seat: int
    phase: str  # "draw", then "play", and after some opening turns "merge"
    hand: tuple[str, ...]  # sorted; the foot becomes the hand when it is picked up
    board: tuple[Meld, ...]  # the whole team's
    minimum: int
    opened: bool
    joined: bool  # may play on a partner's melds
    in_foot: bool
    permission: str  # to go out: "free" (nobody to ask), "unasked", "asked", "yes" or "no"
    partners_in_foot: bool
    top: str | None  # of the discard pile
    pile_size: int

    @property
    def reachable(self) -> tuple[Meld, ...]:
        """The melds that this player may play on."""
        if self.joined:
            return self.board
        return tuple(meld for meld in self.board if meld.seat == self.seat)

    @property
    def cards_in_a_take(self) -> int:
        whole = self.rules.pile_taken == "all"
        return self.pile_size if whole else min(self.pile_size, self.rules.pile_cards)

    def may_start(self, rank: str) -> bool:
        """Whether the team may have another meld of this rank."""
        limit = self.rules.melds_per_rank
        for meld in self.board if limit != "any" else ():
            if meld.rank == rank and (limit == "one" or not meld.closed):
                return False
        return True

    def board_with(self, changed: Meld) -> tuple[Meld, ...]:
        return tuple([changed if meld.id == changed.id else meld for meld in self.board])
