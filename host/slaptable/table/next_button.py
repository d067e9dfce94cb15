"""Tells a tap of NEXT from a hold."""

from typing import Literal

HOLD_US = 800_000


class NextButton:
    def __init__(self) -> None:
        self.hold_at_us: int | None = None

    def edge(self, down: bool, now_us: int) -> Literal["tap"] | None:
        was_down = self.hold_at_us is not None
        self.hold_at_us = now_us + HOLD_US if down else None
        return "tap" if was_down and not down else None

    def held(self, now_us: int) -> bool:
        """True once for each hold, while the button is still down."""
        if self.hold_at_us is None or now_us < self.hold_at_us:
            return False
        self.forget()
        return True

    def forget(self) -> None:
        self.hold_at_us = None
