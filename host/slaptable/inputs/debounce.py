"""The firmware's debouncer (firmware/core/debounce.c), driven by edges instead of a loop."""

from typing import Literal, NamedTuple

CONFIRM_US = 500
WINDOW_US = 13_000
SETTLE_US = 10_000
RELEASE_US = 30_000
_LONGEST_BOUNCE_US = 0xFFFF


class RawEdge(NamedTuple):
    paddle: int
    down: bool
    time_us: int
    span_us: int = 0  # For a release, its press's bounce. For a press, how late its stamp may be.


class Contact:
    """Call `change` at each raw edge, and `expire` at `due_us` if no edge comes before that.

    While the state is "touched", the contact may still turn out to be a press at `first_us`.
    """

    def __init__(self, paddle: int, closed: bool) -> None:
        self.state: Literal["up", "touched", "down"] = "down" if closed else "up"
        self.first_us = 0
        self.due_us: int | None = None  # when `expire` has something to decide
        self._paddle = paddle
        self._closed = closed
        self._changed_us = 0
        self._closed_for_us = 0
        self._bounce_us = 0
        self._settled = True

    def change(self, closed: bool, now_us: int) -> None:
        if closed == self._closed:
            return
        if not closed:
            self._closed_for_us += now_us - self._changed_us
            self._settled |= now_us - self._changed_us >= SETTLE_US
        elif self.state == "up":
            self.state, self.first_us = "touched", now_us
            self._closed_for_us, self._bounce_us, self._settled = 0, 0, False
        elif not self._settled:
            self._bounce_us = min(now_us - self.first_us, _LONGEST_BOUNCE_US)
        self._closed, self._changed_us = closed, now_us

        if self.state == "down":
            self.due_us = None if closed else now_us + RELEASE_US
        elif closed:
            self.due_us = now_us + CONFIRM_US - self._closed_for_us
        else:
            self.due_us = max(now_us, self.first_us + WINDOW_US)

    def expire(self, now_us: int) -> RawEdge | None:
        self.due_us = None
        if self._closed:
            self.state = "down"
            return RawEdge(self._paddle, True, self.first_us)
        was_down, self.state = self.state == "down", "up"
        return RawEdge(self._paddle, False, now_us, self._bounce_us) if was_down else None
