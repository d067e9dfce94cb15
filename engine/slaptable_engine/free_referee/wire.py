"""The free referee as JSON: its actions, results and state."""

from typing import Literal

from typing_extensions import TypedDict

from slaptable_engine.free_referee.options import Spotlight
from slaptable_engine.referee import VerdictView


class Clear(TypedDict):
    type: Literal["clear"]


class MoveSpotlight(TypedDict):
    type: Literal["spotlight"]
    on: Spotlight


class Undo(TypedDict):
    type: Literal["undo"]


Action = Clear | MoveSpotlight | Undo


class Burst(TypedDict):
    """A burst is `fresh` until it is cleared."""

    number: int
    verdict: VerdictView
    fresh: bool


class Player(TypedDict):
    seat: int
    firsts: int
    lasts: int


class State(TypedDict):
    """`undone` is the burst that the latest action took back."""

    spotlight: Spotlight
    contest: Burst | None
    players: list[Player]
    undone: Burst | None


class Result(TypedDict, total=False):
    contest: int
    undid: Literal["verdict"]
    undoes_verdict: bool
