"""What each switch has done since the paddle check began."""

from dataclasses import dataclass

from slaptable.table.paddles import STUCK_US
from slaptable.unit.events import NEXT, PADDLES, Bounce, Edge, Held, Lost, UnitEvent
from slaptable_engine.game import Json


@dataclass
class _Switch:
    presses: int = 0
    bounce_us: int | None = None  # the worst
    down_since_us: int | None = None


class PaddleCheck:
    """Listens all the time, so that a paddle that stuck earlier is known when a check begins."""

    def __init__(self) -> None:
        self.paddle: int | None = None  # the one being asked for; None between checks
        self._switches = {paddle: _Switch() for paddle in (*range(1, PADDLES + 1), NEXT)}

    def ask_for(self, paddle: int | None) -> None:
        if self.paddle is None:
            for switch in self._switches.values():
                switch.presses, switch.bounce_us = 0, None
        self.paddle = paddle

    def hear(self, event: UnitEvent, now_us: int) -> None:
        match event:
            case Edge(paddle, down):
                self._switches[paddle].presses += down
                self._switches[paddle].down_since_us = now_us if down else None
            case Bounce(paddle, duration_us):
                switch = self._switches[paddle]
                switch.bounce_us = max(switch.bounce_us or 0, duration_us)
            case Held(paddles):
                for paddle in paddles:
                    self._switches[paddle].down_since_us = now_us
            case Lost():
                for switch in self._switches.values():
                    switch.down_since_us = None

    def view(self, now_us: int) -> Json | None:
        if self.paddle is None:
            return None
        return {
            "paddle": self.paddle,
            "paddles": [
                {
                    "paddle": paddle,
                    "presses": switch.presses,
                    "bounce_us": switch.bounce_us,
                    "down": switch.down_since_us is not None,
                    "stuck": now_us - (switch.down_since_us or now_us) >= STUCK_US,
                }
                for paddle, switch in self._switches.items()
            ],
        }
