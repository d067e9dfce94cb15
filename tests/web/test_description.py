"""The OpenAPI description is slow to build, and anybody may ask for it."""

import threading

from slaptable.web import description
from tests.support.daemon import PATIENCE_S
from tests.support.served import Caller, answer, request, served


def test_it_is_built_once_and_other_requests_are_answered_meanwhile(tmp_path, monkeypatch):
    begun, may_end, builds = threading.Event(), threading.Event(), []

    def slow_schemas(catalog):
        builds.append(catalog)
        begun.set()
        assert may_end.wait(PATIENCE_S)
        return {}

    monkeypatch.setattr(description, "installed_schemas", slow_schemas)
    with served(tmp_path) as server, Caller(server.port) as caller:
        lines = [caller.connect(sending=request("/api/openapi.json")) for _ in range(5)]
        assert begun.wait(PATIENCE_S)
        assert caller.ask("/api/health")[0] == 200
        may_end.set()
        ((status, text),) = {*map(answer, lines), caller.ask("/api/openapi.json")}
    assert (status, len(builds)) == (200, 1)
    assert "socket.Messages" in text
