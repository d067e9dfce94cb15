"""Scores and the score sheet as JSON."""

from typing import NotRequired

from typing_extensions import TypedDict


class ScoreView(TypedDict):
    books: int
    cards: int
    left: int
    bonus: int
    total: int
    total_only: NotRequired[bool]  # True if only the total is known. The four lines are then 0.


class SheetView(TypedDict):
    rounds: list[list[ScoreView]]  # by round, then team
    counted: int  # how many of them count: the game may turn out to have been won earlier
    minimums: list[list[int]]  # what each team needed to open
    starters: list[int]  # the seat that started each round
    # The seats that played, by round and then team. It is there only if the players have changed.
    players: NotRequired[list[list[list[int]]]]
    running_totals: list[list[int]]
    totals: list[int]
    over: bool
    winners: list[int]  # teams
    progress: str
