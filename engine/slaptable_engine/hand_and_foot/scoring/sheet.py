"""The score sheet: from the rounds so far, the totals, the next minimums and the winner."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from slaptable_engine.errors import IllegalMove
from slaptable_engine.game import Side, Standing
from slaptable_engine.hand_and_foot.rules.model import MOST_ROUNDS
from slaptable_engine.hand_and_foot.rules.table_setup import TableSetup
from slaptable_engine.hand_and_foot.scoring.score import RoundScore
from slaptable_engine.hand_and_foot.scoring.wire import SheetView
from slaptable_engine.words import counted


class _Position(NamedTuple):
    """How the game stood after a round."""

    totals: tuple[int, ...]
    counted: int = 0  # This many rounds count.
    finishers: frozenset[int] = frozenset()  # teams that have reached the target or the last round
    winners: tuple[int, ...] = ()
    over: bool = False


@dataclass(frozen=True)
class Sheet:
    """Works everything out from the rounds, so a correction reaches it all. Teams count from 1.

    If a correction shows that the game was won earlier, the later rounds stay but do not count.
    """

    setup: TableSetup
    team_names: tuple[str, ...]
    rounds: tuple[tuple[RoundScore, ...], ...] = ()  # each a score for every team
    stops_after: int | None = None  # The players chose to end the game after this many rounds.
    extra_round: int = 0  # The players chose to play this round, so no earlier one ends the game.
    absent: frozenset[int] = frozenset()  # These teams have played no round, and cannot win.
    # The `_positions` worked out so far, handed on so that earlier rounds are not added up again.
    _known: list[_Position] = field(default_factory=list, compare=False, repr=False)

    def with_round(self, scores: tuple[RoundScore, ...], number: int | None = None) -> "Sheet":
        """The sheet with one more round, or with round `number` corrected."""
        at = len(self.rounds) if number is None else number - 1
        rounds = (*self.rounds[:at], scores, *self.rounds[at + 1 :])
        return replace(self, rounds=rounds, _known=self._known[: at + 1])

    def before_round(self, number: int) -> "Sheet":
        return replace(self, rounds=self.rounds[: number - 1], _known=self._known[:number])

    def ended(self) -> "Sheet":
        """Ends the game on its finished rounds. The leaders win, if any round was finished."""
        if self.over:
            raise IllegalMove("The game is already over.")
        return replace(self, stops_after=len(self.rounds), _known=[])

    def played_on(self) -> "Sheet":
        """Opens a finished game for one more round. Every round on the sheet then counts."""
        if not self.over:
            raise IllegalMove("The game is not over yet.")
        if self.next_round > MOST_ROUNDS:
            raise IllegalMove(f"A game has {MOST_ROUNDS} rounds at most. Start a new one.")
        stops_after = None if self.stops_after is None else self.next_round
        return replace(self, stops_after=stops_after, extra_round=self.next_round, _known=[])

    def totals_before(self, number: int) -> tuple[int, ...]:
        return self._positions[number - 1].totals

    @property
    def totals(self) -> tuple[int, ...]:
        return self._now.totals

    @property
    def counted(self) -> int:
        return self._now.counted

    @property
    def next_round(self) -> int:
        return len(self.rounds) + 1

    def minimums(self, number: int | None = None) -> tuple[int, ...]:
        """What each team needs to open in the next round, or needed in round `number`."""
        number = number or self.next_round
        rules = self.setup.rules.in_round(number)
        return tuple(rules.minimum(number, total) for total in self.totals_before(number))

    @property
    def over(self) -> bool:
        return self._now.over

    @property
    def winners(self) -> tuple[int, ...]:
        """Lists the winning teams. There is none with no round, or if the sheet filled up."""
        return self._now.winners

    @property
    def winning_seats(self) -> frozenset[int]:
        return frozenset(seat for team in self.winners for seat in self.setup.seats_of(team))

    @property
    def progress(self) -> str:
        rules, now = self.setup.rules, self._now
        if self.over:
            early = now.counted == self.stops_after and not now.finishers
            return (
                f"{'Ended early,' if early else 'Finished'} after {counted(now.counted, 'round')}"
            )
        if self.next_round == self.extra_round and (now.finishers or self.stops_after):
            return f"Round {self.next_round}, one more to finish"
        if now.finishers:
            return f"Round {self.next_round}, to break the tie"
        if rules.rounds:
            return f"Round {self.next_round} of {rules.rounds}"
        return f"Round {self.next_round}, playing to {rules.target:,}"

    def standing(self) -> Standing:
        rounds = self.rounds[: self._now.counted]
        sides = (
            Side(
                name,
                self.setup.seats_of(team),
                self.totals[team - 1],
                won=team in self.winners,
                best_round=max((scores[team - 1].total for scores in rounds), default=None),
            )
            for team, name in enumerate(self.team_names, 1)
        )
        return Standing(self.over, tuple(sides), self.progress)

    def to_json(self) -> SheetView:
        numbers = range(1, self.next_round)
        return {
            "rounds": [[score.to_json() for score in scores] for scores in self.rounds],
            "counted": self._now.counted,
            "minimums": [list(self.minimums(number)) for number in numbers],
            "starters": [self.setup.first_seat(number) for number in numbers],
            "running_totals": [list(position.totals) for position in self._positions[1:]],
            "totals": list(self.totals),
            "over": self.over,
            "winners": list(self.winners),
            "progress": self.progress,
        }

    @property
    def _now(self) -> _Position:
        return self._positions[-1]

    @property
    def _positions(self) -> list[_Position]:
        """Lists how the game stood before the first round, and then after each round."""
        positions = self._known
        if not positions:
            positions.append(_Position((0,) * self.setup.teams, over=self.stops_after == 0))
        for scores in self.rounds[len(positions) - 1 :]:
            last = positions[-1]
            positions.append(last if last.over else self._after(last, scores))
        return positions

    def _after(self, before: _Position, scores: tuple[RoundScore, ...]) -> _Position:
        rules, played = self.setup.rules, before.counted + 1
        totals = tuple(a + b.total for a, b in zip(before.totals, scores, strict=True))
        last_round = rules.rounds is not None and played >= rules.rounds
        finishers = before.finishers.union(
            team
            for team, total in enumerate(totals, 1)
            if last_round or (rules.target and total >= rules.target)
        )
        if played < self.extra_round and played != self.stops_after:
            return _Position(totals, played, finishers)
        if finishers and played == self.extra_round:
            finishers = frozenset(range(1, len(totals) + 1))  # Any team can win an extra round.
        rivals = {team: total for team, total in enumerate(totals, 1) if team not in self.absent}
        best = max(rivals.values())
        leaders = tuple(team for team, total in rivals.items() if total == best)
        if played == self.stops_after:
            return _Position(totals, played, finishers, leaders, over=True)
        full = played >= MOST_ROUNDS
        plays_on = len(leaders) > 1 and rules.tie == "another-round" and not full
        winners = () if plays_on else tuple(team for team in leaders if team in finishers)
        return _Position(totals, played, finishers, winners, over=full or bool(winners))
