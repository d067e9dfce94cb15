"""The rules of Hands Down, as far as everyone at the table can see them: counts, never faces.

A turn waits for the first of these that applies:

    over   only the Joker is left, or the players have ended a game with cards missing
    take   somebody has a claim to an unseen card
    draw   the player on turn has yet to draw from the pile
    play   a slap, a fake or a pass

Every way for a card to change hands is a claim, so the real-cards tracker and the dealt game
differ only in who settles one, and in how they know whether a slap had a pair behind it.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from slaptable_engine.errors import IllegalMove
from slaptable_engine.hands_down.rules import HAND, Rules
from slaptable_engine.hands_down.wire import (
    ClaimView,
    ContestView,
    EventType,
    EventView,
    Outcome,
    PositionView,
    Reason,
    Result,
)
from slaptable_engine.referee.verdict import Lineup, Verdict


@dataclass(frozen=True)
class Claim:
    """`seat` takes one unseen card from whichever it likes `among` these seats."""

    seat: int
    among: tuple[int, ...]
    reason: Reason

    def to_json(self) -> ClaimView:
        return {"seat": self.seat, "among": list(self.among), "reason": self.reason}


@dataclass(frozen=True)
class Event:
    type: EventType
    seat: int
    source: int | None = None  # In a take, this is the seat that loses the card.
    reason: Reason | None = None

    def to_json(self) -> EventView:
        event: EventView = {"type": self.type, "seat": self.seat}
        if self.source and self.reason:
            event |= {"from": self.source, "reason": self.reason}
        return event


class Contest(NamedTuple):
    number: int  # Verdicts are counted from 1, including those that were undone.
    verdict: Verdict
    outcome: Outcome
    fresh: bool = True  # True until play moves on.

    @property
    def losers(self) -> tuple[int, ...]:
        if self.outcome == "no-pair" and self.verdict.current:
            return (self.verdict.current,)
        return self.verdict.last or self.verdict.caught

    def to_json(self) -> ContestView:
        return {
            "number": self.number,
            "verdict": self.verdict.to_json(),
            "outcome": self.outcome,
            "fresh": self.fresh,
        }


@dataclass(frozen=True)
class EarlyEnd:
    joker: int | None  # The seat that holds the Joker, as the players say.


class Position(NamedTuple):
    rules: Rules
    hands: tuple[int, ...]  # How many cards each seat holds.
    pairs: tuple[int, ...]
    pile: int
    turn: int
    must_draw: bool = False
    claims: tuple[Claim, ...] = ()
    turn_ends: bool = False  # True if the turn ends once the claims are settled.
    contest: Contest | None = None  # Only the latest contest is kept.
    events: tuple[Event, ...] = ()  # These are the events of the latest action.
    early_end: EarlyEnd | None = None

    @classmethod
    def dealt(cls, rules: Rules, players: int, dealer: int) -> "Position":
        pile, first = rules.cards - HAND * players, dealer % players + 1
        return cls(rules, (HAND,) * players, (0,) * players, pile, first, must_draw=True)

    @property
    def seats(self) -> range:
        return range(1, len(self.hands) + 1)

    @property
    def phase(self) -> Literal["over", "take", "draw", "play"]:
        if self.early_end or sum(self.pairs) == self.rules.pairs:
            return "over"
        if self.claims:
            return "take"
        return "draw" if self.must_draw else "play"

    @property
    def missing(self) -> int:
        """How many cards of a real deck are known to be lost."""
        return self.rules.cards - self.pile - sum(self.hands) - 2 * sum(self.pairs)

    @property
    def holders(self) -> tuple[int, ...]:
        return tuple(seat for seat, cards in enumerate(self.hands, 1) if cards)

    @property
    def rivals(self) -> tuple[int, ...]:
        """The seats, besides the one on turn, that hold cards."""
        return tuple(seat for seat in self.holders if seat != self.turn)

    @property
    def lineup(self) -> Lineup | None:
        if self.phase != "play" or not self.hands[self.turn - 1]:
            return None
        return Lineup(frozenset(self.holders), self.turn)

    @property
    def lamps(self) -> frozenset[int]:
        if self.claims and self.claims[0].reason == "draw":
            return frozenset({self.turn})
        givers = frozenset(seat for claim in self.claims for seat in claim.among)
        return givers or frozenset({self.turn})

    def left_of(self, seat: int) -> int:
        return seat % len(self.hands) + 1

    def before_action(self) -> "Position":
        return self._replace(events=())

    def moved_on(self) -> "Position":
        """Marks the latest contest as past, so that pages stop announcing it."""
        return self._replace(contest=self.contest and self.contest._replace(fresh=False))

    def starting_turn(self, seat: int) -> "Position":
        position = self._replace(turn=seat, must_draw=self.pile > 0, claims=(), turn_ends=False)
        if position.must_draw or not position.rivals:
            return position
        return position._replace(claims=(Claim(seat, position.rivals, "draw"),))

    def ended_early(self, joker: int | None) -> "Position":
        return self.moved_on()._replace(claims=(), turn_ends=False, early_end=EarlyEnd(joker))

    def after_pass(self) -> "Position":
        return self.moved_on()._next_turn()

    def _next_turn(self) -> "Position":
        passed = self._replace(events=(*self.events, Event("pass", self.turn)))
        return passed.starting_turn(self.left_of(self.turn))

    def with_claims(self, claims: tuple[Claim, ...]) -> "Position":
        position = self._replace(claims=claims)
        return position._next_turn() if self.turn_ends and not claims else position

    def after_draw(self) -> "Position":
        return self._replace(
            hands=_plus(self.hands, self.turn, 1),
            pile=self.pile - 1,
            must_draw=False,
            events=(*self.events, Event("draw", self.turn)),
        )

    def after_take(self, giver: int) -> "Position":
        claim = self.claims[0]
        taken = self._replace(
            hands=_plus(_plus(self.hands, giver, -1), claim.seat, 1),
            events=(*self.events, Event("take", claim.seat, giver, claim.reason)),
        )
        return taken.with_claims(self.claims[1:])

    def after_verdict(self, number: int, verdict: Verdict, has_pair: bool) -> "Position":
        if not self.lineup or verdict.current != self.turn or verdict.kind == "burst":
            raise IllegalMove("That contest does not belong to this turn.")
        if not {*verdict.last, *verdict.caught} <= {*self.rivals}:
            raise IllegalMove("Only another player who holds cards can lose a contest.")

        if verdict.kind == "fake":
            claims = tuple(Claim(self.turn, (seat,), "fake") for seat in verdict.caught)
            contest, turn_ends = Contest(number, verdict, "fake"), self.rules.fake_ends_turn
            return self._replace(contest=contest, turn_ends=turn_ends).with_claims(claims)
        if not has_pair:
            forfeit = Claim(self.left_of(self.turn), (self.turn,), "no-pair")
            claims = (forfeit,) if self.rules.no_pair_costs_card else ()
            return self._replace(claims=claims, contest=Contest(number, verdict, "no-pair"))
        laid = self._replace(
            hands=_plus(self.hands, self.turn, -2),
            pairs=_plus(self.pairs, self.turn, 1),
            contest=Contest(number, verdict, "pair"),
            events=(*self.events, Event("pair", self.turn)),
        )
        if laid.phase == "over" or not verdict.last:
            return laid
        return laid._replace(claims=(Claim(self.turn, verdict.last, "slap"),))

    def to_json(self) -> PositionView:
        return {
            "phase": self.phase,
            "turn": self.turn,
            "pile": self.pile,
            "claims": [claim.to_json() for claim in self.claims],
            "contest": self.contest.to_json() if self.contest else None,
            "events": [event.to_json() for event in self.events],
            "rules": self.rules.to_json(),
        }

    def result(self, judged: bool = False) -> Result:
        """What is stored beside the action that led here, which may have `judged` a contest."""
        result: Result = {"events": [event.to_json() for event in self.events]}
        if judged and self.contest:
            result |= {"contest": self.contest.number, "outcome": self.contest.outcome}
        return result


def _plus(counts: tuple[int, ...], seat: int, change: int) -> tuple[int, ...]:
    return (*counts[: seat - 1], counts[seat - 1] + change, *counts[seat:])
