"""Borrowing the unit from the running service, for a command that needs it to itself.

The loan lasts as long as a socket stays open, so the table has its unit back however the
command ends.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

import typer
from websockets import WebSocketException
from websockets.sync.client import connect

from slaptable.appliance.installed import installed_service
from slaptable.errors import Fault
from slaptable.inputs.serial_unit import usb_ports

LOAN_PATH = "/api/unit/loan"
GRANTED = "granted"

_PATIENCE_S = 30


@contextmanager
def unit_from_the_service(port: str | None) -> Iterator[None]:
    """Does nothing without a running service, or for a port that the service never opens."""
    with ExitStack() as loan:
        service = installed_service()
        if service and (not port or port == service.serial_port or usb_ports.find(port).usb_ids):
            with suppress(OSError):  # A stopped service holds no port, so none need be borrowed.
                _borrow(loan, service.http_port)
                typer.echo("The table has lent its paddles, and waits for them.", err=True)
        yield


def _borrow(loan: ExitStack, http_port: int) -> None:
    address = f"ws://127.0.0.1:{http_port}{LOAN_PATH}"
    try:
        socket = connect(address, proxy=None, open_timeout=_PATIENCE_S, ping_interval=None)
        answer = loan.enter_context(socket).recv(_PATIENCE_S)
    except WebSocketException as error:
        raise Fault(
            f"The table did not lend its paddles ({error}). Run `sudo systemctl restart "
            "slaptable`, and try again."
        ) from error
    if answer != GRANTED:
        raise Fault(str(answer))
