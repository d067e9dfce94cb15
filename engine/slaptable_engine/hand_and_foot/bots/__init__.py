"""Bots. Each is a strategy that sees one seat's view and nothing else."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from random import Random

from slaptable_engine.errors import IllegalMove
from slaptable_engine.game import Bot, Intent
from slaptable_engine.hand_and_foot.bots import casual, expert
from slaptable_engine.hand_and_foot.bots.care import Level, first_careful
from slaptable_engine.hand_and_foot.bots.outlook import Outlook
from slaptable_engine.hand_and_foot.cards import RANK_OF
from slaptable_engine.hand_and_foot.play.views import own_hand
from slaptable_engine.hand_and_foot.play.wire import (
    Choose,
    DealtAction,
    DealtState,
    Grab,
    Hint,
    MoveAction,
)
from slaptable_engine.hand_and_foot.rules.house_rules import load_rules
from slaptable_engine.hand_and_foot.rules.model import Rules
from slaptable_engine.hand_and_foot.rules.wire import RulesMapping
from slaptable_engine.hand_and_foot.scoring.score import left_points

Strategy = Callable[[DealtState, Rules, Random], MoveAction]

# These pauses let people follow each move on the table's screen, without making a turn drag.
_PAUSE_MS = {
    "draw": 700,
    "take": 1100,
    "pick_up": 1100,
    "play": 900,
    "discard": 900,
    "answer": 1200,
}
_USUAL_PAUSE_MS = 700
_READING_MS = 45_000  # A table of bots alone shows a round's scores for this long.


class Player:
    def __init__(self, strategy: Strategy, rng: Random) -> None:
        self._strategy = strategy
        self._rng = rng
        # The rules are kept, because reading them costs more than a move does.
        self._known: tuple[RulesMapping, Rules] | None = None

    def decide(self, view: DealtState, pressed: Sequence[int] = ()) -> Intent[DealtAction] | None:
        if not view["you"] or view["you"]["seat"] not in view["waiting_for"]:
            return None
        if view["phase"] == "scored":
            nobody_is_ready = len(view["waiting_for"]) == len(view["seats"])
            return Intent(_READING_MS if nobody_is_ready else 0, {"type": "next_round"})
        mapping = view["round_rules"] or view["rules"]
        if self._known is None or self._known[0] != mapping:
            self._known = mapping, load_rules(mapping)
        rules = self._known[1]
        action = _in_the_deal(view, rules) or self._strategy(view, rules, self._rng)
        pause_ms = _PAUSE_MS.get(action["type"], _USUAL_PAUSE_MS)
        return Intent(round(pause_ms * self._rng.uniform(0.8, 1.2)), action)


def hint(view: DealtState, rules: Rules) -> Hint:
    """Says what the expert would do in this seat, and why."""
    if own_hand(view)["seat"] not in view["waiting_for"]:
        raise IllegalMove("There is nothing for you to play just now.")
    if view["phase"] == "scored":
        return {"action": {"type": "next_round"}, "reason": "The deal waits until you are ready."}
    if action := _in_the_deal(view, rules):
        reasons = {
            "grab": f"Aim for exactly {rules.grab_size} cards: it scores {rules.exact_grab_bonus}.",
            "choose": _why_this_pile(rules),
        }
        return {"action": action, "reason": reasons[action["type"]]}
    move, reason = first_careful(Outlook(view, rules), expert.wishes)
    return {"action": move.to_json(), "reason": reason}


def _in_the_deal(view: DealtState, rules: Rules) -> Grab | Choose | None:
    if view["phase"] == "grab":
        return {"type": "grab", "depth": rules.grab_size}
    if view["phase"] != "choose":
        return None
    allowed = [pile for pile in own_hand(view)["piles"] if pile["allowed"]]
    best = min(allowed, key=lambda pile: sum(left_points(rules, RANK_OF[c]) for c in pile["shown"]))
    return {"type": "choose", "pile": best["pile"]}


def _why_this_pile(rules: Rules) -> str:
    if rules.cards_shown == "none":
        return "Both piles are face down, so either is as good."
    if rules.hand_is != "any":
        return f"Your hand is the pile with the {rules.hand_is} card, or either with a tie."
    return "What you can see of this pile would cost more if it were left in your foot."


def _random(view: DealtState, rules: Rules, rng: Random) -> MoveAction:
    moves = [move for move in own_hand(view)["moves"] if move["type"] != "take_back"]
    if rules.rounds is None:
        # Only a score ends this game, and a bot that discards when it could meld loses points
        # every round.
        moves = [move for move in moves if move["type"] != "discard"] or moves
    return rng.choice(moves).copy()


def _careful(level: Level, view: DealtState, rules: Rules, _rng: Random) -> MoveAction:
    return first_careful(Outlook(view, rules), level).move.to_json()


BOTS: Mapping[str, Callable[[Random], Bot]] = {
    "random": partial(Player, _random),
    "casual": partial(Player, partial(_careful, casual.wishes)),
    "expert": partial(Player, partial(_careful, expert.wishes)),
}
