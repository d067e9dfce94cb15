import pytest

from tests.support.trials.api_fuzz import fuzz

pytestmark = pytest.mark.slow


def test_schemathesis_finds_no_fault_in_any_route():
    status, report = fuzz(examples=4, phases="fuzzing")
    assert status == 0, report
