"""Runs `slaptable` on a disk that fails, by forking one process that has faulty_disk.c in it."""

import ctypes
import gc
import json
import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryFile

from tests.support import needs
from tests.support.forked import PRELOADED

CHANGES = "open write name flush-file flush-folder"
KILLED = -signal.SIGKILL
_PATIENCE_S = 30


@contextmanager
def faulty_disk(build_folder):
    """Gives a function that runs a command, and returns its exit status and all that it printed."""
    shim, source = build_folder / "faulty_disk.so", Path(__file__).with_suffix(".c")
    subprocess.run([needs.program("gcc"), "-shared", "-fPIC", "-o", shim, source], check=True)
    with subprocess.Popen(
        [sys.executable, "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        cwd=Path(__file__).parents[2],
        env=os.environ | {"LD_PRELOAD": str(shim)},
    ) as forker:

        def run(*arguments, failing, under, after=0, error=0, byte=-1):
            """See `arm` in the C file."""
            fault = (failing, under, after, error, byte)
            print(json.dumps([arguments, fault], default=str), file=forker.stdin, flush=True)
            return tuple(json.loads(forker.stdout.readline()))

        yield run


def _serve():
    from slaptable.catalog import installed
    from slaptable.cli.main import main

    for module in PRELOADED:
        import_module(module)
    installed()
    gc.freeze()
    for line in sys.stdin:
        arguments, (failing, under, after, error, byte) = json.loads(line)
        with TemporaryFile("a+") as printed:
            if not (child := os.fork()):
                signal.alarm(_PATIENCE_S)
                os.dup2(printed.fileno(), 1)
                os.dup2(printed.fileno(), 2)
                sys.argv = ["slaptable", *arguments]
                arm = ctypes.CDLL(None).arm
                arm(failing.encode(), under.encode(), after, error, ctypes.c_long(byte))
                try:
                    main()
                except SystemExit as ending:
                    sys.stdout.flush()
                    os._exit(ending.code or 0)
            status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
            printed.seek(0)
            print(json.dumps([status, printed.read()]), flush=True)


if __name__ == "__main__":
    _serve()
