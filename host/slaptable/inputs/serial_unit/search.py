"""Which ports may be opened. Opening one resets its board, which may be somebody's printer.

A port is opened by itself only if it is known as the unit's. Any other is opened once each time
that somebody vouches for it: by naming it, by a yes, or by plugging it in when asked to. A known
port that does not answer is forgotten, since it may be another device by now.
"""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace

from slaptable.inputs.events import Board, Status
from slaptable.inputs.serial_unit import ports, usb_ports
from slaptable.inputs.serial_unit.holders import PortHeld
from slaptable.inputs.serial_unit.known_boards import KnownBoards
from slaptable.inputs.serial_unit.usb_ports import Port
from slaptable_engine.words import listed

PLUG_IN_US = 30_000_000  # how long the table asks for a board to be plugged in again

_NONE_KNOWN = Status("searching", "No paddle unit is known yet.")

# A unit that has answered, and then fails, is tried again after a pause that doubles.
_FIRST_PAUSE_US = 2_000_000
_LONGEST_PAUSE_US = 60_000_000
_TRIES_OF_A_SERIAL_NUMBER = 3  # The same board may since have been given another job.


@dataclass
class _Plugged:
    """What has happened to a port since it was plugged in."""

    vouched: bool = False
    declined: bool = False
    answered: bool = False
    trouble: Status | None = None
    failures: int = 0
    paused_until_us: int = 0


class Search:
    def __init__(self, named_port: str | None, known: KnownBoards) -> None:
        self.question_is_shown = False  # on a screen that somebody has open
        self._named_port = named_port
        self._known = known
        self._plugged: dict[Port, _Plugged] = {}
        self._asked_back: Port | None = None
        self._asked_until_us = 0

    def look(self, now_us: int) -> list[Port]:
        """The ports that may be opened now."""
        named = self._named_port
        present = [usb_ports.find(named)] if named else usb_ports.listed()
        if named and _is_a_missing_file(named):
            self.start_afresh()
        if now_us >= self._asked_until_us:
            self._asked_back = None
        # New ports are noted before missing ones, so that a board which was plugged in while the
        # unit was in use is not taken for the unit coming back.
        for port in present:
            if port not in self._plugged:
                self._plugged[port] = _Plugged(vouched=self._was_asked_for(port))
        for port in [port for port in self._plugged if port not in present]:
            self._see_off(port, now_us)
        return [port for port in present if self._may_open(port, now_us)]

    def answer(self, name: str, is_unit: bool) -> None:
        for port in [port for port in self._plugged if port.name == name]:
            self._plugged[port] = _Plugged(vouched=is_unit, declined=not is_unit)
            if not is_unit:
                self._known.note(port, "other")

    def keeps_failing(self, port: Port) -> bool:
        return self._plugged[port].failures > 0

    def refused(self, port: Port, error: Exception) -> None:
        """The port could not be opened, or another program has opened it too."""
        plugged = self._plugged[port]
        plugged.trouble = ports.explain(port.name, error)
        if isinstance(error, PortHeld) and not self._named_port:
            plugged.vouched = False  # A mistaken yes must not seize a printer once it is free.

    def answered(self, port: Port) -> None:
        # Whatever is plugged in beside the unit is evidently something else.
        self._plugged = {other: _Plugged(declined=True) for other in self._plugged}
        self._plugged[port] = _Plugged(answered=True)
        self._asked_back = None
        self._known.note(port, "unit")

    def failed(self, port: Port, why: Status, now_us: int) -> None:
        plugged = self._plugged[port]
        plugged.vouched, plugged.trouble = False, why
        if why.firmware:  # It is a unit, but its firmware does not match.
            plugged.answered = True
            self._known.note(port, "unit")
        pause_us = min(_FIRST_PAUSE_US * 2**plugged.failures, _LONGEST_PAUSE_US)
        plugged.failures, plugged.paused_until_us = plugged.failures + 1, now_us + pause_us
        tries = _TRIES_OF_A_SERIAL_NUMBER if port.serial_number else 1
        if not plugged.answered and plugged.failures >= tries and self._known.of(port) == "unit":
            self._known.note(port, None)

    def lost(self, port: Port) -> None:
        """Forgets what happened on the port, since another device may appear there."""
        self._plugged[port] = _Plugged(vouched=self._named_port is not None)

    def start_afresh(self) -> None:
        """Treats every port as newly plugged in, and not in answer to a question."""
        self._plugged, self._asked_back = {}, None

    def status(self) -> Status:
        """Returns the status to show while no unit is ready."""
        troubles = [each.trouble for each in self._plugged.values() if each.trouble]
        unasked = [port for port in self._plugged if self._is_in_question(port)]
        could_be = [port for port in self._plugged if port.could_be_a_unit]
        if troubles:
            status = troubles[0]
        else:
            status = _NONE_KNOWN if unasked else ports.nothing_to_try()
            if could_be:
                status = replace(status, message=f"{status.message} {_left_alone(could_be)}")
        boards = tuple(
            Board(port.name, port.title, in_question=port in unasked and not self._asked_back)
            for port, plugged in self._plugged.items()
            if not self._is_permitted(port) and (port.usb_ids or plugged.trouble)
        )
        return replace(status, boards=boards, question=self._question(unasked))

    def _see_off(self, port: Port, now_us: int) -> None:
        known_by_socket = self._known.of(port) == "unit" and not port.serial_number
        if not self._named_port and (known_by_socket or self._is_in_question(port)):
            self._asked_back, self._asked_until_us = port, now_us + PLUG_IN_US
        del self._plugged[port]

    def _was_asked_for(self, port: Port) -> bool:
        is_alike = self._asked_back and port.looks_like(self._asked_back)
        if is_alike and self.question_is_shown and self._known.of(port) != "other":
            self._asked_back = None
            return True
        return self._named_port is not None

    def _is_permitted(self, port: Port) -> bool:
        plugged = self._plugged[port]
        return plugged.vouched or plugged.answered or self._known.of(port) == "unit"

    def _may_open(self, port: Port, now_us: int) -> bool:
        return self._is_permitted(port) and now_us >= self._plugged[port].paused_until_us

    def _is_in_question(self, port: Port) -> bool:
        plugged = self._plugged[port]
        is_settled = plugged.declined or plugged.trouble or self._known.of(port)
        unit_is_here = any(map(self._is_permitted, self._plugged))
        return port.could_be_a_unit and not is_settled and not unit_is_here

    def _question(self, unasked: Sequence[Port]) -> str | None:
        if self._asked_back:
            return "Plug the paddle unit in again, in any socket."
        if len(unasked) > 1:
            return "Which board is the paddle unit? Unplug it, and plug it in again."
        if unasked:
            return f"Is the {unasked[0].title} the paddle unit? If so, unplug it and plug it in."
        return None


def _is_a_missing_file(name: str) -> bool:
    """Whether the port's file has gone, the only sign that a pty or the like was unplugged."""
    is_a_file = os.name == "posix" and "://" not in name
    return is_a_file and not os.path.exists(name)  # noqa: PTH110 (never raises)


def _left_alone(boards: Sequence[Port]) -> str:
    names = listed([f"the {port.title} on {port.name}" for port in boards])
    return (
        f"Left alone, since trying a board restarts it: {names}. If that is the unit, say yes on "
        "the screen or at a terminal, or give `--port`."
    )
