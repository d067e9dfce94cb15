"""Finds the routes of the app, and says what a request to one is."""

from collections.abc import Callable
from dataclasses import dataclass, field
from json import dumps
from unittest.mock import Mock

from fastapi.routing import iter_route_contexts
from websockets.sync.client import connect

from slaptable.catalog import installed
from slaptable.table.actions.declared import ACTIONS
from slaptable.web.app import create_app
from tests.support.daemon import PATIENCE_S

_ACTION = "/api/actions/{id}"


def _contexts():
    return iter_route_contexts(create_app(Mock(catalog=installed())).routes)


def mounts():
    """The folders of static files, by their address."""
    apps = {each.path: getattr(each.original_route, "app", None) for each in _contexts()}
    return {path: app.all_directories[0] for path, app in apps.items() if hasattr(app, "directory")}


def routes():
    """Names each as `GET /api/view`, `SOCKET /api/socket` or `GET /static/{file}`.

    Each of the table's actions counts as a route: to read it, and if it has an effect, to do it.
    """
    folders = mounts()
    found = {f"GET {path}/{{file}}" for path in folders}
    for each in _contexts():
        if each.path not in (*folders, _ACTION):
            found |= {
                f"{method} {each.path}" for method in {*(each.methods or ["SOCKET"])} - {"HEAD"}
            }
    found |= {f"GET {_ACTION.format(id=action.id)}" for action in ACTIONS}
    return found | {f"POST {_ACTION.format(id=action.id)}" for action in ACTIONS if action.effect}


@dataclass(frozen=True)
class Request:
    """It comes from the table's screen, unless its headers have a token or the code."""

    json: object = None  # On a socket, this is the first message.
    at: dict = field(default_factory=dict)  # The values of the path's parameters.
    query: dict = field(default_factory=dict)
    headers: dict = field(default_factory=dict)
    content: bytes | None = None


@dataclass(frozen=True)
class Call:
    """A request that succeeds, and the state that it needs."""

    name: str  # The route, perhaps with a variant after it in brackets.
    kind: str | None  # The key in `Scene.games` of the game on the table, or None between games.
    make: Callable  # This takes the scene, sets up anything further, and returns the `Request`.
    grows: str | None = None  # What grows with the scene's scale, if more than the table does.
    simulated: bool = True

    @property
    def route(self):
        return self.name.partition(" (")[0]

    def prepare(self, scene):
        """Brings the scene to the state that is needed. Returns a request, to be sent once."""
        scene.use_the_simulator(self.simulated)
        scene.arrange(self.kind)
        return self.make(scene)


def send(server, route, request):
    """Returns the answer's bytes, or the first message of a socket or stream. It must succeed."""
    method, path = route.split()
    path = path.format(**request.at)
    if method == "SOCKET":
        with connect(f"ws://127.0.0.1:{server.port}{path}", proxy=None) as socket:
            if request.json:
                socket.send(dumps(request.json))
            message = socket.recv(PATIENCE_S)
        assert message == "granted" or '"view"' in message[:20], f"{route}: {message}"
        return message.encode()
    parts = {"json": request.json, "content": request.content, "params": request.query}
    with server.api.stream(method, path, headers=request.headers, **parts) as answer:
        assert answer.is_success, f"{route}: {answer.read().decode()}"
        if answer.headers.get("content-type", "").startswith("text/event-stream"):
            return next(answer.iter_bytes())
        return answer.read()
