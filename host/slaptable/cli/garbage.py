"""When Python searches for garbage. Nearly all that a command makes while it starts is kept."""

import atexit
import gc

_USUAL = gc.get_threshold()
_SELDOM = 50_000  # This many new objects are made between two searches.


def collect_seldom() -> None:
    """Searching as often as usual would take a tenth of a start, and longer still at the exit."""
    gc.set_threshold(_SELDOM)
    atexit.register(gc.freeze)


def collect_briefly() -> None:
    """From now on each search covers only a few new objects, so that none holds up a verdict."""
    gc.freeze()
    gc.set_threshold(*_USUAL)
