"""What CSV files list: the table's own rows, and those that games add."""

from collections.abc import Iterator, Sequence
from functools import partial

from slaptable.catalog import installed
from slaptable.contract.manifest import Cell, ExportRows, Manifest
from slaptable.contract.past import PastGame
from slaptable.history.contests import reactions_us
from slaptable.history.hooks import running_hooks
from slaptable_engine.referee.verdict import LandingView

Row = Sequence[Cell]


def on_offer() -> dict[str, ExportRows]:
    """Returns each kind of CSV file, by the name that `--rows` takes."""
    games_own = {
        name: ExportRows(rows.headings, partial(_own_rows, manifest, rows))
        for manifest in installed().games.values()
        for name, rows in manifest.export_rows.items()
    }
    return {"games": _GAMES, **games_own, "slaps": _SLAPS}


def _own_rows(manifest: Manifest, rows: ExportRows, game: PastGame) -> list[Row]:
    with running_hooks(game.kind, game.id):
        return list(rows.rows(game)) if game.kind in manifest.kinds else []


def _players(game: PastGame) -> Iterator[Row]:
    sides = {seat: side for side in game.sides for seat in side.seats}
    for player in game.seats:
        side = sides.get(player.seat)
        result = (side.name, side.score, int(side.won), side.best_round) if side else (None,) * 4
        yield game.rules, int(game.over), player.seat, player.name, player.bot, *result


def _presses(game: PastGame) -> Iterator[Row]:
    for contest in game.contests:
        verdict = contest.verdict
        reactions = reactions_us(verdict)
        times = {at["seat"]: _times(at, reactions) for at in verdict["landings"]}
        heading = (contest.number, verdict["kind"], contest.status)
        for seat in (*times, *verdict["absent"]):
            name, on_turn = game.seats[seat - 1].name, int(seat == verdict["current"])
            last, caught = int(seat in verdict["last"]), int(seat in verdict["caught"])
            yield *heading, seat, name, on_turn, last, caught, *times.get(seat, (None,) * 4)


def _times(at: LandingView, reactions: dict[int, int]) -> Row:
    return at["offset_us"], reactions.get(at["seat"]), at["handicap_us"], at["uncertainty_us"]


_GAMES = ExportRows(
    ("rules", "over", "seat", "player", "bot", "side", "score", "won", "best_round"), _players
)
_SLAPS = ExportRows(
    (
        "contest", "verdict", "status", "seat", "player", "on_turn", "last", "caught",
        "offset_us", "reaction_us", "handicap_us", "uncertainty_us",
    ),
    _presses,
)  # fmt: skip
