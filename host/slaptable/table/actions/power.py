"""Switching the computer off. The table only asks: whoever runs it does the switching."""

from slaptable.errors import Forbidden
from slaptable.table.table import Table


def switch_off(table: Table) -> None:
    """Every move is stored already, so a game in play goes on at the next start."""
    if table.computer.power is None:
        raise Forbidden("Only the installed service can switch its computer off.")
    table.outbox.switch_off |= table.computer.power == "on"
    table.computer.power = "off"


def stay_on(table: Table, reason: str) -> None:
    """The computer refused."""
    table.computer.power = "on"
    table.notices.tell("trouble", reason)
