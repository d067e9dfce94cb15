"""Who sits where, with whom, and how a round is dealt to them. Seats and teams count from 1."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from slaptable_engine.errors import BadInput
from slaptable_engine.hand_and_foot.rules.contradictions import shortages
from slaptable_engine.hand_and_foot.rules.model import Direction, Rules
from slaptable_engine.words import listed


def team_counts(players: int) -> list[int]:
    """Lists the possible numbers of equal teams. As many teams as players means each is alone."""
    return [teams for teams in range(2, players + 1) if players % teams == 0]


@dataclass(frozen=True)
class TableSetup:
    """Teams take seats in rotation, so partners sit apart, as far as their numbers allow."""

    rules: Rules
    players: int
    teams: int
    first: int = 1  # the seat that starts round 1

    @classmethod
    def of(
        cls, rules: Rules, players: int, teams: object = None, uneven: bool = False
    ) -> "TableSetup":
        """Checks a table against the rules. `teams` defaults to the family's usual number."""
        if not rules.fewest_players <= players <= rules.most_players:
            raise BadInput(
                f"These rules are for {rules.fewest_players} to {rules.most_players} players,"
                f" not {players}."
            )
        for reason in shortages(rules, players):
            raise BadInput(reason)
        possible = range(2, players + 1) if uneven else team_counts(players)
        if teams is None:
            usual, left_over = divmod(players, rules.team_size)
            teams = usual if usual in possible and not left_over else players
        if type(teams) is not int or teams not in possible:
            counts, alone = listed(map(str, possible), "or"), f"({players} is everyone alone)"
            if uneven:
                raise BadInput(f"{players} players make {counts} teams {alone}.")
            raise BadInput(
                f"{players} players make {counts} equal teams {alone}."
                " Teams may differ in size only with real cards."
            )
        return cls(rules, players, teams)

    def in_round(self, number: int) -> Self:
        """The same table, under the rules of one round."""
        rules = self.rules.in_round(number)
        return self if rules is self.rules else replace(self, rules=rules)

    @property
    def seats(self) -> Sequence[int]:
        return range(1, self.players + 1)

    @property
    def decks(self) -> int:
        return self.rules.decks_for(self.players)

    def team_of(self, seat: int) -> int:
        return (seat - 1) % self.teams + 1

    def seats_of(self, team: int) -> tuple[int, ...]:
        return tuple(range(team, self.players + 1, self.teams))

    def partners(self, seat: int) -> tuple[int, ...]:
        """The other seats of this seat's team, clockwise from it."""
        team = self.seats_of(self.team_of(seat))
        own = team.index(seat)
        return team[own + 1 :] + team[:own]

    def left_of(self, seat: int, steps: int = 1) -> int:
        return (seat - 1 + steps) % self.players + 1

    def first_seat(self, round_number: int) -> int:
        return self.left_of(self.first, round_number - 1)

    def direction(self, round_number: int) -> Direction:
        """Where piles are passed in this round."""
        rules = self.rules.in_round(round_number)
        if rules.passing == "none":
            return "keep"
        return rules.directions[(round_number - 1) % len(rules.directions)]

    def receivers(self, seat: int, round_number: int) -> tuple[int, int]:
        """Returns the seats that get the hand and the foot that `seat` counts out."""
        direction, ring = self.direction(round_number), self.seats
        steps = {"left": 1, "right": -1, "across": len(ring) // 2, "keep": 0}[direction]
        if direction == "across" and self.teams < self.players:  # Across means to a partner.
            ring, steps = self.seats_of(self.team_of(seat)), 1
        passing = self.rules.in_round(round_number).passing
        first = {"both": steps, "each-way": -steps}.get(passing, 0)
        own = ring.index(seat)
        return ring[(own + first) % len(ring)], ring[(own + steps) % len(ring)]
