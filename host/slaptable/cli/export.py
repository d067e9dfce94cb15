"""`slaptable export`"""

import sys
from typing import Annotated

import typer

from slaptable.cli.files import DataFolder, Force, file_to_write
from slaptable.history import export as history
from slaptable.history.rows import on_offer
from slaptable.paths import data_folder
from slaptable.progress import on_a_terminal, while_printing
from slaptable_engine import BadInput


def export(
    file: Annotated[
        str | None, typer.Argument(help="A file or a folder. Standard output if left out.")
    ] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Write JSON, as for a file named *.json.")
    ] = False,
    rows: Annotated[
        str | None,
        typer.Option(metavar="|".join(on_offer()), help="What a CSV file lists. Default: games."),
    ] = None,
    data: DataFolder = None,
    force: Force = False,
) -> None:
    form: history.Format = "json" if as_json or (file or "").lower().endswith(".json") else "csv"
    if form == "json" and rows:
        raise BadInput("--rows is for CSV. JSON holds everything.")
    folder, topic = data or data_folder(), rows or "games"
    if topic not in on_offer():
        raise BadInput(f"--rows must be one of: {', '.join(on_offer())}.")
    if file is None:
        sys.stdout.buffer.writelines(history.pieces(folder, form, topic, while_printing))
        return
    target = file_to_write(file, history.file_name(form, topic), folder, force)
    history.save(folder, target, form, topic, on_a_terminal)
    print(f"Wrote {target}.", file=sys.stderr)
