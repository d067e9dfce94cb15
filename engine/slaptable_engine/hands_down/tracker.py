"""Hands Down with real cards. The table sees no card, so it counts them.

Whatever leaves no choice (a draw from the pile, a card from the only loser) is taken as done.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from slaptable_engine.chance import Chance
from slaptable_engine.errors import BadInput, IllegalMove
from slaptable_engine.fields import whole_number
from slaptable_engine.game import TABLE, Controls, GameType, Json, Move, Standing
from slaptable_engine.hands_down import reading
from slaptable_engine.hands_down.position import DECK, HIGHEST, PAIRS, PLAYERS, Position
from slaptable_engine.hands_down.score import Score

_ACTIONS = ("pass", "take", "no_pair", "faces", "winners", "fix", "undo")


@dataclass(frozen=True)
class _Step:
    """The game after one action. Undo drops the latest."""

    position: Position
    action: str | None = None  # its type
    before_slap: Position | None = None  # while "no pair" can still be called
    pair_faces: Mapping[int, int] = field(default_factory=dict)
    declared: tuple[int, ...] = ()


class Tracker:
    """Follows a game. The last seat deals unless `dealer` says otherwise."""

    def __init__(self, names: Sequence[str], dealer: int | None = None) -> None:
        players = len(names)
        settings = reading.settle(players, {} if dealer is None else {"dealer": dealer})
        self._names = tuple(names)
        self._steps = [_Step(_played_out(Position.dealt(players, settings["dealer"])))]
        self._contests = 0
        self._undone: str | None = None

    def apply(self, actor: int, action: Json, chance: Chance | None = None) -> Json:
        kind = reading.read_type(actor, action, len(self._names), _ACTIONS, ["verdict"])
        if kind == "undo":
            return self._undo(actor)
        step = {
            "verdict": self._verdict,
            "pass": self._pass,
            "take": self._take,
            "no_pair": self._no_pair,
            "faces": self._faces,
            "winners": self._winners,
            "fix": self._fix,
        }[kind](actor, action)
        position = _played_out(step.position)
        self._steps.append(replace(step, position=position, action=kind))
        self._undone = None
        result = position.result(judged=kind in ("verdict", "no_pair"))
        return result | {"undoes_verdict": True} if kind == "no_pair" else result

    def view(self, seat: int | None = None) -> Json:
        step = self._steps[-1]
        return {
            **step.position.to_json(),
            **self._score.to_json(),
            "phase": self._phase,
            "can_call_no_pair": step.before_slap is not None,
            "undo": step.action,
            "undone": self._undone,
        }

    def ask(self, actor: int, question: Json) -> Json:
        raise BadInput("With real cards, Hands Down has no questions to answer.")

    def controls(self) -> Controls:
        position, score = self._steps[-1].position, self._score
        undo = Move(TABLE, {"type": "undo"}) if len(self._steps) > 1 else None
        match self._phase:
            case "play":
                contest = position.contest
                losers = frozenset(contest.losers if contest and contest.fresh else ())
                passing = Move(TABLE, {"type": "pass"})
                return Controls(position.lineup, {}, passing, undo, losers or position.lamps)
            case "take":
                among = position.claims[0].among
                answers = {seat: Move(TABLE, {"type": "take", "from": seat}) for seat in among}
                return Controls(None, answers, None, undo, position.lamps)
            case "tiebreak":
                answers = {seat: _declaring([seat]) for seat in score.leaders}
                shared = _declaring(score.leaders)
                return Controls(None, answers, shared, undo, frozenset(score.leaders))
        return Controls(next_hold=undo, lamps=frozenset(score.winners))

    def standing(self) -> Standing:
        return self._score.standing(self._names)

    @property
    def _position(self) -> Position:
        return self._steps[-1].position.before_action()

    @property
    def _score(self) -> Score:
        step = self._steps[-1]
        return Score(step.position, step.pair_faces, step.declared)

    @property
    def _phase(self) -> str:
        phase = self._steps[-1].position.phase
        return "tiebreak" if phase == "over" and not self._score.winners else phase

    def _expect(self, phase: str) -> None:
        if self._phase == phase:
            return
        raise IllegalMove(
            {
                "play": "The table has not asked for that.",
                "take": "First say whose card is taken.",
                "tiebreak": "Only the Joker is left: break the tie.",
                "over": "The game is over.",
            }[self._phase]
        )

    def _allow(self, actor: int, *seats: int) -> None:
        if actor != TABLE and actor not in seats:
            who = [self._names[seat - 1] for seat in seats]
            raise IllegalMove(f"Only {' or '.join([*who, 'the table screen'])} can do that.")

    def _verdict(self, _actor: int, action: Json) -> _Step:
        verdict = reading.read_verdict(action, len(self._names))
        before = self._position
        could_have_pair = before.hands[before.turn - 1] >= 2
        after = before.after_verdict(self._contests + 1, verdict, could_have_pair)
        self._contests += 1
        return _Step(after, before_slap=before if after.pairs != before.pairs else None)

    def _pass(self, actor: int, _action: Json) -> _Step:
        self._expect("play")
        self._allow(actor, self._position.turn)
        return _Step(self._position.after_pass())

    def _take(self, actor: int, action: Json) -> _Step:
        self._expect("take")
        claim = self._position.claims[0]
        giver = reading.read_giver(action, claim, self._names)
        self._allow(actor, claim.seat, giver)
        return replace(self._steps[-1], position=self._position.after_take(giver))

    def _no_pair(self, actor: int, _action: Json) -> _Step:
        before, contest = self._steps[-1].before_slap, self._position.contest
        if before is None or contest is None:
            raise IllegalMove("'No pair' can only be called straight after a slap.")
        self._allow(actor, before.turn)
        return _Step(before.after_verdict(contest.number, contest.verdict, has_pair=False))

    def _faces(self, actor: int, action: Json) -> _Step:
        self._expect("tiebreak")
        seat = whole_number(action, "seat", 1, len(self._names))
        self._allow(actor, seat)
        self._check_tied([seat])
        cards = 2 * self._position.pairs[seat - 1]
        total = whole_number(action, "total", cards, cards * HIGHEST)
        if total % 2:
            raise IllegalMove("Both cards of a pair count, so the total must be even.")
        step = self._steps[-1]
        return replace(step, position=self._position, pair_faces={**step.pair_faces, seat: total})

    def _winners(self, actor: int, action: Json) -> _Step:
        self._expect("tiebreak")
        seats = reading.read_seats(action, "seats", len(self._names))
        self._check_tied(seats)
        self._allow(actor, *seats)
        return replace(self._steps[-1], position=self._position, declared=seats)

    def _check_tied(self, seats: Sequence[int]) -> None:
        if not seats or not {*seats} <= {*self._score.leaders}:
            raise IllegalMove("The tie-break is between the players with the most points.")

    def _fix(self, actor: int, action: Json) -> _Step:
        self._allow(actor)
        old, players = self._position.moved_on(), len(self._names)
        hands = reading.read_numbers(action, "hands", 0, len(DECK))
        pairs = reading.read_numbers(action, "pairs", 0, PAIRS)
        turn = whole_number(action, "turn", 1, players, old.turn)
        if not len(hands) == len(pairs) == players:
            raise BadInput(f"'hands' and 'pairs' each need {players} numbers, one for each seat.")
        counted = sum(hands) + 2 * sum(pairs)
        if counted > len(DECK):
            raise IllegalMove(f"That makes {counted} cards, and the deck has {len(DECK)}.")

        fixed = Position(hands, pairs, len(DECK) - counted, turn, contest=old.contest)
        if fixed.phase == "over" or turn != old.turn or not old.claims:
            return _Step(fixed)
        # The table's open question still needs its answer, from those who now hold cards.
        claim = old.claims[0]
        if claim.reason == "draw":
            return _Step(fixed.starting_turn(turn))
        among = tuple(seat for seat in claim.among if seat in fixed.rivals)
        return _Step(replace(fixed, claims=(replace(claim, among=among),) if among else ()))

    def _undo(self, actor: int) -> Json:
        self._allow(actor)
        if len(self._steps) == 1:
            raise IllegalMove("There is nothing to undo.")
        step = self._steps.pop()
        self._undone = step.action
        result: Json = {"undid": step.action}
        if step.position.contest and step.action in ("verdict", "no_pair"):
            effect = "undoes_verdict" if step.action == "verdict" else "restores_verdict"
            result |= {effect: True, "contest": step.position.contest.number}
        return result


def _played_out(position: Position) -> Position:
    """Goes on until the players have something to decide."""
    if position.phase == "draw":
        position = position.after_draw()
    while position.claims and len(position.claims[0].among) == 1:
        position = position.after_take(position.claims[0].among[0])
    return position


def _declaring(winners: Sequence[int]) -> Move:
    return Move(TABLE, {"type": "winners", "seats": list(winners)})


GAME_TYPE = GameType(
    title="Hands Down",
    players=PLAYERS,
    settle=reading.settle,
    start=lambda names, settings, _chance: Tracker(names, settings["dealer"]),
    simultaneous=frozenset({"faces"}),
    rematch=reading.pass_the_deal,
)
