"""What is chosen before a quiz starts."""

from collections.abc import Callable
from typing import Annotated

from typing_extensions import TypedDict

from slaptable_engine.forms import Asking, Choice, Number
from slaptable_engine.words import counted

MOST_POINTS = 1000


def _teams(asking: Asking) -> dict[int, str]:
    players = len(asking.players)
    return {players: "Each alone"} | {count: f"{count} teams" for count in range(2, players)}


def _counting(noun: str, zero: str = "") -> Callable[[int], str]:
    return lambda number: counted(number, noun) if number else zero


class Settings(TypedDict):
    """Seats join the `teams` in turn. A `target` or an `answer_s` of 0 means no limit."""

    teams: Annotated[int, Choice("Teams", _teams, shown=lambda asking: len(asking.players) > 2)]
    target: Annotated[
        int,
        Number(
            "To win",
            0,
            100 * MOST_POINTS,
            step=5,
            words=_counting("point", "No end"),
            default=10,
            remembered=True,
        ),
    ]
    points: Annotated[
        int,
        Number("A right answer scores", 1, MOST_POINTS, words=_counting("point"), remembered=True),
    ]
    penalty: Annotated[
        int,
        Number(
            "A wrong one costs",
            0,
            MOST_POINTS,
            words=_counting("point", "Nothing"),
            remembered=True,
        ),
    ]
    answer_s: Annotated[
        int,
        Number(
            "Time to answer",
            0,
            120,
            step=5,
            words=_counting("second", "No clock"),
            default=10,
            remembered=True,
        ),
    ]
