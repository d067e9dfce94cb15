"""How often Python searches for garbage, and how often its threads take turns."""

import atexit
import gc
import sys

# A search begins after this many new objects. It stops every thread, so a table keeps it short.
_FOR_A_COMMAND, _FOR_A_TABLE = 50_000, 10_000
# A verdict takes the lock dozens of times, and beside a busy worker waits this long each time.
_SWITCH_S = 0.0005


def collect_seldom() -> None:
    """Nearly all that a command makes while it starts is kept, so searching it is wasted."""
    gc.set_threshold(_FOR_A_COMMAND)
    atexit.register(gc.freeze)


def share_fairly() -> None:
    """Once the table has started, no search and no worker may keep a press waiting for long."""
    gc.freeze()
    gc.set_threshold(_FOR_A_TABLE, 1)
    sys.setswitchinterval(_SWITCH_S)
