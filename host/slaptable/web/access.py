"""Who may reach the table, and as whom."""

import re
import secrets
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from ipaddress import IPv4Address, IPv6Address, ip_address

from starlette.requests import HTTPConnection

from slaptable.errors import Forbidden, TooFast, Unrecognised
from slaptable.table.viewer import Viewer
from slaptable.web.rate import Allowances, Rate

REQUESTS = Rate(per_second=30, burst=150)
WRONG_CODES = Rate(per_second=1 / 12, burst=5)
OPEN_PER_ADDRESS = 16  # sockets, event streams and sentences being spoken
OPEN_IN_ALL = 64
OPEN_ON_THE_SCREEN = 64  # with a proxy's 16, well under the connections that one address may have

_HOST = re.compile(r"(?:\[(?P<v6>[0-9a-f:.]+)\]|(?P<name>[a-z0-9._-]+))(?::\d{1,5})?")


class Access:
    def __init__(
        self, code: str, lan: bool, host_names: Iterable[str], clock: Callable[[], int]
    ) -> None:
        self._code = code
        self._lan = lan
        self._host_names = {name.lower() for name in host_names}
        self._clock = clock
        self._requests = Allowances(REQUESTS)
        self._wrong_codes = Allowances(WRONG_CODES)
        self._open: Counter[str | None] = Counter()  # by address, or None for the screen

    def admit(self, connection: HTTPConnection) -> None:
        """Turn away other sites' pages, whether they call across origins or rebind a name."""
        host = _host(connection)
        origin = connection.headers.get("origin")
        if (
            origin is not None
            and origin.lower() != f"http://{connection.headers.get('host', '').lower()}"
        ):
            raise Forbidden("Only the table's own pages may use it.")
        if is_local(connection):
            return
        if not (self._lan and (host in self._host_names or _address(host))):
            raise Forbidden(
                "The table does not answer to this name. Start it with --lan and use the address "
                "on its screen, or add the name with --allow-host."
            )
        # A page's own files come all at once, and cost next to nothing.
        counted = not connection.scope["path"].startswith("/static/")
        if counted and not self._requests[peer(connection)].spend(self._clock()):
            raise TooFast("Too many requests. Wait a moment.")

    def viewer(
        self,
        connection: HTTPConnection,
        token: str | None,
        code: str | None,
        as_screen: bool = False,
    ) -> Viewer:
        address = peer(connection)
        if token is not None:
            return Viewer.holding(token, as_screen, address)
        if code is not None:
            self._check_code(address, code)
            return Viewer(address=address)
        if is_local(connection):
            return Viewer(is_screen=True, address=address)
        raise Unrecognised("Scan the code on the table's screen to join.")

    @contextmanager
    def open_connection(self, connection: HTTPConnection) -> Iterator[None]:
        """The table's own screen is counted apart, so phones cannot crowd it out."""
        address = None if is_local(connection) else peer(connection)
        if address is None:
            full = self._open[None] >= OPEN_ON_THE_SCREEN
        else:
            on_phones = self._open.total() - self._open[None]
            full = self._open[address] >= OPEN_PER_ADDRESS or on_phones >= OPEN_IN_ALL
        if full:
            raise TooFast("Too many pages are open on this table. Close some.")
        self._open += Counter([address])
        try:
            yield
        finally:
            self._open -= Counter([address])

    def _check_code(self, address: str, code: str) -> None:
        tries = self._wrong_codes[address]
        if not tries.available(self._clock()):
            raise TooFast("Too many wrong codes. Wait a minute, then try again.")
        typed = "".join(code.split()).upper().encode(errors="replace")
        if not secrets.compare_digest(typed, self._code.encode()):
            tries.spend(self._clock())
            raise Unrecognised("That is not this table's code.")


def peer(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""


def is_local(connection: HTTPConnection) -> bool:
    """From this computer, and by a name that no other site can be given."""
    host = _host(connection)
    return _is_loopback(peer(connection)) and (host == "localhost" or _is_loopback(host))


def _host(connection: HTTPConnection) -> str:
    found = _HOST.fullmatch(connection.headers.get("host", "").lower())
    return (found["v6"] or found["name"]) if found else ""


def _is_loopback(text: str) -> bool:
    address = _address(text)
    return address is not None and address.is_loopback


def _address(text: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(text)
    except ValueError:
        return None
