"""The score pad as a game: its actions, its answers and its view."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from slaptable_engine.chance import Chance
from slaptable_engine.errors import BadInput, IllegalMove
from slaptable_engine.fields import choice, flag, whole_number
from slaptable_engine.game import TABLE, Act, Controls, Game, Standing
from slaptable_engine.hand_and_foot.options import HandAndFootSettings
from slaptable_engine.hand_and_foot.pad.counters import counters_json
from slaptable_engine.hand_and_foot.pad.dealer import deal_json
from slaptable_engine.hand_and_foot.pad.doubts import Doubt, doubts
from slaptable_engine.hand_and_foot.pad.entered_score import EnteredScore
from slaptable_engine.hand_and_foot.pad.ledger import Cell, Ledger, Written
from slaptable_engine.hand_and_foot.pad.roster import Roster
from slaptable_engine.hand_and_foot.pad.stage import Stage, stages_of
from slaptable_engine.hand_and_foot.pad.turns import Turns
from slaptable_engine.hand_and_foot.pad.wire import (
    ChairChange,
    CorrectScore,
    EnterScore,
    NoScore,
    Offer,
    PadAction,
    PadPhase,
    PadRound,
    PadState,
    PadTeam,
    SumAnswer,
    SumQuestion,
    TurnAction,
)
from slaptable_engine.hand_and_foot.rules.books import missing_books
from slaptable_engine.hand_and_foot.rules.house_rules import rules_mapping
from slaptable_engine.hand_and_foot.rules.model import MOST_ROUNDS
from slaptable_engine.hand_and_foot.rules.rule_sheet import rules_title
from slaptable_engine.hand_and_foot.scoring.sheet import Sheet
from slaptable_engine.hand_and_foot.scoring.wire import ScoreView, SheetView
from slaptable_engine.hand_and_foot.settings import blank_sheet, check_team_names, team_names

_TURN_ACTIONS = ("grab", "begin", "end_turn", "ask", "answer")
_ACTIONS = ("score", "correct", "undo", "end", "play_on", *_TURN_ACTIONS)


class _Step(NamedTuple):
    """An action, with just what it replaced, so that undoing costs the same in any game."""

    actor: int
    deed: str  # The action in words, as the view's `undo` gives it.
    turns: Turns
    cell: Cell | None = None
    written: Written | None = None
    sheet: Sheet | None = None  # The sheet before the game was ended, or played on.


class ScorePad(Game[PadState, PadAction]):
    def __init__(self, names: Sequence[str], settings: HandAndFootSettings, chance: Chance) -> None:
        sheet = blank_sheet(names, settings)
        check_team_names(sheet, settings, chance)
        self._settings = settings
        self._roster = Roster(sheet.setup, names)
        self._rules = sheet.setup.rules
        self._teams = range(1, sheet.setup.teams + 1)
        self._stages = stages_of(sheet.setup)
        self._ledger = Ledger(sheet)
        self._turns = self._before_the_deal()
        self._steps: list[_Step] = []

    def apply(self, actor: int, action: PadAction, chance: Chance) -> ScoreView | NoScore:
        choice(action, "type", _ACTIONS)
        if actor != TABLE and actor not in self._roster.chairs:
            raise IllegalMove("Only the players and the table keep the score.")
        if action["type"] == "undo":
            self._undo(actor)
            return {}
        if action["type"] == "score" or action["type"] == "correct":
            return self._write(actor, action, chance)
        if action["type"] == "end" or action["type"] == "play_on":
            self._end_or_play_on(actor, ends=action["type"] == "end")
            return {}
        if self._closed or self._scoring:
            raise IllegalMove("The round is over.")
        turns, deed = self._turn_action(actor, action)
        self._steps.append(_Step(actor, deed, self._turns))
        self._turns = turns
        return {}

    def arrive(self, seat: int, name: str) -> NoScore:
        self._require_between_rounds()
        self._roster.arrive(seat, name, self._sheet.next_round)
        self._turns = self._before_the_deal()
        return {}

    def leave(self, seat: int) -> NoScore:
        self._require_between_rounds()
        self._roster.leave(seat, self._sheet.next_round)
        self._turns = self._before_the_deal()
        return {}

    def clashes(self, act: Act[PadAction], missed: Act[PadAction]) -> bool:
        """A correction replaces a whole score, so its sender must have seen the latest one."""
        return act.action["type"] == "correct" and self._aim(act) == self._aim(missed)

    def ask(self, actor: int, question: SumQuestion) -> SumAnswer:
        """Adds up a half-entered round, and says what is impossible in it so far."""
        choice(question, "type", ["sum"])
        cell = self._cell(actor, question)
        entry = self._read(cell, question)
        return {
            "score": entry.score.to_json(),
            "before": self._sheet.totals_before(cell.round)[cell.team - 1],
            "after": self._ledger.total_with(cell, entry),
            "doubts": [{"line": line, "text": text} for line, text in self._doubts(cell, entry)],
        }

    def view(self, seat: int | None) -> PadState:
        sheet = self._sheet
        latest = sheet.next_round - sheet.over
        rows = map(self._ledger.row, range(1, latest + 1))
        _, setup, counters = self._stage(latest)
        return {
            "phase": self._phase,
            "rules": rules_mapping(self._rules),
            "rules_title": rules_title(self._rules),
            "decks": setup.decks,
            "chairs": setup.players,
            "books_needed": missing_books(setup.rules, {}),
            "asks_partner": self._turns.asks_partner,
            "counters": counters_json(counters),
            "stages": [stage.to_json() for stage in self._stages],
            "teams": self._teams_json(),
            "sheet": self._sheet_json(),
            "entries": [[each.to_json() if each else None for each in row] for row in rows],
            "undone": self._ledger.undone(),
            "round": None if sheet.over else self._round_json(),
            "unfinished": sheet.over and self._scoring,
            "undo": self._steps[-1].deed if self._may_undo(seat or TABLE) else None,
            "table_undo": self._steps[-1].deed if self._steps else None,
            "change": self._change() if self._phase == "deal" else None,
        }

    def controls(self) -> Controls[PadAction]:
        playing = self._phase in ("deal", "play")
        controls = self._turns.controls() if playing else Controls()
        if self._sheet.over:
            controls = Controls(lamps=frozenset(filter(self._has_won, self._turns.setup.seats)))
        undo = Act[PadAction](TABLE, {"type": "undo"}) if self._may_undo(TABLE) else None
        return replace(controls, next_hold=undo, latecomers=True)

    def standing(self) -> Standing:
        standing, seats = self._sheet.standing(), list(map(self._who_played, self._teams))
        sides = zip(standing.sides, self._named(seats), seats, strict=True)
        return replace(standing, sides=tuple(replace(s, name=n, seats=p) for s, n, p in sides))

    @property
    def _sheet(self) -> Sheet:
        return self._ledger.sheet

    @property
    def _scoring(self) -> bool:
        return any(self._ledger.row(self._sheet.next_round))

    @property
    def _phase(self) -> PadPhase:
        if self._sheet.over:
            return "over"
        if self._scoring:
            return "score"
        return "deal" if self._turns.turn is None else "play"

    @property
    def _closed(self) -> bool:
        """Whether no further round may be played."""
        return self._sheet.over

    def _before_the_deal(self) -> Turns:
        number = self._sheet.next_round
        return Turns(self._roster.present(number).in_round(number))

    def _require_between_rounds(self) -> None:
        if self._phase != "deal":
            number = self._sheet.next_round
            raise IllegalMove(f"Players change between rounds. Score round {number} first.")

    def _has_won(self, seat: int) -> bool:
        return self._roster.team_of(seat) in self._sheet.winners

    def _who_played(self, team: int) -> tuple[int, ...]:
        """Everybody who played a counted round for a team or, until there is one, its players."""
        if rounds := self._sheet.counted:
            return self._roster.who_played(team, rounds)
        return self._turns.setup.seats_of(team)

    def _named(self, seats: Iterable[tuple[int, ...]]) -> tuple[str, ...]:
        """Names the teams after these seats, or an empty team after those who began in it."""
        began = map(self._sheet.setup.seats_of, self._teams)
        seats = (now or then for now, then in zip(seats, began, strict=True))
        return team_names(self._settings, self._roster.names, seats)

    def _names_in(self, number: int) -> tuple[str, ...]:
        return self._named(map(self._roster.circle(number).seats_of, self._teams))

    def _end_or_play_on(self, actor: int, ends: bool) -> None:
        before = self._sheet
        if ends and actor != TABLE and not before.over:
            raise IllegalMove("Only the table's screen or its host can end the game early.")
        self._ledger.sheet = before.ended() if ends else before.played_on()
        deed = "the end of the game" if ends else "the extra round"
        self._steps.append(_Step(actor, deed, self._turns, sheet=before))

    def _stage(self, number: int) -> Stage:
        return next(stage for stage in reversed(self._stages) if stage.from_round <= number)

    def _read(self, cell: Cell, offer: Offer) -> EnteredScore:
        _, setup, counters = self._stage(cell.round)
        return EnteredScore.read(setup.rules, counters, offer.get("entry"))

    def _may_undo(self, actor: int) -> bool:
        return bool(self._steps) and actor in (TABLE, self._steps[-1].actor)

    def _undo(self, actor: int) -> None:
        if not self._may_undo(TABLE):
            raise IllegalMove("There is nothing to undo.")
        if not self._may_undo(actor):
            raise IllegalMove("That was not your move. The table's screen can undo it.")
        step = self._steps.pop()
        if step.cell:
            self._put(step.cell, step.written)
        if step.sheet:
            self._ledger.sheet = step.sheet
        has_same_players = step.turns.setup.chairs == self._roster.chairs
        self._turns = step.turns if has_same_players else self._before_the_deal()

    def _put(self, cell: Cell, written: Written | None) -> None:
        self._roster.note_score(cell.round)
        self._ledger.write(cell, written, self._roster.circle(cell.round).teams_playing)

    def _turn_action(self, actor: int, action: TurnAction) -> tuple[Turns, str]:
        turns, kind = self._turns, action["type"]
        if kind == "begin":
            return turns.begun(), "the start of play"
        if kind == "answer":
            return turns.answered(actor, flag(action, "yes")), "the answer"
        seat = whole_number(action, "seat", 1, len(self._roster.names), actor or None)
        if actor not in (TABLE, seat):
            raise IllegalMove("You can act only for your own seat.")
        name = self._roster.names[seat - 1]
        if seat not in turns.setup.seats:
            raise IllegalMove(f"{name} has left the game.")
        if kind == "grab":
            return turns.grabbed(seat, flag(action, "exact", True)), f"{name}'s grab"
        if kind == "ask":
            return turns.asked(seat), f"{name}'s question"
        return turns.ended(seat), f"the end of {name}'s turn"

    def _aim(self, act: Act[PadAction]) -> tuple[object, object]:
        """Returns the round and the team that an action names, without checking them."""
        return act.action.get("round"), act.action.get("team", self._roster.team_of(act.actor))

    def _cell(self, actor: int, fields: Offer) -> Cell:
        own = self._roster.team_of(actor)
        team = whole_number(fields, "team", 1, len(self._teams), own)
        if own not in (None, team):
            raise IllegalMove("A phone enters only its own team's score.")
        number = whole_number(fields, "round", 1, MOST_ROUNDS)
        if number >= self._sheet.next_round and self._closed:
            raise IllegalMove("The game is over. Its rounds can still be corrected.")
        if number > self._sheet.next_round:
            raise IllegalMove(f"This is round {self._sheet.next_round}, not round {number}.")
        if not self._roster.circle(number).seats_of(team):
            raise IllegalMove(f"Nobody plays for that team in round {number}, so it has no score.")
        return Cell(number, team)

    def _write(self, actor: int, action: EnterScore | CorrectScore, chance: Chance) -> ScoreView:
        correcting = action["type"] == "correct"
        cell = self._cell(actor, action)
        entry = self._read(cell, action)
        what = f"round {cell.round} for {self._names_in(cell.round)[cell.team - 1]}"
        replaced = self._ledger.at(cell)
        if correcting and not replaced:
            raise BadInput(f"There is no score in {what} to correct.")
        if replaced and not correcting:
            raise IllegalMove(f"Somebody has already entered {what}. You can correct it.")
        overrule = flag(action, "overrule", False)
        # A stored score that raised no doubt stands, whatever is questioned today.
        questioned = self._doubts(cell, entry) if overrule or not chance.replaying else []
        if questioned and not overrule:
            raise IllegalMove(" ".join(doubt.text for doubt in questioned))
        deed = f"the correction of {what}" if correcting else what
        self._steps.append(_Step(actor, deed, self._turns, cell, replaced))
        self._put(cell, Written(entry, overruled=bool(questioned)))
        if not correcting and cell.round < self._sheet.next_round:
            self._turns = self._before_the_deal()
        return entry.score.to_json()

    def _doubts(self, cell: Cell, entry: EnteredScore) -> list[Doubt]:
        row = zip(
            self._teams, self._names_in(cell.round), self._ledger.row(cell.round), strict=True
        )
        others = {name: other.entry for team, name, other in row if other and team != cell.team}
        _, setup, counters = self._stage(cell.round)
        team_size = len(self._roster.circle(cell.round).seats_of(cell.team))
        return doubts(setup, counters, entry, others, team_size)

    def _teams_json(self) -> list[PadTeam]:
        sheet = self._sheet
        playing = self._roster.circle(sheet.next_round).seats_of
        here = self._turns.setup.seats_of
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

    def _sheet_json(self) -> SheetView:
        view = self._sheet.to_json()
        circles = [self._roster.circle(number) for number in range(1, self._sheet.next_round)]
        everybody = {self._roster.first_chairs, self._roster.chairs, *(c.chairs for c in circles)}
        if len(everybody) > 1:
            view["starters"] = [circle.starter for circle in circles]
            view["players"] = [[list(c.seats_of(team)) for team in self._teams] for c in circles]
        return view

    def _round_json(self) -> PadRound:
        number = self._sheet.next_round
        deal = deal_json(self._roster.present(number), number, self._roster.names)
        order = list(self._turns.setup.seats)
        return {"number": number, "order": order, **deal, **self._turns.to_json()}

    def _change(self) -> ChairChange | None:
        """Finds a chair that has changed hands since the last action, and can be given back."""
        now = self._roster.chairs
        then = self._steps[-1].turns.setup.chairs if self._steps else self._roster.first_chairs
        for left, came in zip(then, now, strict=True):
            if left != came and (left is None or left not in now):
                return {"left": left, "came": came}
        return None


class ScorePadVersion1(ScorePad):
    """Under rules version 1, seat 1 starts, and the settings have no `first`.

    Play also goes on while the leaders over all the rounds are level, even if the game was won in
    an earlier round. The sheet does not count those further rounds.
    """

    def __init__(self, names: Sequence[str], settings: HandAndFootSettings, chance: Chance) -> None:
        super().__init__(names, {**settings, "first": 1}, chance)

    @property
    def _closed(self) -> bool:
        sheet = self._sheet
        if not (sheet.over and self._rules.tie == "another-round" and sheet.stops_after is None):
            return sheet.over
        totals = [sum(score.total for score in team) for team in zip(*sheet.rounds, strict=True)]
        return totals.count(max(totals)) == 1
