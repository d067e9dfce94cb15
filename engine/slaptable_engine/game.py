"""What the table asks of a game. The table, the store and the link know nothing beyond this.

A game is rebuilt by starting it from its stored settings and applying its stored actions with
their stored luck, so `apply` must depend on nothing else. Undo and corrections are actions too.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Protocol

from slaptable_engine.chance import Chance
from slaptable_engine.referee import Lineup

Json = dict[str, Any]

# Who acts, besides the seats (1 and up).
TABLE = 0  # the table's own screen and its NEXT button
REFEREE = -1  # verdicts and cues; no person can act as the referee


@dataclass(frozen=True)
class Move:
    actor: int
    action: Json  # {"type": ..., and whatever that type needs}


@dataclass(frozen=True)
class Cue:
    """Something the game does by itself, unless another action comes first."""

    delay_ms: int
    action: Json  # applied as REFEREE
    press: int | None = None  # the seat whose paddle goes down at that moment


@dataclass(frozen=True)
class Controls:
    """What the paddles, NEXT and the lamps mean at this point of the game.

    With a `lineup`, presses go to the referee, whose verdict comes back as the REFEREE action
    `{"type": "verdict", **Verdict.to_json()}`. While a contest is open, only REFEREE may act.
    Without one, a seat's press plays its entry in `paddles`, once the last slap has died down.
    """

    lineup: Lineup | None = None
    paddles: Mapping[int, Move] = field(default_factory=dict)
    next_tap: Move | None = None
    next_hold: Move | None = None
    lamps: frozenset[int] = frozenset()  # seats
    cue: Cue | None = None
    on_void: Json | None = None  # applied as REFEREE if presses were lost, or on resuming


@dataclass(frozen=True)
class Side:
    """A player, or a team."""

    name: str
    seats: tuple[int, ...]
    score: int
    won: bool = False
    best_round: int | None = None


@dataclass(frozen=True)
class Standing:
    over: bool
    sides: tuple[Side, ...]
    progress: str  # for a list of games: "Round 3 of 6"


class Game(Protocol):
    def apply(self, actor: int, action: Json, chance: Chance) -> Json:
        """Play an action and return its result, a small record that is stored beside it.

        The action is untrusted. Raises BadInput or IllegalMove, and has then changed nothing.
        """

    def view(self, seat: int | None) -> Json:
        """All that `seat` may see; with None, what is public. Shares nothing mutable."""

    def ask(self, actor: int, question: Json) -> Json:
        """Answer without changing anything: a hint, or the sum of a half-entered round."""

    def controls(self) -> Controls: ...

    def standing(self) -> Standing: ...


@dataclass(frozen=True)
class Intent:
    """What a bot means to do after a human-like pause: an action, or (None) press its paddle."""

    delay_ms: int
    action: Json | None = None


class Bot(Protocol):
    def decide(self, view: Json, pressed: Sequence[int]) -> Intent | None:
        """Asked after every action, and whenever a seat joins `pressed` in the open contest.

        A new answer replaces an intended action, but a hand on its way to the paddle goes on
        until the verdict. A bot may be made anew at any point, so the view must be enough.
        """


@dataclass(frozen=True)
class GameType:
    title: str
    players: range
    # (number of players, untrusted options) to complete settings, which are stored with the game.
    # Settling settings changes nothing, so a rematch can pass them as its options.
    settle: Callable[[int, Json], Json]
    start: Callable[[Sequence[str], Json, Chance], Game]  # names, settings, luck
    dealt: bool = False  # hands are private, so every seat needs a phone or a bot
    bots: Mapping[str, Callable[[Random], Bot]] = field(default_factory=dict)
    default_bot: str | None = None  # plays a seat whose level this game does not know
    # Action types that several seats may send at once, so that one does not make another stale.
    simultaneous: frozenset[str] = frozenset()
    # Action types that lead to a contest, and so must wait until the referee is armed.
    need_armed: frozenset[str] = frozenset()
    # A finished game's settings to the next one's options: the deal moves on, say.
    rematch: Callable[[int, Json], Json] = lambda _players, settings: settings
