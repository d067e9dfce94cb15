"""slaptable flash"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from slaptable.appliance.loan import unit_from_the_service
from slaptable.cli import boards
from slaptable.inputs.serial_unit.flashing import flash_board
from slaptable.inputs.serial_unit.shipped import save_library
from slaptable.inputs.serial_unit.usb_ports import Port
from slaptable.progress import waiting
from slaptable_engine import BadInput


def flash(
    port: Annotated[
        str | None, typer.Option(help="The board's serial port.", show_default="found by itself")
    ] = None,
    yes: Annotated[
        bool, typer.Option("--yes", "-y", help="Overwrite the board without asking.")
    ] = False,
    library: Annotated[
        Path | None,
        typer.Option(
            metavar="ZIP", help="Save the library for any other Arduino, and flash nothing."
        ),
    ] = None,
) -> None:
    if not library:
        with unit_from_the_service(port), ExitStack() as progress:
            owner = _AtTheTerminal(yes, progress)
            flash_board(port, boards.known_here(), owner, owner.tell)
    elif port:
        raise BadInput("--library saves a file and flashes nothing, so it takes no --port.")
    elif library.exists() and not yes:
        raise BadInput(f"{library} exists. Choose another name, or replace it with --yes.")
    else:
        save_library(library)
        typer.echo(
            f"Saved {library}. In the Arduino IDE:\n"
            "1. Sketch → Include Library → Add .ZIP Library, and choose that file.\n"
            "2. File → Examples → Slaptable → PaddleUnit. Its first lines give the pins.\n"
            "3. Choose your board, and upload."
        )


@dataclass(frozen=True)
class _AtTheTerminal:
    says_yes: bool  # This allows overwriting, but never chooses a board, which may be a printer.
    progress: ExitStack  # This holds the "Waiting" display, which is closed for each message.

    def tell(self, news: str) -> None:
        with self._speaking():
            typer.echo(news)

    def vouches_for(self, port: Port) -> bool:
        with self._speaking():
            return boards.is_the_unit(port)

    def may_overwrite(self, where: str) -> bool:
        with self._speaking():
            return self.says_yes or boards.confirm(
                f"The board on {where} is new, or runs some other program, which would be lost. "
                "Overwrite it?"
            )

    @contextmanager
    def _speaking(self) -> Iterator[None]:
        self.progress.close()
        yield
        self.progress.enter_context(waiting("Waiting for the board"))
