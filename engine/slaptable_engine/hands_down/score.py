"""Points, the Joker and the tie-break."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from slaptable_engine.game import Side, Standing
from slaptable_engine.hands_down.position import Position
from slaptable_engine.hands_down.rules import JOKER
from slaptable_engine.hands_down.wire import Ending, Player

JOKER_POINTS = 2


@dataclass(frozen=True)
class Score:
    position: Position
    pair_faces: Mapping[int, int]  # by seat, where known: the face values of its pairs, summed
    declared: tuple[int, ...] = ()  # winners of a tie-break that the players added up themselves

    @cached_property
    def joker(self) -> int | None:
        """Who holds the Joker at the end. Nobody does if it is the last card of the pile."""
        if self.position.early_end:
            return self.position.early_end.joker
        over = self.position.phase == "over"
        return next(iter(self.position.holders), None) if over else None

    def points(self, seat: int) -> int:
        return self.position.pairs[seat - 1] + JOKER_POINTS * (seat == self.joker)

    def faces(self, seat: int) -> int | None:
        known = self.pair_faces.get(seat)
        return None if known is None else known + JOKER * (seat == self.joker)

    @property
    def leaders(self) -> tuple[int, ...]:
        """Who has the most points at the end."""
        if self.position.phase != "over":
            return ()
        return _highest({seat: self.points(seat) for seat in self.position.seats})

    @property
    def winners(self) -> tuple[int, ...]:
        """Empty until the game has ended and any tie has been broken."""
        leaders = self.leaders
        if len(leaders) < 2 or self.declared:
            return self.declared or leaders
        totals = {seat: total for seat in leaders if (total := self.faces(seat)) is not None}
        return _highest(totals) if len(totals) == len(leaders) else ()

    def standing(self, names: Sequence[str]) -> Standing:
        winners = self.winners
        sides = tuple(
            Side(name, (seat,), self.points(seat), seat in winners)
            for seat, name in enumerate(names, 1)
        )
        progress = f"{sum(self.position.pairs)} of {self.position.rules.pairs} pairs"
        if self.position.early_end:
            progress = f"Ended at {progress}"
        return Standing(bool(winners), sides, progress)

    @property
    def tied(self) -> tuple[int, ...]:
        leaders = self.leaders
        return leaders if len(leaders) > 1 else ()

    def players(self) -> list[Player]:
        tied = self.tied
        return [
            {
                "seat": seat,
                "cards": self.position.hands[seat - 1],
                "pairs": self.position.pairs[seat - 1],
                "points": self.points(seat),
                "faces": self.faces(seat) if seat in tied else None,
            }
            for seat in self.position.seats
        ]

    def ending(self) -> Ending:
        return {"joker": self.joker, "tied": list(self.tied), "winners": list(self.winners)}


def _highest(values: Mapping[int, int]) -> tuple[int, ...]:
    best = max(values.values())
    return tuple(seat for seat, value in values.items() if value == best)
