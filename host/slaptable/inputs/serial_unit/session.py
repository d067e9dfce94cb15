"""One unbroken stretch of a link: edges in and commands out, each exactly once and in order."""

from slaptable.inputs.events import Bounce, Edge, Horizon, Tone, UnitEvent
from slaptable.inputs.serial_unit.clock_fit import ClockFit
from slaptable.inputs.serial_unit.messages import (
    CLOCK_RANGE_US,
    COMMAND_NUMBERS,
    EDGE_NUMBERS,
    Ack,
    Command,
    Hello,
    Report,
    ahead,
)
from slaptable.inputs.serial_unit.uncertainty import Uncertainty

_RESEND_US = 100_000
# A horizon this far back is no repeat: the host has slept through half the range of the clock.
_OLDEST_HORIZON_US = 10_000_000
# A report can be late but never early, unless the host's clock stood still while it slept.
_EARLIEST_REPORT_US = 1_000_000


class ClockJumped(Exception):
    """The unit's stamps can no longer be placed on the session's time line."""


class HostSlept(Exception):
    """The unit's clock has run on while the table's clock stood still."""


class Inbox:
    """Turns reports into events, on a time line that starts at `start_us` and never wraps."""

    def __init__(self, hello: Hello, uncertainty: Uncertainty, start_us: int, now_us: int) -> None:
        self._session = hello.session
        self._uncertainty = uncertainty
        self._shift_us = hello.opened_us - start_us
        self._fit = ClockFit()
        self._next_edge = 0
        self._owes_ack = False
        self.horizon = Horizon(start_us, self._fit.observe(start_us, now_us))
        self.latest_us = start_us  # the latest time of any edge or horizon delivered

    def repeats(self, report: Report) -> bool:
        return bool(report.edges) and self._seen(report) > 0

    def take(self, report: Report, now_us: int) -> list[UnitEvent]:
        self._owes_ack |= bool(report.edges)
        seen = self._seen(report)
        if not 0 <= seen <= len(report.edges):
            return []  # This report is old, or it follows a lost one that the unit will resend.
        fresh = [(raw, self._unwrap(raw.time_us)) for raw in report.edges[seen:]]
        horizon_us, known_us = self._unwrap(report.horizon_us), self.horizon.time_us
        if horizon_us < known_us - _OLDEST_HORIZON_US or any(at < known_us for _, at in fresh):
            raise ClockJumped
        passed_us = max([horizon_us, *(at for _, at in fresh)]) - known_us
        if passed_us > now_us - self.horizon.table_us + _EARLIEST_REPORT_US:
            raise HostSlept

        events: list[UnitEvent] = []
        for raw, time_us in fresh:
            if not raw.down:
                events.append(Bounce(raw.paddle, raw.span_us))
            events.append(Edge(raw.paddle, raw.down, time_us, self._uncertainty.of_edge_us(raw)))
            self.latest_us = max(self.latest_us, time_us)
        self._next_edge = (self._next_edge + len(fresh)) % EDGE_NUMBERS
        if horizon_us > known_us:
            table_us = max(self._fit.observe(horizon_us, now_us), self.horizon.table_us)
            self.horizon = Horizon(horizon_us, table_us)
            self.latest_us = max(self.latest_us, horizon_us)
        return [*events, self.horizon]

    def due_ack(self) -> Ack | None:
        owed, self._owes_ack = self._owes_ack, False
        return Ack(self._session, self._next_edge) if owed else None

    def _seen(self, report: Report) -> int:
        return ahead(self._next_edge, report.first, EDGE_NUMBERS)

    def _unwrap(self, raw_us: int) -> int:
        near_us = self.horizon.time_us
        return near_us + ahead(raw_us - self._shift_us, near_us, CLOCK_RANGE_US)


class Outbox:
    """Keeps one command on the line at a time. Requests made meanwhile go into the next one."""

    def __init__(self, session: int) -> None:
        self._session = session
        self._number = 0
        self._lamps_sent: frozenset[int] | None = None
        self.unanswered: Command | None = None
        self._sent_us = 0
        self.sendings = 0  # how often the latest command has been sent
        self.tune: tuple[Tone, ...] = ()
        self.hurried = False  # True forces a command, whose answer brings a horizon at once.

    def answer(self, report: Report, now_us: int) -> int | None:
        """The round trip in µs, if this report answers a command that was sent only once."""
        if not self.unanswered or report.next_command != self._number:
            return None
        self.unanswered = None
        return now_us - self._sent_us if self.sendings == 1 else None

    def due_command(self, lamps: frozenset[int], now_us: int) -> Command | None:
        if not self.unanswered:
            if lamps == self._lamps_sent and not (self.tune or self.hurried):
                return None
            self.unanswered = Command(self._session, self._number, lamps, self.tune)
            self._number = (self._number + 1) % COMMAND_NUMBERS
            self._lamps_sent, self.tune, self.sendings = lamps, (), 0
            self.hurried = False
        elif now_us - self._sent_us < _RESEND_US:
            return None
        self._sent_us = now_us
        self.sendings += 1
        return self.unanswered

    def last_commands(self) -> list[Command]:
        """Returns the commands that put the lamps out, to be sent without awaiting an answer."""
        dark = Command(self._session, self._number, frozenset())
        return [self.unanswered, dark] if self.unanswered else [dark]
