"""Found by pytest, through its entry point, wherever slaptable is installed."""

from collections.abc import Iterator

import pytest

from slaptable import testing


@pytest.fixture
def slaptable_table(tmp_path_factory: pytest.TempPathFactory) -> Iterator["testing.VirtualTable"]:
    """A whole table on a simulated unit, a temporary store and a virtual clock."""
    with testing.VirtualTable(tmp_path_factory.mktemp("slaptable")) as table:
        yield table
