"""This computer's place on the home network."""

import errno
import socket
from ipaddress import IPv4Address

from slaptable.errors import Trouble

_NOT_THE_HOME_NETWORK = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "tun",
    "utun",
    "tailscale",
    "wg",
)


def listen(port: int, lan: bool) -> socket.socket:
    try:
        listener = socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port))
    except OSError as error:
        cause = (
            "is in use"
            if error.errno == errno.EADDRINUSE
            else f"is closed to us ({error.strerror})"
        )
        raise Trouble(f"Port {port} {cause}. Choose another with --http-port.") from error
    # Inherited by each connection: a small view must not wait for the last one's acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def own_names() -> list[str]:
    name = socket.gethostname().removesuffix(".local")
    return [name, f"{name}.local"]


def lan_address() -> str | None:
    """An address rather than a name, as `.local` is unreliable on Android."""
    import ifaddr  # needed only with --lan

    found = [
        (adapter.name.startswith(_NOT_THE_HOME_NETWORK), not address.is_private, str(address))
        for adapter in ifaddr.get_adapters()
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4)
        if not (address.is_loopback or address.is_link_local)
    ]
    return min(found, key=lambda candidate: candidate[:2])[2] if found else None
