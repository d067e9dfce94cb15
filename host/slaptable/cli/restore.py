"""`slaptable restore`"""

import sys
from pathlib import Path
from typing import Annotated

import typer

from slaptable import upgrades
from slaptable.backups import find_damage
from slaptable.cli.files import DataFolder
from slaptable.paths import data_folder
from slaptable.progress import on_a_terminal
from slaptable_engine.words import counted


def restore(
    file: Annotated[Path, typer.Argument(help="A backup.", readable=False)],
    data: DataFolder = None,
) -> None:
    folder = data or data_folder()
    count, replaced = upgrades.restore(file, folder, on_a_terminal)
    print(f"Restored {counted(count, 'game')} to {folder}.")
    if replaced:
        print(f"What was there is now {replaced}. Restore that file to go back.")
    if damage := find_damage(folder, on_a_terminal):
        print(f"The backup holds damage. {damage} An older one may be whole.", file=sys.stderr)
