"""Starts `slaptable` again and again without the wait for its imports, by forking."""

import json
import os
import signal
import subprocess
import sys
from importlib import import_module
from pathlib import Path


class Forks:
    """One at a time: `start`, perhaps `read_line`, then `kill`."""

    def __enter__(self):
        self._parent = subprocess.Popen(
            [sys.executable, "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            bufsize=1,
            cwd=Path(__file__).parents[2],
        )
        self.read_line()
        return self

    def __exit__(self, *_):
        self._parent.communicate()

    def start(self, *arguments):
        print(json.dumps(list(map(str, arguments))), file=self._parent.stdin)

    def read_line(self):
        return self._parent.stdout.readline().strip()

    def kill(self):
        """Sends SIGKILL, and returns the exit status: -9, unless it had stopped by itself."""
        print(file=self._parent.stdin)
        while not (line := self.read_line()).startswith("exit "):
            assert self._parent.poll() is None
        return int(line.split()[1])


def _fork_on_request():
    from slaptable.cli.main import main
    from slaptable.web.app import App
    from slaptable_engine.catalog import KINDS, game_type

    for name in ("cli.serve", "daemon", "sim"):
        import_module(f"slaptable.{name}")
    list(map(game_type, KINDS))
    App().load_routes()
    print("ready", flush=True)
    for line in sys.stdin:
        if not (child := os.fork()):
            sys.argv[1:] = json.loads(line)
            try:
                sys.exit(main())
            finally:
                print("stopped", flush=True)
        sys.stdin.readline()
        os.kill(child, signal.SIGKILL)
        print(f"exit {os.waitstatus_to_exitcode(os.wait()[1])}", flush=True)


if __name__ == "__main__":
    _fork_on_request()
