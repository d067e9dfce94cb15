"""The quiz as JSON: its actions, results and state."""

from typing import Literal

from typing_extensions import TypedDict

from slaptable_engine.quiz.options import Settings

Phase = Literal["reading", "open", "answering", "over"]


class Ruling(TypedDict):
    type: Literal["open", "right", "wrong", "skip", "end", "undo"]


class Adjust(TypedDict):
    type: Literal["adjust"]
    team: int
    by: int


class TimeUp(TypedDict):
    type: Literal["time_up"]


Action = Ruling | Adjust | TimeUp


class Team(TypedDict):
    team: int
    name: str
    seats: list[int]
    score: int
    locked_out: bool


class Buzz(TypedDict):
    """If several buzzes were too close to tell apart, `seat` was drawn by lot from `tied`."""

    number: int
    seat: int
    tied: list[int]
    time_up: bool


class Latest(TypedDict):
    """The latest step of the quiz. `seat` is whoever answered."""

    type: Literal["open", "buzz", "right", "wrong", "skip", "adjust", "end", "undo"]
    seat: int | None


class State(TypedDict):
    phase: Phase
    question: int
    teams: list[Team]
    buzz: Buzz | None
    latest: Latest | None
    winners: list[int]
    can_undo: bool
    settings: Settings


class Result(TypedDict, total=False):
    contest: int
    seat: int
    undoes_verdict: bool
    scores: list[int]
