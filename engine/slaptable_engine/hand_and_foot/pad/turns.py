"""A round in play, as far as the paddles tell of it. None of this is needed to keep score."""

from dataclasses import dataclass, replace

from slaptable_engine.errors import IllegalMove
from slaptable_engine.game import TABLE, Act, Controls
from slaptable_engine.hand_and_foot.pad.roster import Circle
from slaptable_engine.hand_and_foot.pad.wire import GoingOut, PadAction, TurnsView


@dataclass(frozen=True)
class Turns:
    """People forget to slap, so whoever ends a turn is believed: play goes on from their left."""

    setup: Circle
    grabs: frozenset[int] = frozenset()  # seats that grabbed exactly
    turn: int | None = None  # None during the deal
    going_out: GoingOut | None = None

    @property
    def asks_partner(self) -> bool:
        return self.setup.rules.ask_partner and self.setup.teams < self.setup.players

    def grabbed(self, seat: int, exact: bool) -> "Turns":
        if not self.setup.rules.exact_grab_bonus:
            raise IllegalMove("These rules have no bonus for an exact grab.")
        return replace(self, grabs=self.grabs | {seat} if exact else self.grabs - {seat})

    def begun(self) -> "Turns":
        if self.turn is not None:
            raise IllegalMove("Play has already begun.")
        return replace(self, turn=self.setup.starter)

    def ended(self, seat: int) -> "Turns":
        return replace(self, turn=self.setup.left_of(seat), going_out=None)

    def asked(self, seat: int) -> "Turns":
        if not self.asks_partner:
            raise IllegalMove("Nobody has to ask before going out in this game.")
        if not self.setup.partners(seat):
            raise IllegalMove("A player with no partner need not ask before going out.")
        if self.going_out and seat == self.turn:
            raise IllegalMove("You may ask only once in a turn, and the answer binds.")
        return replace(self, turn=seat, going_out="asked")

    def answered(self, actor: int, yes: bool) -> "Turns":
        if self.going_out != "asked" or self.turn is None:
            raise IllegalMove("Nobody is asking to go out.")
        if actor != TABLE and actor not in self.setup.partners(self.turn):
            raise IllegalMove("Only a partner may answer.")
        return replace(self, going_out="yes" if yes else "not-yet")

    def controls(self) -> Controls[PadAction]:
        seats, first = self.setup.seats, self.setup.starter
        if self.turn is None:
            claims: dict[int, Act[PadAction]]
            if self.setup.rules.exact_grab_bonus:
                claims = {s: Act(s, {"type": "grab", "exact": s not in self.grabs}) for s in seats}
            else:
                claims = self._turn_endings(first)
            begin: Act[PadAction] = Act(TABLE, {"type": "begin"})
            return Controls(paddles=claims, next_tap=begin, lamps=self.grabs or frozenset({first}))
        if self.going_out == "asked":
            partners = self.setup.partners(self.turn)
            return Controls(
                paddles={seat: Act(seat, {"type": "answer", "yes": True}) for seat in partners},
                next_tap=Act(TABLE, {"type": "answer", "yes": False}),
                lamps=frozenset(partners),
            )
        tap: PadAction = {"type": "end_turn", "seat": self.turn}
        if self.asks_partner and self.setup.partners(self.turn) and not self.going_out:
            tap = {"type": "ask", "seat": self.turn}
        return Controls(
            paddles=self._turn_endings(self.turn),
            next_tap=Act(TABLE, tap),
            lamps=frozenset({self.turn}),
        )

    def to_json(self) -> TurnsView:
        return {"grabs": sorted(self.grabs), "turn": self.turn, "going_out": self.going_out}

    def _turn_endings(self, turn: int) -> dict[int, Act[PadAction]]:
        """Lets every seat end a turn but the one that has just played, which may slap twice."""
        seats = (seat for seat in self.setup.seats if self.setup.left_of(seat) != turn)
        return {seat: Act(seat, {"type": "end_turn"}) for seat in seats}
