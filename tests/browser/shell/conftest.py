from dataclasses import asdict

import pytest

from slaptable.table.seating.settings import Settings
from tests.support.browser import Table
from tests.support.daemon import LAN_FLAGS, Daemon


@pytest.fixture(scope="module")
def shared_daemon(tmp_path_factory):
    with Daemon(tmp_path_factory.mktemp("data"), "--sim", *LAN_FLAGS) as daemon:
        yield daemon


@pytest.fixture
def table(browser, shared_daemon):
    """Clearing a table is much quicker than starting one. Only its history remains."""
    with Table(browser, shared_daemon.start()) as table:
        table.call("DELETE", "/api/check")
        table.call("DELETE", "/api/game")
        table.call("DELETE", "/api/host")
        table.call("PATCH", "/api/settings", asdict(Settings(announcer=False)))
        if shared_daemon.view()["unit"]["state"] != "ready":
            table.call("PUT", "/api/sim/cable", {"plugged": True})
        for seat in shared_daemon.wait_for(lambda view: view["unit"]["state"] == "ready")["seats"]:
            table.call("DELETE", f"/api/places/{seat['place']}")
        yield table
