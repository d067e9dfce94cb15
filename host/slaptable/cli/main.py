"""Picks the subcommand, and turns refusals into one line on stderr."""

import sys
from collections.abc import Callable
from typing import Annotated

import typer

from slaptable import VERSION
from slaptable.catalog import installed
from slaptable.cli.backup import backup
from slaptable.cli.doctor import doctor
from slaptable.cli.export import export
from slaptable.cli.flash import flash
from slaptable.cli.hotspot import hotspot
from slaptable.cli.judge import judge
from slaptable.cli.monitor import monitor
from slaptable.cli.output import outliving_the_reader
from slaptable.cli.pair import pair
from slaptable.cli.replay import replay
from slaptable.cli.restore import restore
from slaptable.cli.serve import serve
from slaptable.cli.service import service
from slaptable.cli.signals import stop_tidily
from slaptable.cli.sim_unit import sim_unit
from slaptable.cli.simulate import simulate
from slaptable.cli.watch import watch
from slaptable.errors import Fault
from slaptable_engine import BadInput, IllegalMove

COMMANDS: dict[str, Callable[..., None]] = {
    "serve": serve,
    "pair": pair,
    "monitor": monitor,
    "watch": watch,
    "replay": replay,
    "judge": judge,
    "sim-unit": sim_unit,
    "simulate": simulate,
    "flash": flash,
    "doctor": doctor,
    "service": service,
    "hotspot": hotspot,
    "export": export,
    "backup": backup,
    "restore": restore,
}
# Nothing is lost by stopping these, whereas half a `flash` would leave a board without firmware.
_ONLY_PRINT = {"monitor", "watch", "replay", "export"}


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"slaptable {VERSION}")
        raise typer.Exit


_Version = Annotated[
    bool, typer.Option("--version", callback=_print_version, help="Print the release and exit.")
]


def main() -> None:
    stop_tidily()
    try:
        with outliving_the_reader(only_prints=not _ONLY_PRINT.isdisjoint(sys.argv[1:2])):
            _app()(prog_name="slaptable")
    except (BadInput, IllegalMove) as refusal:
        _exit(2, refusal)
    except Fault as fault:
        _exit(1, fault)


def _app() -> typer.Typer:
    app = typer.Typer(
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )

    @app.callback()
    def slaptable(version: _Version = False) -> None:
        """The game-night table: it referees slaps, deals cards and keeps score."""

    commands = dict(COMMANDS)
    for game in installed().games.values():
        commands |= {command.__name__.replace("_", "-"): command for command in game.commands}
    for name, command in commands.items():
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    return app


def _exit(status: int, error: Exception) -> None:
    print(f"slaptable: {error}", file=sys.stderr)
    sys.exit(status)
