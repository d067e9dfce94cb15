"""Loads the command that is called, and turns refusals into one line on stderr."""

import sys
from collections.abc import Callable, Mapping
from pkgutil import resolve_name
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup
from typer.main import get_group

from slaptable import VERSION, progress
from slaptable.cli.output import outliving_the_reader
from slaptable.cli.signals import stop_tidily
from slaptable.commands import COMMANDS
from slaptable.errors import Fault
from slaptable.interpreter import collect_seldom
from slaptable_engine import BadInput, IllegalMove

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
    collect_seldom()
    stop_tidily()
    only_prints = not _ONLY_PRINT.isdisjoint(sys.argv[1:2])
    try:
        with outliving_the_reader(only_prints), progress.on_screen:
            _app()(prog_name="slaptable")
    except (BadInput, IllegalMove) as refusal:
        _exit(2, refusal)
    except Fault as fault:
        _exit(1, fault)


def _app() -> typer.Typer:
    app = typer.Typer(
        cls=_LoadedWhenCalled,
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )

    @app.callback()
    def slaptable(version: _Version = False) -> None:
        """The game-night table: it referees slaps, deals cards and keeps score."""

    return app


class _LoadedWhenCalled(TyperGroup):
    """Starts empty, and takes in only the commands that it is asked to run or to list."""

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if (name := args[0]) in COMMANDS:
            function = name.replace("-", "_")
            self._add({name: resolve_name(f"slaptable.cli.{function}:{function}")})
        else:
            self._list_all()
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        self._list_all()
        super().format_commands(ctx, formatter)

    def _list_all(self) -> None:
        """Adds the games' commands, and the table's own by their names and summaries alone."""
        from slaptable.catalog import installed

        for name, summary in COMMANDS.items():
            self.add_command(TyperCommand(name, help=summary))
        for game in installed().games.values():
            self._add(game.commands_by_name())

    def _add(self, commands: Mapping[str, Callable[..., None]]) -> None:
        app = typer.Typer(rich_markup_mode=None)
        for name, command in commands.items():
            if isinstance(command, typer.Typer):
                app.add_typer(command, name=name, help=COMMANDS.get(name))
            else:
                app.command(name, help=COMMANDS.get(name))(command)
        self.commands.update(get_group(app).commands)


def _exit(status: int, error: Exception) -> None:
    print(f"slaptable: {error}", file=sys.stderr)
    sys.exit(status)
