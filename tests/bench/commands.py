"""The short commands, beside a Python that only imports Typer. The target is 4 times its time.

Each is timed from its start to its exit. A bare Typer program with one flag is timed too, since
Typer itself imports pydantic to read any value.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.cli import SLAPTABLE
from tests.support.processes import cost_of, print_beside_the_first

BARE_PROGRAM = "import typer\ndef main(flag: bool = False): ...\ntyper.run(main)"
COLUMNS = ("time, ms", "processor, ms", "peak, MiB")
ROUND = '[[team]]\nname = "Us"\nclosed = ["J*7"]\n[[team]]\nname = "Them"\nclosed = ["K*5 2*2"]\n'


def main(quick):
    with TemporaryDirectory() as folder:
        (file := Path(folder, "round.toml")).write_text(ROUND)
        commands = {
            "import typer": [sys.executable, "-c", "import typer"],
            "a bare Typer program": [sys.executable, "-c", BARE_PROGRAM],
            "--version": [*SLAPTABLE, "--version"],
            "--help": [*SLAPTABLE, "--help"],
            "rules": [*SLAPTABLE, "rules"],
            "rules classic": [*SLAPTABLE, "rules", "classic"],
            "score": [*SLAPTABLE, "score", file, "--rules", "ten-thousand"],
        }
        print_beside_the_first(commands, cost_of, COLUMNS, starts=3 if quick else 21)


if __name__ == "__main__":
    main(quick="--quick" in sys.argv)
