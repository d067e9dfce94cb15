"""Switching the Pi off safely."""

import subprocess

from slaptable.errors import Trouble


def power_off() -> None:
    """Ask logind, which the service's polkit rule lets us do without being root."""
    try:
        asked = subprocess.run(
            ["systemctl", "--no-ask-password", "poweroff"],
            capture_output=True,
            text=True,
            timeout=30,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise Trouble(f"Could not switch off ({error}). Shut down from the desktop.") from error
    if asked.returncode:
        raise Trouble(
            f"Could not switch off ({asked.stderr.strip()}). "
            "`slaptable service install` gives the table that right."
        )
