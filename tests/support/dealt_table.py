"""A real table in a browser, which takes up stored dealt games."""

from contextlib import contextmanager

from slaptable.store.store import Store
from tests.support.browser import Table
from tests.support.daemon import LAN_FLAGS, Daemon
from tests.support.dealt_games import store_game


@contextmanager
def table_with(browser, folder, records, *flags):
    """A table that has these games waiting, numbered from 1, with no phone in any seat yet."""
    with Store(folder) as store:
        for record in records:
            store_game(store, record)
    with Daemon(folder, *LAN_FLAGS, *flags) as daemon, Table(browser, daemon) as table:
        table.call("POST", "/api/games/1/resume")
        yield table
