"""Starts `slaptable` without the wait for its imports, by forking a process that has them."""

import gc
import multiprocessing
import os
import signal
import sys
import time
from contextlib import suppress
from importlib.metadata import entry_points
from multiprocessing.connection import Connection, wait
from threading import Lock

from slaptable.catalog import GROUP
from slaptable.commands import COMMANDS

_FORKS = multiprocessing.get_context("forkserver")
_GAMES = [game.module for game in entry_points(group=GROUP)]
_COMMANDS = [f"slaptable.cli.{name.replace('-', '_')}" for name in ("main", *COMMANDS)]
_SERVER = [
    "slaptable.daemon",
    "slaptable.games.hand_and_foot.routes",
    "uvicorn.protocols.http.auto",
    "uvicorn.protocols.websockets.websockets_sansio_impl",
]
PRELOADED = [*_COMMANDS, *_GAMES, *_SERVER]
_FORKS.set_forkserver_preload([__name__, *PRELOADED])
# A start polls every child, and two threads that poll one child at once lose its exit status.
_POLLING = Lock()


class Forked:
    """As much of a Popen as the tests use, with a pipe for its output."""

    def __init__(self, arguments, stderr, cwd=os.curdir, env=os.environ):
        reading, writing = os.pipe()
        # A Connection is how multiprocessing hands a file over.
        with Connection(writing) as out, Connection(os.dup(stderr.fileno())) as errors:
            job = (list(map(str, arguments)), cwd, dict(env), out, errors)
            self._process = _FORKS.Process(target=_run, args=job, daemon=True)
            with _POLLING:
                self._process.start()
        self.pid, self.stdout = self._process.pid, os.fdopen(reading)

    @property
    def returncode(self):
        with _POLLING:
            return self._process.exitcode

    def poll(self):
        return self.returncode

    def wait(self, timeout):
        wait([self._process.sentinel], timeout)
        assert self.returncode is not None, f"still running after {timeout} s"
        return self.returncode

    def send_signal(self, number):
        if self.returncode is None:
            with suppress(
                ProcessLookupError
            ):  # A process is reported ended a moment after it ends.
                os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def _run(arguments, cwd, env, out, errors):
    from slaptable.cli.main import main

    gc.freeze()  # A search for garbage would copy all the inherited memory.
    for file, standard in ((out, sys.stdout), (errors, sys.stderr)):
        with file:
            os.dup2(file.fileno(), standard.fileno())
    sys.stdout = os.fdopen(sys.stdout.fileno(), "w", closefd=False)  # The old one expects a file.
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    time.tzset()
    sys.argv = ["slaptable", *arguments]
    main()
