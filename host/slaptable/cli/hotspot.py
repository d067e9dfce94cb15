"""slaptable hotspot"""

import json
from dataclasses import asdict, replace
from typing import Annotated

import typer

from slaptable.appliance.hotspot import (
    Hotspot,
    find_hotspot,
    prepare_hotspot,
    switch_off,
    switch_on,
)
from slaptable.progress import waiting

hotspot = typer.Typer(no_args_is_help=True)


@hotspot.command()
def on(
    name: Annotated[
        str | None, typer.Option(help="The network's name.", show_default="as before, or Slaptable")
    ] = None,
    password: Annotated[
        str | None, typer.Option(help="Its password.", show_default="as before, or made up")
    ] = None,
) -> None:
    """Start it now and at every boot. The computer leaves any Wi-Fi that it is on."""
    prepared = prepare_hotspot(name, password)
    _show(prepared)  # This comes first, since switching may end an SSH session.
    with waiting("Starting the hotspot"):
        switch_on()
    _say_state(replace(prepared, on=True))


@hotspot.command()
def off() -> None:
    """Go back to the usual Wi-Fi. The name and password are kept."""
    with waiting("Stopping the hotspot"):
        switch_off()
    _say_state(None)


@hotspot.command()
def status(
    as_json: Annotated[bool, typer.Option("--json", help="Print it as JSON.")] = False,
) -> None:
    """Say whether it is on, with the QR code that joins it."""
    found = find_hotspot()
    if as_json:
        facts = asdict(found) if found else {"on": False, "name": None, "password": None}
        typer.echo(json.dumps(facts))
        return
    if found and found.on:
        _show(found)
    _say_state(found)


def _show(network: Hotspot) -> None:
    network.qr_code().terminal(compact=True)
    typer.echo(f"Scan this, or join {network.name} with the password {network.password}")


def _say_state(network: Hotspot | None) -> None:
    if network and network.on:
        typer.echo("The hotspot is on. `slaptable pair` prints the table's address.")
    else:
        typer.echo("The hotspot is off.")
