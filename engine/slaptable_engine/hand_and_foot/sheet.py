"""The score sheet: from the rounds so far, the totals, the next minimums and the winner."""

from dataclasses import dataclass, replace
from functools import cached_property

from slaptable_engine.game import Json, Side, Standing
from slaptable_engine.hand_and_foot.rules import MOST_ROUNDS
from slaptable_engine.hand_and_foot.scoring import Score
from slaptable_engine.hand_and_foot.seating import Seating
from slaptable_engine.words import counted


@dataclass(frozen=True)
class Sheet:
    """Nothing but the rounds is kept, so all else follows a correction. Teams count from 1."""

    seating: Seating
    team_names: tuple[str, ...]
    rounds: tuple[tuple[Score, ...], ...] = ()  # each a Score for every team

    def with_round(self, scores: tuple[Score, ...], number: int | None = None) -> "Sheet":
        """The sheet with one more round, or with round `number` corrected."""
        at = len(self.rounds) if number is None else number - 1
        return replace(self, rounds=(*self.rounds[:at], scores, *self.rounds[at + 1 :]))

    @cached_property
    def running_totals(self) -> tuple[tuple[int, ...], ...]:
        """Every team's total before the first round, and then after each."""
        rows = [(0,) * self.seating.teams]
        for scores in self.rounds:
            rows.append(tuple(a + b.total for a, b in zip(rows[-1], scores, strict=True)))
        return tuple(rows)

    @property
    def totals(self) -> tuple[int, ...]:
        return self.running_totals[-1]

    @property
    def next_round(self) -> int:
        return len(self.rounds) + 1

    def minimums(self, number: int | None = None) -> tuple[int, ...]:
        """What each team needs to open in the next round, or needed in round `number`."""
        number = number or self.next_round
        before = self.running_totals[number - 1]
        return tuple(self.seating.rules.minimum(number, total) for total in before)

    @property
    def leaders(self) -> tuple[int, ...]:
        best = max(self.totals)
        return tuple(team for team, total in enumerate(self.totals, 1) if total == best)

    @cached_property
    def _finish_reached(self) -> bool:
        rules = self.seating.rules
        if rules.target and any(max(row) >= rules.target for row in self.running_totals):
            return True
        return len(self.rounds) >= (rules.rounds or MOST_ROUNDS)

    @property
    def tie_break(self) -> bool:
        """The game would be over, but the leaders are level and play another round."""
        plays_on = self.seating.rules.tie == "another-round" and len(self.rounds) < MOST_ROUNDS
        return self._finish_reached and plays_on and len(self.leaders) > 1

    @property
    def over(self) -> bool:
        return self._finish_reached and not self.tie_break

    @property
    def winners(self) -> tuple[int, ...]:
        return self.leaders if self.over else ()

    @property
    def winning_seats(self) -> frozenset[int]:
        return frozenset(seat for team in self.winners for seat in self.seating.seats_of(team))

    @property
    def progress(self) -> str:
        rules, played = self.seating.rules, len(self.rounds)
        if self.over:
            return f"Finished after {counted(played, 'round')}"
        if self._finish_reached:
            return f"Round {self.next_round}, to break the tie"
        if rules.rounds:
            return f"Round {self.next_round} of {rules.rounds}"
        return f"Round {self.next_round}, playing to {rules.target:,}"

    def standing(self) -> Standing:
        sides = (
            Side(
                name,
                self.seating.seats_of(team),
                self.totals[team - 1],
                won=team in self.winners,
                best_round=max((scores[team - 1].total for scores in self.rounds), default=None),
            )
            for team, name in enumerate(self.team_names, 1)
        )
        return Standing(self.over, tuple(sides), self.progress)

    def to_json(self) -> Json:
        return {
            "rounds": [[score.to_json() for score in scores] for scores in self.rounds],
            "running_totals": [list(row) for row in self.running_totals[1:]],
            "totals": list(self.totals),
            "over": self.over,
            "winners": list(self.winners),
            "progress": self.progress,
        }
