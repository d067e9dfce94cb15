"""Requests, crowds of them and socket messages, from each role at an address of its own."""

import json
from contextlib import suppress
from functools import partial
from http.client import HTTPResponse
from itertools import cycle
from urllib.parse import parse_qs, quote, urlencode, urlsplit

from websockets import ConnectionClosed, InvalidStatus

from slaptable.web.access import OPEN_PER_ADDRESS
from tests.support.daemon import PATIENCE_S, bearer
from tests.support.served import SCREEN, Caller, host_for
from tests.support.trials.holds.inputs import compact

ROLES = ("screen", "host", "guest", "stranger", "seat")
_PASSES = ("Authorization", "X-Table-Code")
# Phones take turns among these loopback addresses, so that no rate limit spares the table any work.
_ADDRESSES = cycle(f"127.0.0.{number}" for number in range(2, 250))


def role_of(request):
    if "Authorization" in request.headers:
        return "seat"
    return "guest" if "X-Table-Code" in request.headers else "screen"


class Visitor:
    """Takes the role at the scene's table. It keeps the token of `request`, if that suits."""

    def __init__(self, scene, role, request):
        self.role, self._port = role, scene.port
        self._hello = {}
        if role == "host":
            url = scene.call("POST", "/host/pairing")["url"]
            wish = {"key": parse_qs(urlsplit(url).query)["host"][0]}
            self._hello["token"] = scene.call("POST", "/host", wish, headers=scene.as_a_guest())[
                "token"
            ]
        elif role == "seat":
            own = request.headers.get("Authorization", "").removeprefix("Bearer ")
            self._hello["token"] = own or scene.phone(scene.view()["seats"][1]["place"])
        elif role == "guest":
            self._hello["code"] = scene.view()["join"]["code"]

    def sending(self, route, request, copies=1):
        """Returns a function that sends the copies at once, and says whether any succeeded."""
        method, path = route.split()
        if method == "SOCKET":
            return partial(self._talk, path, [], copies)
        return partial(self._exchange, self._encoded(method, path, request), copies)

    def saying(self, messages):
        return partial(self._talk, "/api/socket", messages, 1)

    def _address(self):
        return SCREEN if self.role == "screen" else next(_ADDRESSES)

    def _encoded(self, method, path, request):
        path = quote(path.format(**request.at))
        body = request.content or (b"" if request.json is None else compact(request.json))
        headers = {"Host": host_for(self._address()), "Content-Type": "application/json"}
        headers |= {name: value for name, value in request.headers.items() if name not in _PASSES}
        headers |= bearer(self._hello.get("token")) | {"Content-Length": len(body)}
        if code := self._hello.get("code"):
            headers["X-Table-Code"] = code
        lines = [f"{method} {path}?{urlencode(request.query)} HTTP/1.1"]
        lines += [f"{name}:{value}" for name, value in headers.items()]
        return "\r\n".join([*lines, "", ""]).encode() + body

    def _exchange(self, encoded, copies):
        """The last byte of each copy is held back, so that all of them are complete at once."""
        with Caller(self._port) as caller:
            lines = [caller.connect(self._address(), encoded[:-1]) for _ in range(copies)]
            for line in lines:
                with suppress(ConnectionError):
                    line.sendall(encoded[-1:])
            return any([_succeeds(line) for line in lines])  # noqa: C419 (all are to be read)

    def _talk(self, path, messages, copies):
        """Succeeds if the table speaks on every socket, and refuses none of the messages."""
        with Caller(self._port) as caller, suppress(ConnectionClosed, InvalidStatus):
            count = min(copies, 3 * OPEN_PER_ADDRESS)
            sockets = [caller.socket(self._address(), path) for _ in range(count)]
            for socket in sockets if path == "/api/socket" else ():
                socket.send(json.dumps({"type": "hello", **self._hello}))
            heard = [socket.recv(PATIENCE_S) for socket in sockets]
            for message in messages:
                sockets[0].send(compact(message).decode())
            if messages:
                sockets[0].send("")  # The refusal of this shows that all before it were read.
                while '"refusal"' not in (last := sockets[0].recv(PATIENCE_S))[-20:]:
                    pass
                return "Invalid JSON" in last
            return not any('"refusal"' in text[-20:] for text in heard)
        return False


def _succeeds(line):
    with suppress(ConnectionError), HTTPResponse(line) as response:
        line.settimeout(10 * PATIENCE_S)
        response.begin()
        assert response.status != 500
        if "event-stream" not in response.getheader("content-type", ""):
            while response.read(1 << 20):
                pass
        return response.status < 300
    return False
