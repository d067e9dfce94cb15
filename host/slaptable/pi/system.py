"""Running the system's own programs."""

import subprocess

from slaptable.errors import Trouble

_PATIENCE_S = 120  # longer than systemd waits for a service to start


def run(*command: str) -> subprocess.CompletedProcess[str]:
    try:
        return subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=_PATIENCE_S,
        )
    except OSError as error:
        raise Trouble(f"Cannot run {command[0]}: {error.strerror}.") from error
    except subprocess.TimeoutExpired as error:
        raise Trouble(f"{command[0]} did not finish within {_PATIENCE_S} s.") from error
