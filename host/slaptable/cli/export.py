"""`slaptable export`"""

import sys
from enum import StrEnum
from typing import Annotated, cast

import typer

from slaptable.cli.files import DataFolder, Force, file_to_write
from slaptable.history import export as history
from slaptable.paths import data_folder
from slaptable_engine import BadInput


class Rows(StrEnum):
    games = "games"
    rounds = "rounds"
    slaps = "slaps"


def export(
    file: Annotated[
        str | None, typer.Argument(help="A file or a folder. Standard output if left out.")
    ] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Write JSON, as for a file named *.json.")
    ] = False,
    rows: Annotated[
        Rows | None, typer.Option(help="What a CSV file lists. Default: games.")
    ] = None,
    data: DataFolder = None,
    force: Force = False,
) -> None:
    """Write the games out as CSV or JSON, even while the table runs."""
    form: history.Format = "json" if as_json or (file or "").lower().endswith(".json") else "csv"
    if form == "json" and rows:
        raise BadInput("--rows is for CSV. JSON holds everything.")
    folder, topic = data or data_folder(), cast(history.Rows, str(rows or Rows.games))
    if file is None:
        sys.stdout.buffer.writelines(history.pieces(folder, form, topic))
        return
    target = file_to_write(file, history.file_name(form, topic), folder, force)
    history.save(folder, target, form, topic)
    print(f"Wrote {target}.", file=sys.stderr)
