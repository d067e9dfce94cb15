"""The score pad as JSON: its actions, results, question, answer and state."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from slaptable_engine.hand_and_foot.rules.keys import OwnLine
from slaptable_engine.hand_and_foot.rules.model import Direction
from slaptable_engine.hand_and_foot.rules.wire import RulesMapping
from slaptable_engine.hand_and_foot.scoring.wire import ScoreView, SheetView

PadPhase = Literal["deal", "play", "score", "over"]
GoingOut = Literal["asked", "yes", "not-yet"]
LineName = Literal["books", "cards", "left", "bonus"]
Line = int | dict[str, int]  # a subtotal, or counts by the keys of the line's counters


# An entry has any of EntryView's keys. The type is open, so that a misspelt line is not dropped.
OfferedEntry = dict[str, bool | Line | list[OwnLine]]


class Offer(TypedDict):
    round: int
    team: NotRequired[int]  # The default is the sending phone's own team.
    entry: OfferedEntry


class EnterScore(Offer):
    type: Literal["score"]
    overrule: NotRequired[bool]


class CorrectScore(Offer):
    type: Literal["correct"]
    overrule: NotRequired[bool]


class ClaimGrab(TypedDict):
    type: Literal["grab"]
    seat: NotRequired[int]
    exact: NotRequired[bool]


class EndTurn(TypedDict):
    type: Literal["end_turn"]
    seat: NotRequired[int]


class AskToGoOut(TypedDict):
    type: Literal["ask"]
    seat: NotRequired[int]


class AnswerGoingOut(TypedDict):
    type: Literal["answer"]
    yes: bool


class BeginPlay(TypedDict):
    type: Literal["begin"]


class UndoOnPad(TypedDict):
    type: Literal["undo"]


class EndOnPad(TypedDict):
    type: Literal["end"]


class PlayOnOnPad(TypedDict):
    type: Literal["play_on"]


TurnAction = ClaimGrab | BeginPlay | EndTurn | AskToGoOut | AnswerGoingOut
PadAction = EnterScore | CorrectScore | UndoOnPad | EndOnPad | PlayOnOnPad | TurnAction


class NoScore(TypedDict):
    """The result of an action that enters no score."""


class SumQuestion(Offer):
    type: Literal["sum"]


class DoubtView(TypedDict):
    line: LineName
    text: str


class SumAnswer(TypedDict):
    score: ScoreView
    before: int  # the team's total before that round
    after: int  # its new total, once this is saved
    doubts: list[DoubtView]


class CounterView(TypedDict):
    key: str
    label: str
    points: int
    card: str | None
    note: str | None  # what it is worth, if that is not `points` each
    needless: bool  # True if its tile is shown only once it has a count


class ValueView(TypedDict):
    label: str
    points: int


class StageView(TypedDict):
    """What is counted from one round on."""

    from_round: int
    counters: dict[str, list[CounterView]]  # by line
    going_out: int  # the bonus
    values: list[ValueView]  # what books, cards and 3s are worth
    unusual: list[str]  # rules of play that a guest would not expect


class EntryView(TypedDict):
    books: Line
    cards: Line
    left: Line
    bonus: Line
    added: dict[str, int]  # by line, a subtotal that is added to its counts
    own: list[OwnLine]
    went_out: bool
    total: NotRequired[int]  # This is present if only the total is known. The lines are then empty.


class WrittenScore(TypedDict):
    entry: EntryView
    score: ScoreView
    overruled: bool


class UndoneScore(TypedDict):
    round: int
    team: int
    entry: EntryView


class PadTeam(TypedDict):
    name: str
    seats: list[int]  # Its players now. At the end, or if it sits out, all who have played for it.
    minimum: int | None
    sits_out: bool  # True if nobody plays for it in this round.


class ChairChange(TypedDict):
    """The seats of who left a chair and who took it. The table's seats can take this back."""

    left: int | None
    came: int | None


PassedPile = TypedDict("PassedPile", {"from": int, "to": int})


class ExactGrab(TypedDict):
    cards: int
    bonus: int


class DealSteps(TypedDict):
    steps: list[str]
    direction: Direction
    passes: list[PassedPile]
    exact_grab: ExactGrab | None
    first: int


class TurnsView(TypedDict):
    grabs: list[int]
    turn: int | None
    going_out: GoingOut | None


class PadRound(DealSteps, TurnsView):
    number: int
    order: list[int]  # The seats that play, clockwise.


class PadState(TypedDict):
    phase: PadPhase
    rules: RulesMapping
    rules_title: str
    decks: int
    chairs: int  # How many play when no chair is empty.
    books_needed: list[str]
    asks_partner: bool
    counters: dict[str, list[CounterView]]  # by line, in this round
    stages: list[StageView]
    teams: list[PadTeam]
    sheet: SheetView
    entries: list[list[WrittenScore | None]]  # by round, then team
    undone: list[UndoneScore]  # These were undone, and have not been entered again.
    round: PadRound | None
    unfinished: bool  # True if the game was ended with a round half entered.
    undo: str | None
    table_undo: str | None  # What the screen's or the host's undo would take back.
    change: ChairChange | None  # A change of players since the last action.


class BlankSheet(TypedDict):
    title: str
    minimums: list[int | None]  # for each column; None where it goes by the team's score
    notes: list[str]
    has_bonus: bool  # False if these rules have nothing to write on a Bonus line
