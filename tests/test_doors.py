"""The benchmarks must have a trial of every way in, so that a new one cannot be left out."""

from tests.support.doors.calls import CALLS
from tests.support.doors.routes import routes


def test_every_route_has_a_call():
    assert {call.route for call in CALLS} == routes()
