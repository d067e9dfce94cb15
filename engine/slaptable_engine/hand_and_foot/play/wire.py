"""The dealt game as JSON: its actions, results, questions, answers and state."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from slaptable_engine.hand_and_foot.rules.model import Direction
from slaptable_engine.hand_and_foot.rules.wire import BookKind, RulesMapping
from slaptable_engine.hand_and_foot.scoring.wire import ScoreView, SheetView

DealPhase = Literal["grab", "choose"]
TurnPhase = Literal["draw", "play", "merge"]
Phase = Literal[DealPhase, TurnPhase, "answer", "scored", "over"]
Permission = Literal["free", "unasked", "asked", "yes", "no"]  # To go out. "free" needs none.


class Grab(TypedDict):
    type: Literal["grab"]
    depth: int


class Choose(TypedDict):
    type: Literal["choose"]
    pile: int


class LaidCards(TypedDict):
    cards: list[str]
    onto: NotRequired[int | None]


class Take(TypedDict):
    type: Literal["take"]
    melds: NotRequired[list[LaidCards]]


class PickUp(TypedDict):
    """Take the discard pile, and play its top card later."""

    type: Literal["pick_up"]


class PlayCards(TypedDict):
    type: Literal["play"]
    melds: NotRequired[list[LaidCards]]


class Close(TypedDict):
    type: Literal["close"]
    meld: int


class Discard(TypedDict):
    type: Literal["discard"]
    card: str


class AnswerPartner(TypedDict):
    type: Literal["answer"]
    yes: bool


class Merge(TypedDict):
    type: Literal["merge"]
    meld: int
    onto: int


class DrawCards(TypedDict):
    type: Literal["draw"]


class AskPartner(TypedDict):
    type: Literal["ask"]


class DoneMerging(TypedDict):
    type: Literal["done"]


class TakeBack(TypedDict):
    type: Literal["take_back"]


class NextRound(TypedDict):
    """From a seat, this says that it is ready. From the table, it deals."""

    type: Literal["next_round"]
    wait: NotRequired[bool]  # With this, a host who plays only says that they are ready.


class EndOrPlayOn(TypedDict):
    type: Literal["end", "play_on", "undo"]


MoveAction = (
    DrawCards | Take | PlayCards | Close | Discard | AskPartner | AnswerPartner | Merge
    | DoneMerging | TakeBack | PickUp
)  # fmt: skip
DealtAction = Grab | Choose | MoveAction | NextRound | EndOrPlayOn


class DealtResult(TypedDict):
    events: list[str]
    scores: NotRequired[list[ScoreView]]  # once the round is over


class HintQuestion(TypedDict):
    type: Literal["hint"]


class PreviewQuestion(TypedDict):
    type: Literal["preview"]
    action: MoveAction


class CheckQuestion(TypedDict):
    """Asks which of these moves would be refused, and why."""

    type: Literal["check"]
    actions: list[MoveAction]


class BoardsQuestion(TypedDict):
    type: Literal["boards"]
    round: int  # This round must be finished.


class CountedCards(TypedDict):
    label: str
    seat: int | None  # This player was left with the cards.
    cards: list[str]
    points: int
    bonus: int


class FinishedBoards(TypedDict):
    teams: list[list[CountedCards]]


class LessonsQuestion(TypedDict):
    """Which rules matter to this seat now."""

    type: Literal["lessons"]


class Lesson(TypedDict):
    title: str
    lines: list[str]
    points: list[tuple[str, int]]  # This is a table of labels and points, under the lines.


class Lessons(TypedDict):
    lessons: list[Lesson]


class Checked(TypedDict):
    reasons: list[str | None]  # for each action; None where it is legal
    reasons_so_far: list[str | None]  # These allow for more melds still to join an opening.


class Hint(TypedDict):
    action: DealtAction
    reason: str


class PreviewedMeld(TypedDict):
    points: int
    reason: str | None


class Preview(TypedDict):
    ok: bool
    reason: str | None
    points: int
    minimum: int | None  # None once opened
    melds: list[PreviewedMeld]


DealtQuestion = HintQuestion | PreviewQuestion | CheckQuestion | BoardsQuestion | LessonsQuestion
DealtAnswer = Hint | Preview | Checked | FinishedBoards | Lessons


class MeldView(TypedDict):
    id: int
    rank: str
    kind: BookKind
    cards: list[str]
    wilds: int
    closed: bool
    seat: int


class BoardView(TypedDict):
    team: int
    minimum: int
    melds: list[MeldView]
    red_threes: list[str]
    needs: list[str]  # books still to make, in words


class HandView(TypedDict):
    seat: int
    cards: int
    knee: int
    foot: int
    in_foot: bool
    unearned: bool  # True while the next pile waits for a book.
    opened: bool


class PileView(TypedDict):
    size: int
    top: str | None
    frozen: bool  # True while a wild is in the pile.
    spread: list[str]  # The other cards that a taker gets, if the rules let them help.


class PileToChoose(TypedDict):
    pile: int
    shown: list[str]  # its top card, its bottom card, both in that order, or none
    allowed: bool


class OwedCard(TypedDict):
    card: str
    helpers: list[str]  # the cards of the hand that may help to play it
    payment: list[LaidCards]  # one legal way to play it
    frozen: bool  # True if the pile was frozen, so the card needs a natural pair.


class Offer(TypedDict):
    melds: list[LaidCards]  # These are the fields of a legal `play`.
    then_discard: list[str]  # These ranks may be discarded straight after it.


class OwnHand(TypedDict):
    seat: int
    hand: list[str]
    joined: bool  # True if this seat may play on a partner's melds.
    may: list[str]
    moves: list[MoveAction]
    why_not_take: str | None
    must_ask: bool  # True if only the partner's consent is missing for going out.
    piles: list[PileToChoose]  # while the hand is being chosen
    barred: list[str]  # ranks that may not be discarded
    owed: OwedCard | None  # the pile's top card, taken and still to be played
    fits: Offer | None  # This adds the naturals that fit the team's melds.
    sets: Offer | None  # This starts melds of naturals.


class TurnView(TypedDict):
    phase: Phase
    turn: int | None
    waiting_for: list[int]
    permission: Permission
    stock: int
    pile: PileView
    you: OwnHand | None


class RoundView(TurnView):
    """The view of one round, without the names of players or teams."""

    seats: list[HandView]
    teams: list[BoardView]


class DealtSeat(HandView):
    name: str
    team: int
    grabbed: int | None


class DealtTeam(BoardView):
    name: str
    seats: list[int]


class LogLine(TypedDict):
    number: int
    type: str
    seat: int
    cards: list[str]
    meld: int | None
    text: str


class Recap(TypedDict):
    seat: int
    text: str


class LastScore(ScoreView):
    left_cards: dict[str, int]  # by rank


class LastRound(TypedDict):
    round: int
    went_out: int | None
    teams: list[LastScore]


class Backdrop(TypedDict):
    """The part of the state that changes only between rounds."""

    rules: RulesMapping
    round_rules: RulesMapping | None  # This round's rules, if `from_round` changes any.
    round: int
    decks: int
    direction: Direction
    first_seat: int
    sheet: SheetView
    last_round: LastRound | None


class DealtState(TurnView, Backdrop):
    seats: list[DealtSeat]
    teams: list[DealtTeam]
    log: list[LogLine]
    recaps: list[Recap]  # These tell each seat's latest turn, the oldest first.
    cut_short: bool  # True if the game was ended during a round, which can still go on.
    undo: str | None  # This says what `undo` would take back.
