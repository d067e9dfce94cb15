"""What CSV files list: the table's own rows, and those that games add."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from slaptable.catalog import installed
from slaptable.contract.manifest import Cell, ExportRows, Manifest
from slaptable.history.archive import GameReader
from slaptable.history.contests import reactions_us
from slaptable.history.hooks import running_hooks
from slaptable_engine.referee.verdict import LandingView

Row = Sequence[Cell]


class Listing(NamedTuple):
    headings: Sequence[str]
    rows: Callable[[GameReader], Iterable[Row]]
    # Games of these kinds are not read. An unknown kind is read, because it may be damage.
    skipped: Container[str] = ()


def on_offer() -> dict[str, Listing]:
    """Returns each kind of CSV file, by the name that `--rows` takes."""
    kinds = set(installed().kinds)
    games_own = {
        name: Listing(rows.headings, partial(_own_rows, manifest, rows), kinds - {*manifest.kinds})
        for manifest in installed().games.values()
        for name, rows in manifest.export_rows.items()
    }
    return {"games": _GAMES, **games_own, "slaps": _SLAPS}


def _own_rows(manifest: Manifest, rows: ExportRows, reader: GameReader) -> list[Row]:
    game = reader.whole()
    with running_hooks(game.kind, game.id):
        return list(rows.rows(game)) if game.kind in manifest.kinds else []


def _players(reader: GameReader) -> Iterator[Row]:
    game = reader.summary()
    sides = {seat: side for side in game.sides for seat in side.seats}
    for player in game.seats:
        side = sides.get(player.seat)
        result = (side.name, side.score, int(side.won), side.best_round) if side else (None,) * 4
        yield game.rules, int(game.over), player.seat, player.name, player.bot, *result


def _presses(reader: GameReader) -> Iterator[Row]:
    players = reader.summary().seats
    for contest in reader.contests():
        verdict = contest.verdict
        reactions = reactions_us(verdict)
        times = {at["seat"]: _times(at, reactions) for at in verdict["landings"]}
        heading = (contest.number, verdict["kind"], contest.status)
        for seat in (*times, *verdict["absent"]):
            name, on_turn = players[seat - 1].name, int(seat == verdict["current"])
            last, caught = int(seat in verdict["last"]), int(seat in verdict["caught"])
            yield *heading, seat, name, on_turn, last, caught, *times.get(seat, (None,) * 4)


def _times(at: LandingView, reactions: dict[int, int]) -> Row:
    return at["offset_us"], reactions.get(at["seat"]), at["handicap_us"], at["uncertainty_us"]


_GAMES = Listing(
    ("rules", "over", "seat", "player", "bot", "side", "score", "won", "best_round"), _players
)
_SLAPS = Listing(
    (
        "contest", "verdict", "status", "seat", "player", "on_turn", "last", "caught",
        "offset_us", "reaction_us", "handicap_us", "uncertainty_us",
    ),
    _presses,
)  # fmt: skip
