"""A whole dealt game: deal, play and score, round after round."""

import json
from collections import deque
from collections.abc import Sequence

from slaptable_engine.chance import Chance
from slaptable_engine.errors import BadInput, IllegalMove
from slaptable_engine.fields import choice, whole_number
from slaptable_engine.game import TABLE, Act, Controls, Game, GameType, Standing
from slaptable_engine.hand_and_foot.bots import BOTS, hint
from slaptable_engine.hand_and_foot.options import HandAndFootSettings, settle
from slaptable_engine.hand_and_foot.play.count import counted_cards
from slaptable_engine.hand_and_foot.play.deal import Deal
from slaptable_engine.hand_and_foot.play.endings import Endings
from slaptable_engine.hand_and_foot.play.layout import Event
from slaptable_engine.hand_and_foot.play.moves import MOVE_TYPES, Move
from slaptable_engine.hand_and_foot.play.narration import narrate
from slaptable_engine.hand_and_foot.play.offers import fault_so_far
from slaptable_engine.hand_and_foot.play.recaps import Recaps
from slaptable_engine.hand_and_foot.play.round_state import RoundState
from slaptable_engine.hand_and_foot.play.views import deal_view, pause, round_view
from slaptable_engine.hand_and_foot.play.wire import (
    Backdrop,
    BoardsQuestion,
    BoardView,
    Checked,
    CheckQuestion,
    Choose,
    DealtAction,
    DealtAnswer,
    DealtQuestion,
    DealtResult,
    DealtSeat,
    DealtState,
    DealtTeam,
    EndOrPlayOn,
    FinishedBoards,
    Grab,
    HandView,
    LastRound,
    LogLine,
    Preview,
)
from slaptable_engine.hand_and_foot.rules.house_rules import rules_mapping
from slaptable_engine.hand_and_foot.rules.melds import make_meld, meld_fault, start_fault
from slaptable_engine.hand_and_foot.rules.model import PLAYERS, Rules
from slaptable_engine.hand_and_foot.scoring.score import meld_points, opening_points
from slaptable_engine.hand_and_foot.settings import blank_sheet, check_team_names
from slaptable_engine.hand_and_foot.teacher import lessons_for
from slaptable_engine.words import listed

ACTION_TYPES = ("grab", "choose", *MOVE_TYPES, "next_round", "end", "play_on", "undo")
LOG_LENGTH = 16
MOST_CHECKED = 64


class DealtGame(Game[DealtState, DealtAction]):
    def __init__(self, names: Sequence[str], settings: HandAndFootSettings, chance: Chance) -> None:
        self._names = tuple(names)
        self._sheet = blank_sheet(names, settings)
        check_team_names(self._sheet, settings, chance)
        self._setup = self._sheet.setup
        self._log: deque[LogLine] = deque(maxlen=LOG_LENGTH)
        self._untold: deque[Event] = deque(maxlen=LOG_LENGTH)  # A view puts these into the log.
        self._events = 0
        self._recaps = Recaps()
        self._last_round: LastRound | None = None
        self._round: RoundState | None = None
        self._finished: list[RoundState] = []
        self._unready: list[int] = []  # The next deal waits for these seats.
        self._endings = Endings()
        self._backdrop: str | None = None
        self._note(self._new_deal(chance))

    def apply(self, actor: int, action: DealtAction, chance: Chance) -> DealtResult:
        choice(action, "type", ACTION_TYPES)
        if action["type"] == "end" or action["type"] == "play_on" or action["type"] == "undo":
            return self._end_or_play_on(actor, action)
        if self._sheet.over:
            raise IllegalMove("The game is over.")
        if action["type"] == "next_round":
            if not self._may_deal(self._seated(actor) if action.get("wait") else actor):
                return {"events": ["ready"]}
            events = self._new_deal(chance)
        elif action["type"] == "grab" or action["type"] == "choose":
            events = self._grab_or_choose(self._seated(actor), action, chance)
        else:
            move = Move.from_json(action)
            game = self._round_awaiting(actor)
            game.chance = chance
            game.push(move)
            events = game.events
        self._endings.make_final()
        self._note(events)
        result: DealtResult = {"events": [event.type for event in events]}
        if self._round and self._round.over:
            self._write_down(self._round)
            result["scores"] = [score.to_json() for score in self._sheet.rounds[-1]]
        return result

    def view(self, seat: int | None) -> DealtState:
        if self._round:
            view = round_view(self._round, seat)
        else:
            view = deal_view(self._deal, self._sheet.minimums(self._deal.number), seat)
        if self._sheet.over:
            pause(view, "over", [])
        elif self._between_rounds:
            pause(view, "scored", self._unready)
        backdrop: Backdrop = json.loads(self._backdrop or self._write_backdrop())
        return {
            **backdrop,
            **view,
            "seats": list(map(self._named_seat, view["seats"])),
            "teams": list(map(self._named_team, view["teams"])),
            "log": [{**line, "cards": list(line["cards"])} for line in self._narrated()],
            "recaps": self._recaps.told(self._rules, self._names),
            "cut_short": self._sheet.over and not self._between_rounds,
            "undo": self._endings.undoable,
        }

    def ask(self, actor: int, question: DealtQuestion) -> DealtAnswer:
        choice(question, "type", ("hint", "preview", "check", "boards", "lessons"))
        if question["type"] == "boards":
            return self._finished_boards(question)
        seat = self._seated(actor)
        if question["type"] == "hint":
            return hint(self.view(seat), self._rules)
        if question["type"] == "lessons":
            return {"lessons": lessons_for(self.view(seat), self._rules)}
        if question["type"] == "check":
            return self._check(seat, question)
        if not isinstance(question.get("action"), dict):
            raise BadInput("'action' must be the move to preview.")
        return self._preview(seat, Move.from_json(question["action"]))

    def clashes(self, act: Act[DealtAction], missed: Act[DealtAction]) -> bool:
        """Whoever says that they are ready is too late once the cards have been dealt."""
        return act.action["type"] == "next_round" and not self._between_rounds

    def controls(self) -> Controls[DealtAction]:
        undo: Act[DealtAction] | None = None
        if self._endings.undoable:
            undo = Act(TABLE, {"type": "undo"})
        if self._sheet.over:
            return Controls(lamps=self._sheet.winning_seats, next_hold=undo)
        if self._round is None:
            return Controls(lamps=frozenset(self._deal.waiting_for), next_hold=undo)
        if not self._round.over:
            seat = self._round.to_move
            return Controls(lamps=frozenset({seat}), turn=seat, next_hold=undo)
        deal: Act[DealtAction] = Act(TABLE, {"type": "next_round"})
        return Controls(lamps=frozenset(self._unready), next_tap=deal, next_hold=undo)

    def standing(self) -> Standing:
        return self._sheet.standing()

    @property
    def _rules(self) -> Rules:
        """The rules in force in this round."""
        return self._deal.setup.rules

    @property
    def _between_rounds(self) -> bool:
        return self._round is not None and self._round.over

    def _named_seat(self, hand: HandView) -> DealtSeat:
        seat = hand["seat"]
        team, grabbed = self._setup.team_of(seat), self._deal.grabs.get(seat)
        return {**hand, "name": self._names[seat - 1], "team": team, "grabbed": grabbed}

    def _named_team(self, board: BoardView) -> DealtTeam:
        team = board["team"]
        seats = list(self._setup.seats_of(team))
        return {**board, "name": self._sheet.team_names[team - 1], "seats": seats}

    def _seated(self, actor: int) -> int:
        if actor not in self._setup.seats:
            raise IllegalMove("Only a player can do that, from their own seat.")
        return actor

    def _round_awaiting(self, actor: int) -> RoundState:
        game, seat = self._round, self._seated(actor)
        if game is None:
            raise IllegalMove("The cards are still being dealt.")
        if game.over or self._sheet.over:
            raise IllegalMove(f"The {'game' if self._sheet.over else 'round'} is over.")
        if seat != game.to_move:
            name = self._names[game.to_move - 1]
            asked = game.turn.permission == "asked"
            raise IllegalMove(f"Wait for {name}'s answer." if asked else f"It is {name}'s turn.")
        return game

    def _check(self, seat: int, question: CheckQuestion) -> Checked:
        actions = question.get("actions")
        fits = isinstance(actions, list) and len(actions) <= MOST_CHECKED
        if not fits or not all(isinstance(action, dict) for action in question["actions"]):
            raise BadInput(f"'actions' must be a list of {MOST_CHECKED} moves at most.")
        moves = list(map(Move.from_json, question["actions"]))
        reasons = {move: self._tried(seat, move)[1] for move in set(moves)}
        so_far, game = dict(reasons), self._round
        if game and self.controls().turn == seat and not game.turn.opened:
            so_far |= {m: fault_so_far(game.turn, m) for m in reasons if m.lays and reasons[m]}
        return {
            "reasons": [reasons[move] for move in moves],
            "reasons_so_far": [so_far[move] for move in moves],
        }

    def _tried(self, seat: int, move: Move) -> tuple[Move, str | None]:
        """Returns the move as it would be played, and why it would be refused."""
        try:
            game = self._round_awaiting(seat)
            move = game.completed(move)
            game.check(move)
        except IllegalMove as error:
            return move, str(error)
        return move, None

    def _preview(self, seat: int, move: Move) -> Preview:
        move, reason = self._tried(seat, move)
        opened = self._round is not None and self._round.has_opened(seat)
        value = meld_points if opened else opening_points
        points = [value(self._rules, lay.cards) for lay in move.lays]
        minimum = self._sheet.minimums(self._deal.number)[self._setup.team_of(seat) - 1]
        return {
            "ok": reason is None,
            "reason": reason,
            "points": sum(points),
            "minimum": None if opened else minimum,
            "melds": [
                {
                    "points": worth,
                    "reason": None if lay.onto else self._new_meld_fault(seat, lay.cards),
                }
                for lay, worth in zip(move.lays, points, strict=True)
            ],
        }

    def _new_meld_fault(self, seat: int, cards: Sequence[str]) -> str | None:
        board = self._round.boards[self._setup.team_of(seat)] if self._round else ()
        if fault := meld_fault(self._rules, cards):
            return fault
        return start_fault(self._rules, board, make_meld(self._rules, cards).rank)

    def _grab_or_choose(self, seat: int, action: Grab | Choose, chance: Chance) -> list[Event]:
        if action["type"] == "grab":
            exact = self._rules.grab_size
            count = self._deal.grab(seat, whole_number(action, "depth", 1, 2 * exact), chance)
            event = Event("exact_grab" if count == exact else "grab", seat, number=count)
        else:
            self._deal.choose(seat, whole_number(action, "pile", 1, 2))
            event = Event("choose", seat)
        return [event, *self._start_if_dealt(chance)]

    def _may_deal(self, actor: int) -> bool:
        """Notes that a seat is ready, and returns whether nobody else need be waited for."""
        if not self._between_rounds:
            raise IllegalMove("This round is not over yet.")
        if actor not in self._setup.seats:
            return True
        if actor not in self._unready:
            names = listed(self._names[seat - 1] for seat in self._unready)
            raise IllegalMove(f"You are ready already. The deal waits for {names}.")
        self._unready.remove(actor)
        return not self._unready

    def _end_or_play_on(self, actor: int, action: EndOrPlayOn) -> DealtResult:
        if action["type"] == "end" and actor != TABLE and not self._between_rounds:
            raise IllegalMove("During a round, only the table's screen or its host ends the game.")
        self._sheet = self._endings.after(action, self._sheet)
        self._backdrop = None
        return {"events": [action["type"]]}

    def _finished_boards(self, question: BoardsQuestion) -> FinishedBoards:
        if not self._finished:
            raise IllegalMove("No round has been finished yet.")
        game = self._finished[whole_number(question, "round", 1, len(self._finished)) - 1]
        return {"teams": [counted_cards(game, team) for team in game.boards]}

    def _new_deal(self, chance: Chance) -> list[Event]:
        number = self._sheet.next_round
        self._deal = Deal(self._setup, number, chance)
        self._round = None
        self._log.clear()
        self._untold.clear()
        self._backdrop = None
        announcement = Event("deal", self._setup.first_seat(number), number=number)
        return [announcement, *self._start_if_dealt(chance)]

    def _start_if_dealt(self, chance: Chance) -> list[Event]:
        if self._deal.phase:
            return []
        self._round = RoundState(self._deal, self._sheet.minimums(), chance)
        return self._round.events

    def _write_down(self, game: RoundState) -> None:
        scores = game.scores()
        self._sheet = self._sheet.with_round(scores)
        self._finished.append(game)
        self._unready = list(self._setup.seats)
        self._last_round = {
            "round": self._deal.number,
            "went_out": game.went_out,
            "teams": [
                {**score.to_json(), "left_cards": dict(sorted(game.tally(team).left.items()))}
                for team, score in enumerate(scores, 1)
            ],
        }
        self._backdrop = None

    def _write_backdrop(self) -> str:
        """Keeps the slow-changing part of the view as text, which is the fastest to copy."""
        number = self._deal.number
        backdrop: Backdrop = {
            "rules": rules_mapping(self._setup.rules),
            "round_rules": rules_mapping(self._rules) if self._setup.rules.from_round else None,
            "round": number,
            "decks": self._deal.setup.decks,
            "direction": self._setup.direction(number),
            "first_seat": self._setup.first_seat(number),
            "sheet": self._sheet.to_json(),
            "last_round": self._last_round,
        }
        self._backdrop = json.dumps(backdrop)
        return self._backdrop

    def _note(self, events: list[Event]) -> None:
        self._untold += events
        self._events += len(events)
        self._recaps.note(events)

    def _narrated(self) -> deque[LogLine]:
        """Puts events into words only once they are seen, which most of a replayed game is not."""
        for number, event in enumerate(self._untold, self._events - len(self._untold) + 1):
            self._log.append(narrate(self._rules, event, self._names[event.seat - 1], number))
        self._untold.clear()
        return self._log


class DealtGameVersion1(DealtGame):
    """Under these rules, any seat's `next_round` deals at once."""

    def _may_deal(self, actor: int) -> bool:
        return super()._may_deal(TABLE)


GAME_TYPE = GameType(
    title="Hand and Foot, dealt",
    players=PLAYERS,
    settle=settle,
    start=DealtGame,
    dealt=True,
    bots=BOTS,
    default_bot="casual",
    simultaneous=frozenset({"grab", "choose", "next_round"}),
    rules_version=2,
    earlier_rules={1: DealtGameVersion1},
)
