"""slaptable doctor"""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from slaptable.doctor.computer import examine_computer
from slaptable.doctor.findings import Finding, examine
from slaptable.doctor.report import exit_if_failed, show
from slaptable.doctor.walk import exercise_link, walk
from slaptable.paths import data_folder
from slaptable.pi.pins import Pins, read_pins
from slaptable.sim.live import SimulatedUnit
from slaptable.unit import ports
from slaptable.unit.events import NEXT, PADDLES, Unit
from slaptable.unit.serial_unit import SerialUnit
from slaptable.unit.watch import Watch, greet
from slaptable_engine import BadInput


def doctor(
    port: Annotated[
        str | None, typer.Option(help="The unit's serial port.", show_default="found by itself")
    ] = None,
    sim: Annotated[bool, typer.Option("--sim", help="Try it on a simulated unit.")] = False,
    pins: Annotated[
        Path | None, typer.Option(help="A pins file.", show_default="pins.toml in the data folder")
    ] = None,
    paddles: Annotated[
        int | None,
        typer.Option(
            min=0, max=PADDLES, help="How many paddles to try.", show_default="all, at a terminal"
        ),
    ] = None,
    wait: Annotated[int, typer.Option(min=3, max=600, help="Seconds to wait for a press.")] = 15,
    as_json: Annotated[bool, typer.Option("--json", help="Print the findings as JSON.")] = False,
) -> None:
    """Check the computer, the unit and each paddle, with remedies."""
    if sim and (port or pins):
        raise BadInput("--sim has a unit of its own, so it takes no --port or --pins.")
    if paddles is None:
        paddles = PADDLES if sim or sys.stdout.isatty() else 0
    findings = []
    for finding in _simulated(paddles, wait) if sim else _real(port, pins, paddles, wait):
        findings.append(finding)
        if not as_json:
            show([finding])
    if as_json:
        typer.echo(json.dumps({"findings": [asdict(finding) for finding in findings]}))
    exit_if_failed(findings)


def _simulated(paddles: int, wait_s: int) -> Iterator[Finding]:
    yield Finding("Simulator", "ok", "This unit is simulated, and presses its own paddles.")
    with closing(SimulatedUnit()) as simulated:
        unit = SerialUnit(simulated.url)
        yield from _try_unit(unit, _turns(paddles, Pins()), simulated.tap, wait_s)


def _real(port: str | None, pins_file: Path | None, paddles: int, wait_s: int) -> Iterator[Finding]:
    if not pins_file and (usual := data_folder() / "pins.toml").exists():
        pins_file = usual
    pins = read_pins(pins_file) if pins_file else Pins()
    if not pins.paddles:
        candidates = [port] if port else ports.shortlist()
        findings = examine_computer(candidates)
        yield from findings
        if sum(finding.level == "fail" for finding in findings) >= max(1, len(candidates)):
            return  # no port is free, and opening a held one would disturb its holder
        port = _likeliest(candidates)
    unit: Unit = SerialUnit(port)
    if pins_file:
        from slaptable.pi.header import with_header  # gpiozero is slow to load

        unit = with_header(unit, pins_file)
    yield from _try_unit(unit, _turns(paddles, pins), _ask, wait_s)


def _likeliest(candidates: list[str]) -> str | None:
    ours = (port for port in candidates if len(candidates) == 1 or greet(port).firmware)
    return next(ours, candidates[0] if candidates else None)


def _turns(paddles: int, pins: Pins) -> list[int]:
    turns = list(range(1, min(paddles, len(pins.paddles) or PADDLES) + 1))
    has_next = pins.next or not pins.paddles
    return [*turns, NEXT] if turns and has_next else turns


def _try_unit(
    unit: Unit, turns: list[int], ask: Callable[[int], None], wait_s: int
) -> Iterator[Finding]:
    with Watch(unit) as watch:
        if watch.settle().state == "ready":
            exercise_link(watch)
        yield from examine(watch.status, unit.health())
        if watch.status.state == "ready":
            yield from walk(watch, turns, ask, wait_s)
            if watch.status.state != "ready":
                remedy = "Look for a short at that paddle or its lamp, or a loose USB cable."
                yield Finding("Unit", "fail", "Lost in the middle of the check.", remedy)


def _ask(paddle: int) -> None:
    request = "Press NEXT." if paddle == NEXT else f"Slap paddle {paddle}. Its lamp should be lit."
    typer.echo(f"...   {request}", err=True)
