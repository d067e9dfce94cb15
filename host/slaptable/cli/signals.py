"""Being told to stop, or losing the terminal, ends a command as tidily as Ctrl+C does.

Without this the process would end at once, with its lamps lit.
"""

import signal
import sys


def stop_tidily() -> None:
    """SIGTERM and SIGHUP raise KeyboardInterrupt, unless `nohup` has said to ignore the latter."""
    signal.signal(signal.SIGTERM, _interrupt)
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        # By way of SIGTERM, which uvicorn takes over while it serves, and raises again afterwards.
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))


def _interrupt(*_: object) -> None:
    # Both the shell and the kernel tell of a closed terminal, and tidying up must outlast that.
    signal.signal(signal.SIGTERM, lambda *_: None)
    raise KeyboardInterrupt
