"""`slaptable backup`"""

from typing import Annotated

import typer

from slaptable.backups import checked_backup
from slaptable.cli.files import DataFolder, Force, file_to_write
from slaptable.errors import Fault
from slaptable.paths import data_folder
from slaptable.progress import on_a_terminal
from slaptable.store.copies import dated_name
from slaptable_engine.words import counted


def backup(
    file: Annotated[str, typer.Argument(help="The file to write, or a folder for it.")] = ".",
    data: DataFolder = None,
    force: Force = False,
) -> None:
    folder = data or data_folder()
    target = file_to_write(file, dated_name("db"), folder, force)
    games, written, damage = checked_backup(folder, target, on_a_terminal)
    if damage:
        raise Fault(
            f"The backup is written to {written}, but it holds damage. {damage} Keep your older "
            "backups. A running table mends or sets aside what it can, and History can bin a game."
        )
    print(f"Backed up {counted(games, 'game')} to {written}.")
