import subprocess
import sys

SLAPTABLE = [sys.executable, "-m", "slaptable"]


def slaptable(*arguments, **options):
    """Run the command as a user would."""
    command = [*SLAPTABLE, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=120, **options)
