"""What has been written on the pad, and the sheet that it makes."""

from dataclasses import replace
from typing import NamedTuple

from slaptable_engine.hand_and_foot.pad.entered_score import EnteredScore
from slaptable_engine.hand_and_foot.pad.wire import UndoneScore, WrittenScore
from slaptable_engine.hand_and_foot.scoring.score import Score
from slaptable_engine.hand_and_foot.scoring.sheet import Sheet


class Cell(NamedTuple):
    round: int
    team: int


class Written(NamedTuple):
    entry: EnteredScore
    overruled: bool = False

    def to_json(self) -> WrittenScore:
        entry, overruled = self
        return {"entry": entry.to_json(), "score": entry.score.to_json(), "overruled": overruled}


class Ledger:
    def __init__(self, blank: Sheet) -> None:
        self.sheet = blank  # the rounds that every team has entered
        self._rows: dict[int, list[Written | None]] = {}
        self._undone: dict[Cell, EnteredScore] = {}

    def at(self, cell: Cell) -> Written | None:
        return self.row(cell.round)[cell.team - 1]

    def row(self, number: int) -> list[Written | None]:
        """Returns what each team has entered for a round."""
        return self._rows.get(number) or [None] * self.sheet.setup.teams

    def undone(self) -> list[UndoneScore]:
        """Lists the scores that were undone, so that mending one figure needs no new count."""
        return [
            {"round": cell.round, "team": cell.team, "entry": entry.to_json()}
            for cell, entry in self._undone.items()
        ]

    def write(self, cell: Cell, written: Written | None, playing: int) -> None:
        """Writing None removes a score, which must be in the latest round.

        A round is finished once the `playing` teams are in. A team with no players scores nothing.
        """
        row = self._rows[cell.round] = self.row(cell.round)
        replaced, row[cell.team - 1] = row[cell.team - 1], written
        if written:
            self._undone.pop(cell, None)
        elif replaced:
            self._undone[cell] = replaced.entry
        if len(row) - row.count(None) == playing:
            scores = tuple(each.entry.score if each else Score() for each in row)
            self.sheet = replace(self.sheet.with_round(scores, cell.round), absent=self._absent())
        elif cell.round < self.sheet.next_round:
            self.sheet = self.sheet.before_round(cell.round)

    def _absent(self) -> frozenset[int]:
        teams, rows = range(1, self.sheet.setup.teams + 1), self._rows.values()
        return frozenset(team for team in teams if not any(row[team - 1] for row in rows))

    def total_with(self, cell: Cell, entry: EnteredScore) -> int:
        """Returns the total that the team would have with this entry."""
        if cell.round == self.sheet.next_round:
            return self.sheet.totals[cell.team - 1] + entry.score.total
        scores = list(self.sheet.rounds[cell.round - 1])
        scores[cell.team - 1] = entry.score
        return self.sheet.with_round(tuple(scores), cell.round).totals[cell.team - 1]
