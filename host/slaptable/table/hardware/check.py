"""What each switch has done since the paddle check began."""

from dataclasses import dataclass, field

from typing_extensions import TypedDict

from slaptable.inputs.events import (
    MOST_PADDLES,
    NEXT,
    PADDLES,
    Bounce,
    Edge,
    Held,
    Horizon,
    Lost,
    Status,
    UnitEvent,
)
from slaptable.inputs.presses import STUCK_US
from slaptable_engine.referee import Timing
from slaptable_engine.referee.gestures import Closing, Gestures


class CheckedPaddle(TypedDict):
    paddle: int
    presses: int
    jolts: int  # times that a neighbour shook it
    bounce_us: int | None
    down: bool
    stuck: bool


class CheckView(TypedDict):
    paddle: int  # The paddle that is being asked for. 0 is NEXT.
    paddles: list[CheckedPaddle]


@dataclass
class _Switch:
    presses: int = 0
    jolts: int = 0
    undecided: list[Closing] = field(default_factory=list)  # These may yet prove to be jolts.
    bounce_us: int | None = None  # The longest bounce so far.
    down_since_us: int | None = None

    def count_decided(self) -> None:
        self.presses += sum(closing.jolt is False for closing in self.undecided)
        self.jolts += sum(closing.jolt is True for closing in self.undecided)
        self.undecided = [closing for closing in self.undecided if closing.jolt is None]


class PaddleCheck:
    """Listens all the time, so that a paddle that stuck earlier is known when a check begins."""

    def __init__(self, paddles: int = PADDLES) -> None:
        self._paddles = paddles
        self.paddle: int | None = None  # the one being asked for; None between checks
        self._gestures = Gestures()
        self._switches = {paddle: _Switch() for paddle in (*range(1, MOST_PADDLES + 1), NEXT)}

    def ask_for(self, paddle: int | None, timing: Timing | None = None) -> None:
        if self.paddle is None:
            self._gestures = Gestures(timing)
            for number, switch in self._switches.items():
                self._switches[number] = _Switch(down_since_us=switch.down_since_us)
        self.paddle = paddle

    def hear(self, event: UnitEvent, now_us: int) -> None:
        if self.paddle is not None:
            self._count_closings(event)
        match event:
            case Edge(paddle, down):
                self._switches[paddle].down_since_us = now_us if down else None
            case Bounce(paddle, duration_us):
                switch = self._switches[paddle]
                switch.bounce_us = max(switch.bounce_us or 0, duration_us)
            case Held(paddles):
                for paddle in paddles:
                    self._switches[paddle].down_since_us = now_us
            case Status(state="ready", paddles=count):
                self._paddles = count
                self.paddle = self.paddle and min(self.paddle, count)
            case Lost():
                for switch in self._switches.values():
                    switch.down_since_us = None

    def _count_closings(self, event: UnitEvent) -> None:
        match event:
            case Edge(paddle, down, time_us):
                self._gestures.edge(paddle, down, time_us)
            case Horizon(time_us):
                for gesture in self._gestures.advance(time_us):
                    if gesture.kind == "press":
                        self._switches[gesture.contact].undecided.append(gesture.closing)
                for switch in self._switches.values():
                    switch.count_decided()
            case Lost():
                self._gestures.forget()

    def view(self, now_us: int) -> CheckView | None:
        if self.paddle is None:
            return None
        return {
            "paddle": self.paddle,
            "paddles": [
                {
                    "paddle": paddle,
                    "presses": switch.presses,
                    "jolts": switch.jolts,
                    "bounce_us": switch.bounce_us,
                    "down": switch.down_since_us is not None,
                    "stuck": now_us - (switch.down_since_us or now_us) >= STUCK_US,
                }
                for paddle, switch in self._switches.items()
                if paddle <= self._paddles
            ],
        }
