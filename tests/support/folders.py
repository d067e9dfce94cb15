"""Looking into a data folder from outside the table."""

from slaptable.store.store import Store
from slaptable.testing import VirtualTable
from tests.support.cli import slaptable


def contents(folder):
    """The files that hold data: the lock and SQLite's shared memory hold none."""
    files = (folder / "slaptable.db", folder / "slaptable.db-wal")
    return {file.name: data for file in files if file.exists() and (data := file.read_bytes())}


def stored_actions(folder, game_id):
    with Store(folder) as store:
        return [entry.action["type"] for entry in store.games.load(game_id).entries]


def refusal_to_serve(folder, **options):
    """The one line with which `slaptable serve` gives up."""
    result = slaptable("serve", "--no-browser", "--http-port", 0, "--data", folder, **options)
    assert (result.returncode, result.stdout) == (1, "")
    (line,) = result.stderr.splitlines()
    return line


def leave_passes(folder, count):
    """Stores one game of Hands Down there, with so many passes."""
    with VirtualTable(folder) as table:
        table.seat("Ana", "Ben")
        table.start("hands-down")
        for _ in range(count):
            table.act({"type": "pass"})
    return folder
