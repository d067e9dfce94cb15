"""Picks the subcommand, and turns refusals into one line on stderr."""

import sys
from importlib import import_module
from io import TextIOWrapper
from typing import Annotated

import typer

from slaptable import VERSION
from slaptable.errors import Trouble
from slaptable_engine import BadInput, IllegalMove

# Each is a module here with a function, or a Typer group, of the same name.
COMMANDS = (
    *("serve", "monitor", "judge", "score", "rules", "simulate"),
    *("flash", "doctor", "service", "export", "backup", "restore"),
)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"slaptable {VERSION}")
        raise typer.Exit


_Version = Annotated[
    bool, typer.Option("--version", callback=_print_version, help="Print the release and exit.")
]


def main() -> None:
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # not every terminal can show every name
    try:
        _app(sys.argv[1:])(prog_name="slaptable")
    except (BadInput, IllegalMove) as refusal:
        _exit(2, refusal)
    except Trouble as trouble:
        _exit(1, trouble)


def _app(arguments: list[str]) -> typer.Typer:
    app = typer.Typer(
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )

    @app.callback()
    def slaptable(version: _Version = False) -> None:
        """The game-night table: referees Hands Down, deals and scores Hand and Foot."""

    # Only the chosen command is imported, which keeps a Pi's start short.
    for name in [name for name in arguments[:1] if name in COMMANDS] or COMMANDS:
        command = getattr(import_module(f"slaptable.cli.{name}"), name)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    return app


def _exit(status: int, error: Exception) -> None:
    print(f"slaptable: {error}", file=sys.stderr)
    sys.exit(status)
