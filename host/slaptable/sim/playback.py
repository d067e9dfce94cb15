"""Works a unit's switches so that it reports what a trace recorded."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence

from slaptable.inputs.debounce import CONFIRM_US, RELEASE_US
from slaptable.sim.board import Board, SimulatedBoard
from slaptable.sim.live import SimulatedUnit
from slaptable.sim.rig import Rig
from slaptable.traces.trace import INTERRUPTIONS, Mark, Row
from slaptable_engine import BadInput

_LEAD_US = 100_000  # With this lead, even a row at time 0 is planned before it is due.
# Rows are planned in batches, each row at least this early, so that a busy computer delays none.
_AHEAD_US = 2_000_000
_LONGEST_SILENCE_US = 3_600_000_000  # This is longer than anything that a table waits for.
_LONGEST_SLEEP_US = 1_000_000
_LAST_REPORT_US = 10_000  # A unit needs this long to report what came before its loss.
_RESTART_US = 50_000  # A unit needs this long to boot and shake hands again.


def check_playable(rows: Sequence[Row], board: Board, name: object) -> None:
    if (paddle := max((row.paddle for row in rows), default=0)) > board.paddles:
        raise BadInput(f"{name}: it uses paddle {paddle}, and this unit has {board.paddles}.")
    if not isinstance(board, SimulatedBoard) and any(row.uncertainty_us for row in rows):
        raise BadInput(
            f"{name}: it has uncertainties, which the emulated firmware cannot report. "
            "Play it on the simulated unit."
        )


def steps(
    rig: Rig, rows: Iterable[Row], start_us: int, at_mark: Callable[[Mark], None] = lambda _: None
) -> Iterator[int]:
    """Plans each row on the rig. The caller runs the rig until each time that this yields."""
    pressed_us: dict[int, int] = {}
    due_us, lost_us, is_away = start_us, None, False
    for due_us, row in _timed(rows, start_us):
        if row.edge in INTERRUPTIONS:
            is_back = is_away or row.edge == "restart"
            yield due_us - _RESTART_US if is_back else due_us + _LAST_REPORT_US
            rig.board.reset()
            rig.to_host.hold(due_us)
            for paddle in pressed_us:  # The next rows say which are still down.
                rig.move_cleanly(paddle, False, rig.now_us)
            pressed_us, lost_us = {}, due_us
        if row.edge == "down" or row.edge == "up":
            if due_us > rig.now_us + 2 * _AHEAD_US:
                yield due_us - _AHEAD_US
            if row.edge == "down" and row.paddle not in pressed_us:
                pressed_us[row.paddle] = due_us
                closing_us = rig.now_us if due_us == lost_us else due_us
                rig.move_cleanly(row.paddle, True, closing_us, row.uncertainty_us)
            elif row.edge == "up" and row.paddle in pressed_us:
                rig.move_cleanly(row.paddle, False, _opening_us(pressed_us.pop(row.paddle), due_us))
        else:
            at_mark(row.edge)
        is_away = row.edge == "lost"  # A recording has another such row when the unit is back.
    yield due_us


def _timed(rows: Iterable[Row], start_us: int) -> Iterator[tuple[int, Row]]:
    due_us, previous_us = start_us, 0
    for row in rows:
        due_us += min(row.time_us - previous_us, _LONGEST_SILENCE_US)
        previous_us = row.time_us
        yield due_us, row


def _opening_us(pressed_us: int, released_us: int) -> int:
    """Takes off the delay with which a unit stamps a release. A quicker one was typed by hand."""
    is_late = released_us - pressed_us >= RELEASE_US
    return max(released_us - RELEASE_US * is_late, pressed_us + CONFIRM_US)


class PlayingUnit(SimulatedUnit):
    """A unit that plays a trace in real time."""

    def check(self, rows: Sequence[Row], name: object) -> None:
        check_playable(rows, self._rig.board, name)

    def play(self, rows: Iterable[Row]) -> None:
        """Returns once the last row is due."""
        planned = steps(self._rig, rows, self.now_us + _LEAD_US)
        while True:
            with self._now():
                until_us = next(planned, None)
            if until_us is None:
                return
            while (left_us := until_us - self.now_us) > 0:
                time.sleep(min(left_us, _LONGEST_SLEEP_US) / 1e6)
