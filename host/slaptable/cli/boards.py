"""Asking at the terminal which board is the unit."""

import sys
from pathlib import Path

import typer

from slaptable.appliance.installed import installed_service
from slaptable.inputs.serial_unit import usb_ports
from slaptable.inputs.serial_unit.known_boards import KnownBoards
from slaptable.inputs.serial_unit.usb_ports import Port
from slaptable.paths import data_folder


def tables_folder() -> Path:
    """The service's data folder if it is installed, or else the user's."""
    service = installed_service()
    return service.data if service else data_folder()


def known_here() -> KnownBoards:
    return KnownBoards(tables_folder())


def vouched_for(known: KnownBoards) -> str | None:
    """Unless a known unit is plugged in, asks about each board until one is said to be it."""
    here = usb_ports.listed()
    if known.units_among(here):
        return None
    boards = sorted(
        (port for port in here if port.could_be_a_unit), key=lambda port: bool(known.of(port))
    )
    return next((port.name for port in boards if is_the_unit(port)), None)


def is_the_unit(port: Port) -> bool:
    """A script's input is no answer, since whoever wrote it has not seen which board is meant."""
    return bool(sys.stdin and sys.stdin.isatty()) and confirm(
        f"Is the {port.title} on {port.name} the paddle unit? Trying it restarts it, which would "
        "stop a printer.",
        err=True,
    )


def confirm(question: str, err: bool = False) -> bool:
    try:
        return typer.confirm(question, err=err)
    except typer.Abort:  # Ctrl+C, or nobody is there to answer
        typer.echo(err=err)
        return False
