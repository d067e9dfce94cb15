import pytest

from tests.support.trials.file_fuzz import formats, fuzz

pytestmark = pytest.mark.slow

FILES = 300


@pytest.mark.parametrize("name", formats())
def test_a_mangled_file_is_read_or_refused_in_one_line(name):
    tally, faults, _slowest_s = fuzz(name, FILES)
    assert faults == {}
    assert min(tally["accepted"], tally["refused"]) > FILES / 20
