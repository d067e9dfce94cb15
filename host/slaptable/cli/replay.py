"""`slaptable replay` plays a trace through the link, at a table of its own on a virtual clock."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from slaptable.catalog import installed
from slaptable.cli.event_lines import print_events
from slaptable.inputs.events import MOST_PADDLES
from slaptable.progress import while_printing
from slaptable.table.play.events import Event
from slaptable.testing import VirtualTable
from slaptable.traces import trace
from slaptable_engine import BadInput

_NO_GAME = (
    "No game began in this trace, which holds only the unit's presses. If one was begun on a "
    "screen, delete any rows from before that, and say how many sat: --players N."
)


def replay(
    path: Annotated[Path, typer.Argument(metavar="TRACE", help="CSV, from serve --record.")],
    players: Annotated[
        int | None,
        typer.Option(metavar="N", help="Begin with N seated at the start screen's first game."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="A line of JSON for each event.")] = False,
) -> None:
    kind = _first_kind()
    if players is not None and players not in (allowed := installed().game_type(kind).players):
        raise BadInput(f"--players must be {allowed[0]} to {allowed[-1]}, not {players}.")
    rows = trace.read(path)
    with TemporaryDirectory() as folder, _ReplayTable(folder, paddles=MOST_PADDLES) as table:
        if players:
            for place in range(1, players + 1):
                table.change_place(place)
            table.events.clear()
            table.start(kind)
        print_events(table.events_of(while_printing(rows, "Replaying")), as_json)


def _first_kind() -> str:
    """Returns the start screen's first kind with real cards, since a trace has no phones."""
    boxed = (game for game in installed().games.values() if game.box)
    return next(kind for game in boxed for kind, rules in game.kinds.items() if not rules.dealt)


class _ReplayTable(VirtualTable):
    def events_of(self, rows: Iterable[trace.Row]) -> Iterator[Event]:
        """Yields events as they happen, so that a long trace does not keep its reader waiting."""
        has_a_game = False
        for _ in self._playing(rows):
            has_a_game = has_a_game or any(event["game"] for event in self.events)
            yield from self.events
            self.events.clear()
        if not has_a_game:
            print(_NO_GAME, file=sys.stderr)

    def _switch_on(self) -> None:
        """The games are thrown away afterwards, so no move waits for the disk."""
        super()._switch_on()
        with self._table.store.database.read() as sql:
            sql.execute("PRAGMA synchronous = OFF")
