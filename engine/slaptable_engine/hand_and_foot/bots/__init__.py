"""Bots. Each is a strategy that sees one seat's view and nothing else."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from random import Random

from slaptable_engine.errors import IllegalMove
from slaptable_engine.game import Bot, Intent, Json
from slaptable_engine.hand_and_foot.bots import casual, expert
from slaptable_engine.hand_and_foot.house_rules import load_rules
from slaptable_engine.hand_and_foot.rules import Rules
from slaptable_engine.hand_and_foot.views import turn_in

Strategy = Callable[[Json, Rules, Random], Json]

# Long enough to follow each move on the table's screen, short enough that a turn does not drag.
_PAUSE_MS = {"draw": 700, "take": 1100, "play": 900, "discard": 900, "answer": 1200}
_USUAL_PAUSE_MS = 700


class Player:
    def __init__(self, strategy: Strategy, rng: Random) -> None:
        self._strategy = strategy
        self._rng = rng
        self._known: tuple[Json, Rules] | None = None  # reading the rules costs more than a move

    def decide(self, view: Json, pressed: Sequence[int] = ()) -> Intent | None:
        # The pause between rounds is for people to read the score, so bots leave it alone.
        if not view["you"] or view["you"]["seat"] not in view["waiting_for"]:
            return None
        if self._known is None or self._known[0] != view["rules"]:
            self._known = view["rules"], load_rules(view["rules"])
        rules = self._known[1]
        action = _in_the_deal(view, rules) or self._strategy(view, rules, self._rng)
        pause_ms = _PAUSE_MS.get(action["type"], _USUAL_PAUSE_MS)
        return Intent(round(pause_ms * self._rng.uniform(0.8, 1.2)), action)


def hint(view: Json, rules: Rules) -> Json:
    """What the expert would do in this seat, and why."""
    if view["you"]["seat"] not in view["waiting_for"]:
        raise IllegalMove("There is nothing for you to play just now.")
    if action := _in_the_deal(view, rules):
        reasons = {
            "grab": f"Aim for exactly {rules.grab_size} cards: it scores {rules.exact_grab_bonus}.",
            "choose": "Both piles are face down, so either is as good.",
        }
        return {"action": action, "reason": reasons[action["type"]]}
    move, reason = expert.advise(view, rules)
    return {"action": move.to_json(), "reason": reason}


def _in_the_deal(view: Json, rules: Rules) -> Json | None:
    if view["phase"] == "grab":
        return {"type": "grab", "depth": rules.grab_size}
    return {"type": "choose", "pile": 1} if view["phase"] == "choose" else None


def _random(view: Json, rules: Rules, rng: Random) -> Json:
    moves = [move for move in view["you"]["moves"] if move["type"] != "take_back"]
    if rules.rounds is None:
        # Only a score ends this game, and a bot that discards when it could meld loses points
        # every round.
        moves = [move for move in moves if move["type"] != "discard"] or moves
    return dict(rng.choice(moves))


def _casual(view: Json, rules: Rules, _rng: Random) -> Json:
    return casual.choose(turn_in(view, rules)).to_json()


def _expert(view: Json, rules: Rules, _rng: Random) -> Json:
    return expert.advise(view, rules).move.to_json()


BOTS: Mapping[str, Callable[[Random], Bot]] = {
    "random": partial(Player, _random),
    "casual": partial(Player, _casual),
    "expert": partial(Player, _expert),
}
