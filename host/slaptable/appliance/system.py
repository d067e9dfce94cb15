"""Running the system's own programs."""

import os
import subprocess

from slaptable.errors import Fault

_PATIENCE_S = 120  # longer than systemd usually waits for a service to start


def run(*command: str) -> subprocess.CompletedProcess[str]:
    try:
        return subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            env=os.environ | {"LC_ALL": "C.UTF-8"},  # The output is parsed, so not translated.
            encoding="utf-8",
            errors="replace",
            timeout=_PATIENCE_S,
        )
    except OSError as error:
        raise Fault(f"Cannot run {command[0]}: {error.strerror}.") from error
    except subprocess.TimeoutExpired as error:
        raise Fault(f"{command[0]} did not finish within {_PATIENCE_S} s.") from error
