"""The unit, as the table last heard of it."""

from dataclasses import dataclass, field, replace

from slaptable.inputs.events import Status
from slaptable.table.hardware.check import PaddleCheck
from slaptable.table.seating.viewer import Viewer
from slaptable_engine import BadInput

_SEARCHING = Status("searching", "Looking for the unit.")


@dataclass
class Unit:
    simulated: bool = False
    lamps: frozenset[int] = frozenset()  # The lamps that the table has asked for.
    # The lamps that the shipped firmware has lit in an emulator. None for any other unit.
    emulated_lamps: frozenset[int] | None = None
    status: Status = _SEARCHING
    check: PaddleCheck = field(default_factory=PaddleCheck)
    checked_by: tuple[Viewer, int] | None = None  # Who last asked the check for a paddle, and when.

    @property
    def is_ready(self) -> bool:
        return self.status.state == "ready"

    @property
    def is_being_checked(self) -> bool:
        return self.check.paddle is not None

    def hear(self, status: Status) -> None:
        """A unit that is away is expected back, with as many paddles."""
        paddles = (status if status.state == "ready" else self.status).paddles
        self.status = replace(status, paddles=paddles)

    def require_paddle(self, paddle: int | None) -> None:
        if paddle and paddle > self.status.paddles:
            raise BadInput(f"There is no paddle {paddle}: the unit has {self.status.paddles}.")
