"""Switching the computer off, and its hotspot. The table only asks, and the daemon does it."""

from slaptable.errors import Forbidden
from slaptable.table.table import Table


def switch_off(table: Table) -> None:
    """Every move is stored already, so a game in play goes on at the next start."""
    if table.computer.power is None:
        raise Forbidden("Only the installed service can switch its computer off.")
    table.outbox.switch_off |= table.computer.power == "on"
    table.computer.power = "off"


def what_is_saved(table: Table) -> str:
    playing = table.match and not table.match.over
    saved = "This game is saved, and goes on next time." if playing else "Every game is saved."
    return table.computer.upkeep.fault or f"{saved} To start again, unplug and plug in."


def switch_hotspot(table: Table, on: bool) -> None:
    table.outbox.hotspot = on


def stay_on(table: Table, reason: str) -> None:
    """Tells people that the computer has refused to switch off."""
    table.computer.power = "on"
    table.notices.tell("trouble", reason)
