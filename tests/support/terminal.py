"""The `slaptable` command, with a terminal for its standard error."""

import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from tests.support.cli import running
from tests.support.daemon import PATIENCE_S


def at_a_terminal(*arguments, env=os.environ):
    """Runs the command to its end. The result's `stderr` is all that the terminal was sent."""
    near, far = os.openpty()
    with os.fdopen(near, "rb") as terminal, ThreadPoolExecutor(1) as reader:
        shown = reader.submit(all_of, terminal)
        with (
            os.fdopen(far, "wb") as stderr,
            running(*arguments, stderr=stderr, env=env | {"TERM": "xterm"}) as run,
        ):
            printed, status = run.stdout.read(), run.wait(PATIENCE_S)
        return subprocess.CompletedProcess(arguments, status, printed, shown.result(PATIENCE_S))


def all_of(terminal):
    shown = b""
    with suppress(OSError):  # Linux raises this once the other end is closed.
        while more := terminal.read1():
            shown += more
    return shown.decode()
