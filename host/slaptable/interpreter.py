"""Sets Python up so that no thread keeps the interpreter's lock from a press for long."""

import gc
import sys

# A verdict takes the lock dozens of times, and beside a busy worker waits this long each time.
_SWITCH_S = 0.0005
# A garbage collection stops every thread. This is more objects than one request's body can make.
_NEW_OBJECTS = 50_000


def share_fairly() -> None:
    sys.setswitchinterval(_SWITCH_S)
    gc.set_threshold(_NEW_OBJECTS, 1)
