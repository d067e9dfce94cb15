"""`slaptable backup`"""

from typing import Annotated

import typer

from slaptable.cli.files import DataFolder, Force, file_to_write
from slaptable.paths import data_folder
from slaptable.store.copies import back_up, dated_name
from slaptable_engine.words import counted


def backup(
    file: Annotated[str, typer.Argument(help="The file to write, or a folder for it.")] = ".",
    data: DataFolder = None,
    force: Force = False,
) -> None:
    """Copy everything that the table remembers, even while it runs."""
    folder = data or data_folder()
    target = file_to_write(file, dated_name("db"), folder, force)
    print(f"Backed up {counted(back_up(folder, target), 'game')} to {target}.")
