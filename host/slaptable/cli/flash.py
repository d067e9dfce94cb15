"""slaptable flash"""

from typing import Annotated

import typer

from slaptable.unit.flashing import flash_board


def flash(
    port: Annotated[
        str | None, typer.Option(help="The board's serial port.", show_default="found by itself")
    ] = None,
    yes: Annotated[
        bool, typer.Option("--yes", "-y", help="Overwrite any board without asking.")
    ] = False,
) -> None:
    """Put the firmware on an Arduino Uno or Nano."""
    flash_board(port, lambda found: yes or _ask(found), typer.echo)


def _ask(port: str) -> bool:
    try:
        return typer.confirm(
            f"The board on {port} is new, or runs some other program, which would be lost. "
            "Overwrite it?"
        )
    except typer.Abort:  # Ctrl+C, or nobody is there to answer
        typer.echo()
        return False
