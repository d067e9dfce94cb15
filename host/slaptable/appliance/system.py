"""Running the system's own programs."""

import os
import subprocess

from slaptable.errors import Fault

PATIENCE_S = 120


def run(*command: str, patience_s: int | None = PATIENCE_S) -> subprocess.CompletedProcess[str]:
    try:
        return subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            env=os.environ | {"LC_ALL": "C.UTF-8"},  # The output is parsed, so not translated.
            encoding="utf-8",
            errors="replace",
            timeout=patience_s,
        )
    except OSError as error:
        raise Fault(f"Cannot run {command[0]}: {error.strerror}.") from error
    except subprocess.TimeoutExpired as error:
        raise Fault(f"{command[0]} did not finish within {patience_s} s.") from error
