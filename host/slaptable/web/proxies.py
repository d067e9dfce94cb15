"""The signs that a request came through a proxy. What a proxy says of its visitor is not believed.

A proxy on this computer connects from loopback, as the table's own screen does.
"""

import re
from typing import Any

from starlette.requests import HTTPConnection
from uvicorn.protocols.http.h11_impl import H11Protocol

_PROXY_HEADER = re.compile(
    r"^(via|cdn-loop|x-scheme|x-url-scheme|front-end-https)$"
    r"|^(cf|ngrok|tailscale|x-envoy|x-original)-"
    r"|forward|proxy|(client|connecting|originating|real|remote)-?(addr|ip)"
)


def is_proxied(connection: HTTPConnection) -> bool:
    """With nothing but `proxy_pass`, nginx's one sign is that it speaks HTTP/1.0.

    With its usual recipe for sockets, it asks for an upgrade on every request, and names none.
    """
    headers = connection.headers
    return (
        connection.scope.get("http_version") == "1.0"
        or (headers.get("connection", "").lower() == "upgrade" and "upgrade" not in headers)
        or is_over_https(connection)
        or any(map(_PROXY_HEADER.search, headers))
    )


def is_over_https(connection: HTTPConnection) -> bool:
    """The table speaks plain HTTP, so only a proxy can serve its pages over HTTPS."""
    headers = connection.headers
    return (
        headers.get("origin", "").lower() == f"https://{headers.get('host', '').lower()}"
        or headers.get("x-forwarded-proto", "").lower() == "https"
    )


class SignKeepingProtocol(H11Protocol):
    """uvicorn tells the app that every WebSocket came by HTTP/1.1, which would hide nginx."""

    def handle_websocket_upgrade(self, event: Any) -> None:
        if self.scope["http_version"] == "1.0":
            self.headers = [*self.scope["headers"], (b"via", b"1.0 proxy")]
        super().handle_websocket_upgrade(event)
