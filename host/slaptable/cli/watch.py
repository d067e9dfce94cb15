"""`slaptable watch`: follows a running table over HTTP, and leaves its serial port alone."""

import json
from collections.abc import Iterator
from http.client import HTTPConnection, HTTPException
from typing import TYPE_CHECKING, Annotated

import typer

from slaptable.cli.event_lines import print_events
from slaptable.errors import Fault
from slaptable.paths import DEFAULT_HTTP_PORT

if TYPE_CHECKING:
    from slaptable.table.play.events import Event

_SILENCE_S = 60  # The table sends a keep-alive comment every 15 s.


def watch(
    http_port: Annotated[
        int, typer.Option(min=1, max=65535, help="The table's, on this computer.")
    ] = DEFAULT_HTTP_PORT,
    as_json: Annotated[bool, typer.Option("--json", help="A line of JSON for each event.")] = False,
) -> None:
    print_events(_events(http_port), as_json)
    raise Fault("The table has stopped, or this reader fell too far behind.")


def _events(port: int) -> Iterator["Event"]:
    connection = HTTPConnection("localhost", port, timeout=_SILENCE_S)
    try:
        connection.request("GET", "/api/events")
        response = connection.getresponse()
        if response.headers.get_content_type() != "text/event-stream":
            raise Fault(f"What answers on port {port} is not a table that sends events.")
        for line in response:
            if line.startswith(b"data:"):
                yield json.loads(line.removeprefix(b"data:"))
    except (OSError, HTTPException) as error:
        raise Fault(
            f"No table answers on port {port} ({error}). Start one, or name its --http-port."
        ) from error
    finally:
        connection.close()
