"""`slaptable serve`"""

import gc
import logging
import math
import os
import sys
import threading
from pathlib import Path
from typing import Annotated

import typer

from slaptable.cli.files import DataFolder
from slaptable.paths import data_folder
from slaptable_engine import BadInput

DEFAULT_HTTP_PORT = 8420


def serve(
    sim: Annotated[bool, typer.Option("--sim", help="Use a simulated unit.")] = False,
    port: Annotated[
        str | None, typer.Option(help="The unit's serial port. Found by itself if left out.")
    ] = None,
    lan: Annotated[bool, typer.Option("--lan", help="Let phones on this network join.")] = False,
    http_port: Annotated[
        int, typer.Option(min=0, max=65535, help="0 picks a free one.")
    ] = DEFAULT_HTTP_PORT,
    data: DataFolder = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Do not open the table screen.")
    ] = False,
    allow_host: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="With --lan, answer to this name too.")
    ] = None,
    pins: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="What is wired to a Pi. Default: pins.toml in DIR."),
    ] = None,
    pace: Annotated[
        float, typer.Option(min=0, max=10, help="Scales the bots' pauses: 2 is twice as slow.")
    ] = 1.0,
) -> None:
    """Run the table."""
    if sim and port:
        raise BadInput("--sim and --port each name a unit. Give one of them.")
    if math.isnan(pace):
        raise BadInput("--pace must be a number from 0 to 10.")
    folder = data or data_folder()
    if pins is None and os.path.isfile(folder / "pins.toml"):  # noqa: PTH113 (never raises)
        pins = folder / "pins.toml"
    logging.basicConfig(level=logging.WARNING, format="slaptable: %(message)s")

    # What starting builds is kept for good. Searching it for garbage would take a fifth of the
    # start, and later hold up a verdict now and then.
    gc.disable()
    from slaptable import daemon  # --help need not wait for the web server to load

    def announce(url: str) -> None:
        gc.freeze()
        gc.enable()
        print(f"The table is at {url} (Ctrl+C stops it). Games are kept in {folder}.", flush=True)
        if not no_browser and _has_display():
            threading.Thread(target=_open_browser, args=(url,), daemon=True).start()

    options = daemon.Options(folder, http_port, port, sim, lan, allow_host or (), pins, pace)
    try:
        daemon.run(options, announce)
    except KeyboardInterrupt:
        print("The table has stopped. Every move is saved.")


def _has_display() -> bool:
    """Without one, `webbrowser` would take over the terminal with a text browser."""
    return sys.platform != "linux" or bool({"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys())


def _open_browser(url: str) -> None:
    import webbrowser

    webbrowser.open(url)
