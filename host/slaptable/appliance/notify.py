"""Tells systemd how the table is doing (sd_notify). Outside a service, nothing is sent."""

import asyncio
import logging
import os
import socket
from collections.abc import Callable

log = logging.getLogger(__name__)


def ready() -> None:
    _send(b"READY=1")


def upgrading() -> None:
    """Asks for an hour to start in, or systemd would kill a long upgrade at every attempt."""
    _send(b"EXTEND_TIMEOUT_USEC=3600000000")


def stopping() -> None:
    _send(b"STOPPING=1")


async def keep_watchdog(alive: Callable[[], bool]) -> None:
    """Ping while `alive()`. The pings come from the event loop, so a stuck loop is restarted."""
    patience_us = os.environ.get("WATCHDOG_USEC", "")
    watched = os.environ.get("WATCHDOG_PID", str(os.getpid())) == str(os.getpid())
    if not (watched and patience_us.isdecimal() and int(patience_us)):
        return
    while alive():
        _send(b"WATCHDOG=1")
        await asyncio.sleep(int(patience_us) / 1e6 / 3)


def _send(message: bytes) -> None:
    address = os.environ.get("NOTIFY_SOCKET")
    if not address:
        return
    if address.startswith("@"):  # Linux's abstract namespace
        address = "\0" + address[1:]
    try:
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
            systemd.setblocking(False)
            systemd.sendto(message, address)
    except OSError as error:
        log.warning("Could not tell systemd %s: %s", message.decode(), error)
