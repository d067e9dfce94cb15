import pytest

from tests.support.table import Evening


@pytest.fixture
def evening(tmp_path):
    with Evening(tmp_path) as evening:
        evening.plug()
        evening.seat("Ana", "Ben", "Cy")
        yield evening
