"""The `slaptable` command, in a process of its own."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from tempfile import TemporaryFile

from tests.support.forked import Forked

SLAPTABLE = [sys.executable, "-m", "slaptable"]
_PATIENCE_S = 120


def _python_settings(environment):
    return {name: value for name, value in environment.items() if name.startswith("PYTHON")}


_USUAL_SETTINGS = _python_settings(os.environ)


def may_fork(options):
    """Not in a benchmark, nor with limits, input or settings for Python of its own."""
    return (
        "PYTEST_CURRENT_TEST" in os.environ
        and set(options) <= {"cwd", "env"}
        and _python_settings(options.get("env", os.environ)) == _USUAL_SETTINGS
    )


def start(arguments, stderr, **options):
    """Its output is a pipe."""
    if may_fork(options):
        return Forked(arguments, stderr, **options)
    command = [*SLAPTABLE, *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=stderr, text=True, **options)


@contextmanager
def running(*arguments, stderr=None, **options):
    """A command that goes on until it is stopped, as it is on leaving."""
    process = start(arguments, stderr or sys.stderr, **options)
    with process.stdout:
        try:
            yield process
        finally:
            process.terminate()
            process.wait(_PATIENCE_S)


def slaptable(*arguments, **options):
    """Run the command as a user would."""
    command = [*SLAPTABLE, *map(str, arguments)]
    if not may_fork(options):
        options |= {"capture_output": True, "text": True, "timeout": _PATIENCE_S}
        return subprocess.run(command, **options)
    with TemporaryFile("a+") as errors:
        process = Forked(arguments, errors, **options)
        with process.stdout, ThreadPoolExecutor(1) as reader:
            printed = reader.submit(process.stdout.read)  # apart, or a hang would outlast the wait
            try:
                status = process.wait(_PATIENCE_S)
            finally:
                process.kill()
        errors.seek(0)
        return subprocess.CompletedProcess(command, status, printed.result(), errors.read())
