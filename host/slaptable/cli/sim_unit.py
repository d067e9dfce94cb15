"""`slaptable sim-unit`: a unit without hardware, for any program that opens a serial port."""

import os
import sys
from contextlib import closing, suppress
from pathlib import Path
from threading import Event
from typing import Annotated

import typer

from slaptable.errors import Fault
from slaptable.inputs.events import MOST_PADDLES, PADDLES
from slaptable.sim import SimulatedUnit
from slaptable.sim.board import SimulatedBoard
from slaptable.sim.playback import PlayingUnit
from slaptable.traces import trace
from slaptable_engine import BadInput


def sim_unit(
    path: Annotated[Path, typer.Argument(metavar="PATH", help="Where to link the port.")],
    emulated: Annotated[
        bool, typer.Option("--emulated", help="Run the Uno's real firmware, under simavr.")
    ] = False,
    play: Annotated[
        Path | None,
        typer.Option(metavar="TRACE", help="Work the switches as recorded, once a host connects."),
    ] = None,
) -> None:
    if os.name != "posix":
        raise Fault("This system has no ptys. Use `slaptable serve --sim` instead.")
    rows = trace.read(play) if play else []
    needs_a_pico = not emulated and any(row.paddle > PADDLES for row in rows)
    board = SimulatedBoard(paddles=MOST_PADDLES) if needs_a_pico else None
    with suppress(KeyboardInterrupt), closing(PlayingUnit(board=board, emulated=emulated)) as unit:
        unit.check(rows, play)
        _link(unit, path)
        print(f"{'An emulated' if emulated else 'A simulated'} unit is on {path}.", flush=True)
        if rows:
            unit.wait_for_host()
            first_s, last_s = rows[0].time_us / 1e6, rows[-1].time_us / 1e6
            print(f"Playing {play}, from {first_s:.1f} s to {last_s:.1f} s.", file=sys.stderr)
            unit.play(rows)
            print("The trace has ended.", file=sys.stderr)
        Event().wait()


def _link(unit: SimulatedUnit, path: Path) -> None:
    try:
        if path.is_symlink() and not path.exists():  # A killed sim-unit leaves a dead link.
            path.unlink()
        unit.on_pty(path)
    except FileExistsError:
        remedy = "Stop any sim-unit that is on it" if path.is_symlink() else "Remove it"
        raise BadInput(f"{path}: it exists already. {remedy}, or choose another path.") from None
    except OSError as error:
        raise BadInput(f"{path}: cannot link the port there: {error.strerror}.") from None
