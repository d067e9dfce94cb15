"""The teams as the pad shows them and the records keep them, given who played each round."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from slaptable_engine.game import Standing
from slaptable_engine.hand_and_foot.options import HandAndFootSettings
from slaptable_engine.hand_and_foot.pad.roster import Circle, Roster
from slaptable_engine.hand_and_foot.pad.wire import PadTeam
from slaptable_engine.hand_and_foot.scoring.sheet import Sheet
from slaptable_engine.hand_and_foot.scoring.wire import SheetView
from slaptable_engine.hand_and_foot.settings import team_names


@dataclass(frozen=True)
class TeamViews:
    sheet: Sheet
    roster: Roster
    settings: HandAndFootSettings

    @property
    def winning_seats(self) -> frozenset[int]:
        return frozenset(seat for team in self.sheet.winners for seat in self._here.seats_of(team))

    def names_in(self, number: int) -> tuple[str, ...]:
        return self._named(map(self.roster.circle(number).seats_of, self._teams))

    def standing(self) -> Standing:
        """Everybody who played a counted round for a team shares its result."""
        standing, played = self.sheet.standing(), list(map(self._who_played, self._teams))
        sides = (
            replace(side, name=name, seats=seats)
            for side, name, seats in zip(standing.sides, self._named(played), played, strict=True)
        )
        return replace(standing, sides=tuple(sides))

    def teams_json(self) -> list[PadTeam]:
        sheet, here = self.sheet, self._here.seats_of
        playing = self.roster.circle(sheet.next_round).seats_of
        seats = [(not sheet.over and here(team)) or self._who_played(team) for team in self._teams]
        return [
            {
                "name": name,
                "seats": list(seats[team - 1]),
                "minimum": None if sheet.over else sheet.minimums()[team - 1],
                "sits_out": not (sheet.over or playing(team)),
            }
            for team, name in enumerate(self._named(seats), 1)
        ]

    def sheet_json(self) -> SheetView:
        view = self.sheet.to_json()
        circles = [self.roster.circle(number) for number in range(1, self.sheet.next_round)]
        if any(circle.chairs != self.roster.first_chairs for circle in circles):
            view["starters"] = [circle.starter for circle in circles]
            view["players"] = [[list(c.seats_of(team)) for team in self._teams] for c in circles]
        return view

    @property
    def _teams(self) -> range:
        return range(1, self.sheet.setup.teams + 1)

    @property
    def _here(self) -> Circle:
        return self.roster.present(self.sheet.next_round)

    def _who_played(self, team: int) -> tuple[int, ...]:
        """Until a round counts, these are the team's present players."""
        if rounds := self.sheet.counted:
            return self.roster.who_played(team, rounds)
        return self._here.seats_of(team)

    def _named(self, seats: Iterable[tuple[int, ...]]) -> tuple[str, ...]:
        """Names the teams after these seats, or an empty team after those who began in it."""
        began = map(self.sheet.setup.seats_of, self._teams)
        seats = (now or then for now, then in zip(seats, began, strict=True))
        return team_names(self.settings, self.roster.names, seats)
