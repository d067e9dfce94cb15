"""`slaptable judge` has the referee judge a recording."""

import json
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import typer

from slaptable.inputs.events import MOST_PADDLES, NEXT, UNIT, Edge, Horizon, Lost, UnitEvent
from slaptable.inputs.presses import Listening, Presses
from slaptable.progress import on_a_terminal
from slaptable.traces import trace
from slaptable_engine import BadInput
from slaptable_engine.referee import Lineup, Verdict
from slaptable_engine.words import listed

_LONG_ENOUGH_US = 60_000_000  # This is long enough for the last contest to time out.
_ROWS_AT_ONCE = 100


def judge(
    path: Annotated[Path, typer.Argument(metavar="TRACE", help="CSV, from monitor --record.")],
    players: Annotated[int, typer.Option(metavar="N", help="Paddles 1 to N are the seats.")],
    current: Annotated[int, typer.Option(metavar="SEAT", help="The seat on turn throughout.")],
    as_json: Annotated[bool, typer.Option("--json", help="A line of JSON per contest.")] = False,
) -> None:
    if not 2 <= players <= MOST_PADDLES:
        raise BadInput(f"--players must be 2 to {MOST_PADDLES}, not {players}.")
    if not 1 <= current <= players:
        raise BadInput(f"--current must be a seat from 1 to {players}, not {current}.")
    rows = trace.read(path)
    for paddle in sorted({row.paddle for row in rows if row.paddle > players}):
        print(f"Ignoring paddle {paddle}: there are only {players} players.", file=sys.stderr)
    if any(row.paddle == NEXT and row.edge == "down" for row in rows):
        print("Ignoring NEXT. To follow a game's turns, use `slaptable replay`.", file=sys.stderr)

    told = _as_json if as_json else _in_words
    lines = list(map(told, _verdicts(rows, Lineup(frozenset(range(1, players + 1)), current))))
    if lines or not as_json:
        print("\n".join(lines) or "Nobody pressed a paddle.")


def _verdicts(rows: Sequence[trace.Row], lineup: Lineup) -> Iterator[Verdict | None]:
    """Yields each contest's verdict as a table would reach it, or None if the contest is void."""
    presses, start_us = Presses(), rows[0].time_us if rows else 0
    presses.hear(UNIT, Horizon(start_us, start_us), start_us)
    presses.listen(Listening(lineup, {UNIT: {seat: seat for seat in lineup.seats}}), start_us)
    for event in _events(rows):
        if (void := presses.hear(UNIT, event, start_us)) and void.in_contest:
            yield None
        while isinstance(event, Horizon) and (settled := presses.settle(start_us)):
            for occurrence in settled.occurrences:
                if isinstance(occurrence, Verdict):
                    yield occurrence


def _events(rows: Sequence[trace.Row]) -> Iterator[UnitEvent]:
    """Like a unit on a slow link, this reports many edges with each horizon."""
    for start in on_a_terminal(range(0, len(rows), _ROWS_AT_ONCE), "Judging"):
        for time_us, paddle, edge, uncertainty_us in rows[start : start + _ROWS_AT_ONCE]:
            if edge == "down" or edge == "up":
                yield Edge(paddle, edge == "down", time_us, uncertainty_us)
            elif edge in trace.INTERRUPTIONS:
                yield from (_horizon(time_us + 1), Lost("unplugged"), _horizon(time_us))
        yield _horizon(time_us)
    if rows:
        yield _horizon(rows[-1].time_us + _LONG_ENOUGH_US)


def _horizon(time_us: int) -> Horizon:
    return Horizon(time_us, time_us)


def _as_json(verdict: Verdict | None) -> str:
    if not verdict:
        return json.dumps({"kind": "void"})
    if verdict.kind == "fake":
        return json.dumps({"kind": "fake", "caught": verdict.caught})
    return json.dumps({"kind": "slap", "order": verdict.order, "last": verdict.last})


def _in_words(verdict: Verdict | None) -> str:
    if not verdict:
        return "Void: the unit was lost during this contest."
    if verdict.kind == "fake":
        ruling = f"Fake: {_seats(verdict.caught)} fell for it."
    elif verdict.absent:
        ruling = f"Slap: {_seats(verdict.last)} never pressed."
    else:
        ruling = f"Slap: {_seats(verdict.last)} {'tied for' if verdict.last[1:] else 'was'} last."
    finish = (f"seat {at.seat} +{at.offset_us / 1000:.3f} ms" for at in verdict.landings)
    return f"{ruling} ({', '.join(finish)})"


def _seats(seats: tuple[int, ...]) -> str:
    return f"{'seats' if seats[1:] else 'seat'} {listed(map(str, seats))}"
