from contextlib import ExitStack
from functools import cache

import pytest

from tests.support.browser import CHEAPER, Table, chromium
from tests.support.daemon import LAN_FLAGS, Daemon
from tests.support.dealt_table import table_with

_running = ExitStack()
_shared_browser = cache(lambda: _running.enter_context(chromium(*CHEAPER)))


@pytest.fixture
def browser():
    return _shared_browser()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(nextitem):
    # Playwright keeps an event loop running, which would break `asyncio.run` in other tests.
    try:
        return (yield)
    finally:
        if "browser" not in getattr(nextitem, "fixturenames", ()):
            _shared_browser.cache_clear()
            _running.close()


@pytest.fixture
def open_table(browser, tmp_path_factory):
    """Starts `serve --lan` with these further flags."""
    with ExitStack() as stack:

        def start(*flags):
            daemon = Daemon(tmp_path_factory.mktemp("data"), *LAN_FLAGS, *flags)
            return stack.enter_context(Table(browser, stack.enter_context(daemon)))

        yield start


@pytest.fixture
def table(open_table):
    return open_table("--sim")


@pytest.fixture
def take_up(browser, tmp_path):
    """Gives a table on which these records of dealt games wait, the first of them resumed."""
    with ExitStack() as stack:
        yield lambda *records: stack.enter_context(table_with(browser, tmp_path, records))
