"""What the commands on stored games share: the data folder, and the file to write."""

import os
from pathlib import Path
from typing import Annotated

import typer

from slaptable.store.database import FILE_NAME
from slaptable_engine import BadInput

DataFolder = Annotated[Path | None, typer.Option(metavar="DIR", help="Where games are kept.")]
Force = Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")]


def file_to_write(typed: str, default_name: str, folder: Path, force: bool) -> Path:
    """`typed` itself or, if it names a folder, a file in it. A Path would drop a final slash."""
    is_folder = typed.endswith(("/", os.sep)) or os.path.isdir(typed)  # noqa: PTH112 (never raises)
    file = Path(typed, default_name) if is_folder else Path(typed)
    if os.path.realpath(file).startswith(os.path.realpath(folder / FILE_NAME)):
        raise BadInput(f"{file} is the table's own database. Choose another name.")
    if os.path.lexists(file) and not os.path.isfile(file):  # noqa: PTH113
        raise BadInput(f"{file} is not an ordinary file. Choose another name.")
    if os.path.lexists(file) and not force:
        raise BadInput(f"{file} exists. Choose another name, or replace it with --force.")
    if not os.path.isdir(file.parent):  # noqa: PTH112
        raise BadInput(f"{file}: there is no folder {file.parent}.")
    return file
