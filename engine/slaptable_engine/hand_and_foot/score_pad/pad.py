"""The score pad as a game: its actions, its answers and its view."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from slaptable_engine.chance import Chance
from slaptable_engine.errors import BadInput, IllegalMove
from slaptable_engine.fields import choice, flag, whole_number
from slaptable_engine.game import TABLE, Controls, Json, Move, Standing
from slaptable_engine.hand_and_foot.house_rules import rules_mapping
from slaptable_engine.hand_and_foot.rules import MOST_ROUNDS
from slaptable_engine.hand_and_foot.score_pad.counters import counters_for, counters_json
from slaptable_engine.hand_and_foot.score_pad.dealer import deal_json
from slaptable_engine.hand_and_foot.score_pad.doubts import Doubt, doubts
from slaptable_engine.hand_and_foot.score_pad.entry import Entry
from slaptable_engine.hand_and_foot.score_pad.turns import Turns
from slaptable_engine.hand_and_foot.scoring import missing_books
from slaptable_engine.hand_and_foot.settings import blank_sheet
from slaptable_engine.hand_and_foot.sheet import Sheet

_ACTIONS = ("score", "correct", "undo", "grab", "begin", "end_turn", "ask", "answer")


class _Cell(NamedTuple):
    round: int
    team: int


@dataclass(frozen=True)
class _State:
    """Every action makes a new state, and undo drops the last."""

    sheet: Sheet  # the rounds that every team has entered
    turns: Turns
    entries: Mapping[_Cell, Entry]
    overruled: frozenset[_Cell] = frozenset()
    actor: int = TABLE
    deed: str = ""  # what undo would take back


class ScorePad:
    def __init__(self, names: Sequence[str], settings: Json) -> None:
        sheet = blank_sheet(names, settings)
        self._names = tuple(names)
        self._seating = sheet.seating
        self._rules = sheet.seating.rules
        self._teams = range(1, sheet.seating.teams + 1)
        self._counters = counters_for(self._rules)
        self._states = [_State(sheet, Turns(sheet.seating), {})]

    def apply(self, actor: int, action: Json, chance: Chance) -> Json:
        kind = choice(action, "type", _ACTIONS)
        if actor != TABLE and actor not in self._seating.seats:
            raise IllegalMove("Only the players and the table keep the score.")
        if kind == "undo":
            self._undo(actor)
            return {}
        if kind in ("score", "correct"):
            return self._write(actor, action, correcting=kind == "correct")
        if self._phase() not in ("deal", "play"):
            raise IllegalMove("The round is over.")
        turns, deed = self._turn_action(actor, kind, action)
        self._states.append(replace(self._now, turns=turns, actor=actor, deed=deed))
        return {}

    def ask(self, actor: int, question: Json) -> Json:
        """The sum of a half-entered round, and what is impossible in it so far."""
        choice(question, "type", ["sum"])
        cell = self._cell(actor, question)
        entry = Entry.read(self._rules, self._counters, question.get("entry"))
        before = self._now.sheet.running_totals[cell.round - 1][cell.team - 1]
        return {
            "score": entry.score.to_json(),
            "before": before,
            "after": before + entry.score.total,
            "doubts": [doubt._asdict() for doubt in self._doubts(cell, entry)],
        }

    def view(self, seat: int | None) -> Json:
        sheet = self._now.sheet
        rounds = range(1, sheet.next_round + (not sheet.over))
        return {
            "phase": self._phase(),
            "rules": rules_mapping(self._rules),
            "decks": self._seating.decks,
            "books_needed": missing_books(self._rules, []),
            "asks_partner": self._now.turns.asks_partner,
            "counters": counters_json(self._counters),
            "teams": [self._team_json(team) for team in self._teams],
            "sheet": sheet.to_json(),
            "entries": [[self._entry_json(_Cell(n, team)) for team in self._teams] for n in rounds],
            "round": None if sheet.over else self._round_json(),
            "undo": self._now.deed if self._may_undo(seat or TABLE) else None,
        }

    def controls(self) -> Controls:
        playing = self._phase() in ("deal", "play")
        controls = self._now.turns.controls(self._first) if playing else Controls()
        if self._now.sheet.over:
            controls = Controls(lamps=self._now.sheet.winning_seats)
        undo = Move(TABLE, {"type": "undo"}) if self._may_undo(TABLE) else None
        return replace(controls, next_hold=undo)

    def standing(self) -> Standing:
        return self._now.sheet.standing()

    @property
    def _now(self) -> _State:
        return self._states[-1]

    @property
    def _first(self) -> int:
        return self._seating.first_seat(self._now.sheet.next_round)

    def _phase(self) -> str:
        now = self._now
        if now.sheet.over:
            return "over"
        if any(_Cell(now.sheet.next_round, team) in now.entries for team in self._teams):
            return "score"
        return "deal" if now.turns.turn is None else "play"

    def _may_undo(self, actor: int) -> bool:
        return len(self._states) > 1 and actor in (TABLE, self._now.actor)

    def _undo(self, actor: int) -> None:
        if not self._may_undo(TABLE):
            raise IllegalMove("There is nothing to undo.")
        if not self._may_undo(actor):
            raise IllegalMove("That was not your move. The table's screen can undo it.")
        self._states.pop()

    def _turn_action(self, actor: int, kind: str, action: Json) -> tuple[Turns, str]:
        turns = self._now.turns
        if kind == "begin":
            return turns.begun(self._first), "the start of play"
        if kind == "answer":
            return turns.answered(actor, flag(action, "yes")), "the answer"
        seat = whole_number(action, "seat", 1, self._seating.players, actor or None)
        if actor not in (TABLE, seat):
            raise IllegalMove("You can act only for your own seat.")
        name = self._names[seat - 1]
        if kind == "grab":
            return turns.grabbed(seat, flag(action, "exact", True)), f"{name}'s grab"
        if kind == "ask":
            return turns.asked(seat), f"{name}'s question"
        return turns.ended(seat), f"the end of {name}'s turn"

    def _cell(self, actor: int, fields: Json) -> _Cell:
        own = self._seating.team_of(actor) if actor in self._seating.seats else None
        team = whole_number(fields, "team", 1, len(self._teams), own)
        if own not in (None, team):
            raise IllegalMove("A phone enters only its own team's score.")
        number = whole_number(fields, "round", 1, MOST_ROUNDS)
        sheet = self._now.sheet
        if number >= sheet.next_round and sheet.over:
            raise IllegalMove("The game is over. Its rounds can still be corrected.")
        if number > sheet.next_round:
            raise IllegalMove(f"This is round {sheet.next_round}, not round {number}.")
        return _Cell(number, team)

    def _write(self, actor: int, action: Json, correcting: bool) -> Json:
        now, cell = self._now, self._cell(actor, action)
        entry = Entry.read(self._rules, self._counters, action.get("entry"))
        what = f"round {cell.round} for {now.sheet.team_names[cell.team - 1]}"
        if correcting and cell not in now.entries:
            raise BadInput(f"There is no score in {what} to correct.")
        if not correcting and cell in now.entries:
            raise IllegalMove(f"Somebody has already entered {what}. You can correct it.")
        overrule, questioned = flag(action, "overrule", False), self._doubts(cell, entry)
        if questioned and not overrule:
            raise IllegalMove(" ".join(doubt.text for doubt in questioned))
        entries = {**now.entries, cell: entry}
        overruled = now.overruled | {cell} if questioned else now.overruled - {cell}
        sheet, turns = now.sheet, now.turns
        row = [_Cell(cell.round, team) for team in self._teams]
        if all(each in entries for each in row):
            sheet = sheet.with_round(tuple(entries[each].score for each in row), cell.round)
            turns = turns if correcting else Turns(self._seating)
        deed = f"the correction of {what}" if correcting else what
        self._states.append(_State(sheet, turns, entries, overruled, actor, deed))
        return entry.score.to_json()

    def _doubts(self, cell: _Cell, entry: Entry) -> list[Doubt]:
        others = {
            name: other
            for team, name in enumerate(self._now.sheet.team_names, 1)
            if team != cell.team and (other := self._now.entries.get(_Cell(cell.round, team)))
        }
        return doubts(self._seating, self._counters, entry, others)

    def _team_json(self, team: int) -> Json:
        sheet = self._now.sheet
        return {
            "name": sheet.team_names[team - 1],
            "seats": list(self._seating.seats_of(team)),
            "minimum": None if sheet.over else sheet.minimums()[team - 1],
        }

    def _entry_json(self, cell: _Cell) -> Json | None:
        entry = self._now.entries.get(cell)
        if entry is None:
            return None
        overruled = cell in self._now.overruled
        return {"entry": entry.to_json(), "score": entry.score.to_json(), "overruled": overruled}

    def _round_json(self) -> Json:
        number = self._now.sheet.next_round
        deal = deal_json(self._seating, number, self._names)
        return {"number": number, **deal, **self._now.turns.to_json()}
