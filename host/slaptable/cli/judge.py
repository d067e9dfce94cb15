"""`slaptable judge`: a recording through the referee."""

import json
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated

import typer

from slaptable import trace
from slaptable.unit.events import PADDLES
from slaptable_engine import BadInput
from slaptable_engine.referee import Lineup, Referee, Verdict
from slaptable_engine.words import listed


def judge(
    path: Annotated[Path, typer.Argument(metavar="TRACE", help="CSV, from monitor --record.")],
    players: Annotated[int, typer.Option(metavar="N", help="Paddles 1 to N are the seats.")],
    current: Annotated[int, typer.Option(metavar="SEAT", help="The seat on turn throughout.")],
    as_json: Annotated[bool, typer.Option("--json", help="A line of JSON per contest.")] = False,
) -> None:
    """Replay a recording through the referee."""
    if not 2 <= players <= PADDLES:
        raise BadInput(f"--players must be 2 to {PADDLES}, not {players}.")
    if not 1 <= current <= players:
        raise BadInput(f"--current must be a seat from 1 to {players}, not {current}.")
    rows = trace.read(path)
    for paddle in sorted({row.paddle for row in rows if row.paddle > players}):
        print(f"Ignoring paddle {paddle}: there are only {players} players.", file=sys.stderr)

    outcomes = list(_replay(rows, Lineup(frozenset(range(1, players + 1)), current)))
    for outcome in outcomes:
        print(json.dumps(_as_json(outcome)) if as_json else _in_words(outcome))
    if not outcomes and not as_json:
        print("Nobody pressed a paddle.")


def _replay(rows: Iterable[trace.Row], lineup: Lineup) -> Iterator[Verdict | None]:
    """Each contest's verdict, or None if it is void."""
    referee = Referee(lineup)
    for time_us, paddle, edge in rows:
        if timed_out := referee.advance(time_us):
            yield timed_out
        if edge == "lost":
            if referee.state == "contest":
                yield None
            referee = Referee(lineup)
            referee.advance(time_us)
            referee.rest()
        elif paddle in lineup.seats:
            move = referee.press if edge == "down" else referee.release
            if verdict := move(paddle, time_us):
                yield verdict
    if referee.state == "contest" and referee.deadline_us:
        yield referee.advance(referee.deadline_us)


def _as_json(verdict: Verdict | None) -> dict[str, object]:
    if not verdict:
        return {"kind": "void"}
    if verdict.kind == "fake":
        return {"kind": "fake", "caught": verdict.caught}
    return {"kind": "slap", "order": verdict.order, "last": verdict.last}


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
