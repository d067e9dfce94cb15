"""Who plays each round with real cards, as people leave and others take their chairs.

A game keeps the chairs that it began with, and each chair belongs to a team. A seat is a person's
number, which nobody else ever has, so a replacement is a new seat in an old chair.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from slaptable_engine.errors import IllegalMove
from slaptable_engine.hand_and_foot.rules.table_setup import TableSetup

Chairs = tuple[int | None, ...]  # The seat in each chair, clockwise, or None if it is empty.


@dataclass(frozen=True)
class Circle(TableSetup):
    """The table in one round. `players` counts the chairs, so the decks stay as they began."""

    chairs: Chairs = ()

    @property
    def seats(self) -> Sequence[int]:
        return tuple(filter(None, self.chairs))

    @property
    def starter(self) -> int:
        """The seat in the chair `first`, or else the next one to its left."""
        return next(filter(None, (self.chairs * 2)[self.first - 1 :]))

    @property
    def teams_playing(self) -> int:
        return len(set(map(self.team_of, self.seats)))

    def team_of(self, seat: int) -> int:
        return self.chairs.index(seat) % self.teams + 1

    def seats_of(self, team: int) -> tuple[int, ...]:
        return tuple(filter(None, self.chairs[team - 1 :: self.teams]))

    def left_of(self, seat: int, steps: int = 1) -> int:
        seats = self.seats
        return seats[(seats.index(seat) + steps) % len(seats)]


class Roster:
    def __init__(self, setup: TableSetup, names: Sequence[str]) -> None:
        self.names = list(names)
        self.first_chairs: Chairs = tuple(setup.seats)
        self.chairs = self.first_chairs
        self._setup = setup
        self._scored: list[Circle] = []  # Each round's circle, as it was at its first score.
        self._last_chair = {seat: seat - 1 for seat in setup.seats}  # Chairs are indexes here.
        self._empty: list[int] = []  # The chair that was left most recently comes first.

    def circle(self, number: int) -> Circle:
        """Who played a round. For a round with no score yet, that is whoever is here now."""
        return self._scored[number - 1] if number <= len(self._scored) else self.present(number)

    def present(self, number: int) -> Circle:
        """Those who are here now, about to play that round."""
        setup, first = self._setup, self._setup.first
        if number > 1:
            before = self._scored[number - 2]
            first = (before.chairs.index(before.starter) + 1) % setup.players + 1
        return Circle(setup.rules, setup.players, setup.teams, first, self.chairs)

    def note_score(self, number: int) -> None:
        """An undo does not forget who played, since a score is usually undone to be mended."""
        if number > len(self._scored):
            self._scored.append(self.present(number))

    def team_of(self, seat: int) -> int | None:
        chair = self._last_chair.get(seat)
        return None if chair is None else self._team_at(chair)

    def who_played(self, team: int, rounds: int) -> tuple[int, ...]:
        """Everybody who played for a team in the first so many rounds."""
        seats = {seat for circle in self._scored[:rounds] for seat in circle.seats_of(team)}
        return tuple(sorted(seats))

    def leave(self, seat: int, next_round: int) -> None:
        self._empty.insert(0, self._last_chair[seat])
        self._put(None, self._last_chair[seat], next_round)

    def arrive(self, seat: int, name: str, next_round: int) -> None:
        """Fills the chair that was left last. Whoever returns has their own, if that is empty."""
        if not self._empty:
            raise IllegalMove("Somebody can join this game only in place of a player who leaves.")
        own, team = self._last_chair.get(seat), self.team_of(seat)
        has_played = team and seat in self.who_played(team, next_round - 1)
        suitable = [each for each in self._empty if not has_played or self._team_at(each) == team]
        if not suitable:
            raise IllegalMove(f"{name} can return only to their own team, which is full.")
        chair = own if own is not None and own in suitable else suitable[0]
        if own is None:
            self.names.append(name)
        self._empty.remove(chair)
        self._last_chair[seat] = chair
        self._put(seat, chair, next_round)

    def _put(self, seat: int | None, chair: int, next_round: int) -> None:
        self.chairs = (*self.chairs[:chair], seat, *self.chairs[chair + 1 :])
        del self._scored[next_round - 1 :]

    def _team_at(self, chair: int) -> int:
        return chair % self._setup.teams + 1
