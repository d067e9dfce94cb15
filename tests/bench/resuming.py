"""Time and memory to resume one game with ten times the entries.

The score pad's game has eight players, and 10 rounds or 100, with turns, corrections and undos.
Each game is resumed in a new process. Its time is the least of three, in processor time, and its
memory is what the resumed game holds.

On the pad, a correction has the later rounds added up again, of which there are 99 at most.
"""

import sys
import time
import tracemalloc
from multiprocessing import get_context
from random import Random
from tempfile import TemporaryDirectory

from slaptable.testing import VirtualTable
from tests.support.table import inside

NAMES = ("Ana", "Ben", "Cy", "Di", "Eve", "Flo", "Gus", "Hal")
UNDO = {"type": "undo"}


def score_pad(table, rng):
    """A round of eight: 8 scores, 8 corrections of any round, 33 turns and an undo."""
    number = table.state()["round"]["number"]
    for turn in range(33):
        table.act({"type": "end_turn", "seat": turn % 8 + 1})
    table.act(UNDO)
    for team in range(1, 9):
        entry = {"books": {"clean": 1}, "cards": 5 * rng.randint(20, 60)}
        table.act({"type": "score", "round": number, "team": team, "entry": entry})
    for team in range(1, 9):
        corrected = rng.randint(1, number)
        table.act({"type": "correct", "round": corrected, "team": team, "entry": entry})


def hands_down(table, _rng):
    """Two fakes, of which one is taken back, and the hands set right so that the game goes on."""
    before = table.state()
    for _ in range(2):
        table.slap({before["turn"] % 4 + 1: 0})
    table.act(UNDO)
    hands = [player["cards"] for player in before["players"]]
    table.act({"type": "fix", "hands": hands, "pairs": [0] * 4})


def free_referee(table, _rng):
    for _ in range(4):
        table.slap({1: 0, 2: 20, 3: 45})
    table.act(UNDO)


def quiz(table, _rng):
    """A point is given and taken back, and a question is skipped."""
    for action in (
        {"type": "adjust", "team": 1, "by": 1},
        UNDO,
        {"type": "open"},
        {"type": "skip"},
    ):
        table.act(action)


LONG_RULES = {"extends": "ten-thousand", "game": {"target": 1_000_000}}
KINDS = {
    "hand-and-foot": (8, {"rules": LONG_RULES, "teams": 8}, score_pad),
    "hands-down": (4, {}, hands_down),
    "free-referee": (4, {}, free_referee),
    "quiz": (4, {}, quiz),
}


def store(folder, kind, entries):
    """Returns how many entries were stored, which may be a few more."""
    players, options, play_on = KINDS[kind]
    rng = Random(0)
    with VirtualTable(folder) as table:
        table.seat(*NAMES[:players])
        table.start(kind, **options)
        with inside(table).store.database.write():
            while (stored := inside(table).match.version) < entries:
                play_on(table, rng)
        table.put_aside()
    return stored


def resume(folder):
    """The seconds and the bytes."""
    times_s = []
    with VirtualTable(folder, plugged=False) as table:
        for _ in range(3):
            started_s = time.process_time()
            table.resume(1)
            times_s.append(time.process_time() - started_s)
            table.put_aside()
        tracemalloc.start()
        table.resume(1)
        held, _peak = tracemalloc.get_traced_memory()
    return min(times_s), held


def measure(kind, entries):
    with TemporaryDirectory() as folder:
        stored = store(folder, kind, entries)
        with get_context("spawn").Pool(1) as process:
            return stored, *process.apply(resume, [folder])


def main(quick):
    fewer = 50 if quick else 500
    print(f"{'kind':15}{'entries':>22}{'ms':>22}{'MB':>22}")
    for kind in KINDS:
        short, long = (measure(kind, entries) for entries in (fewer, 10 * fewer))
        figures = zip(short, long, (1, 1e3, 1e-6), (0, 0, 1), strict=True)
        cells = (
            f"{a * unit:,.{places}f} to {b * unit:,.{places}f} ({b / a:.1f}x)"
            for a, b, unit, places in figures
        )
        print(f"{kind:15}" + "".join(f"{cell:>22}" for cell in cells))


if __name__ == "__main__":
    main(quick="--quick" in sys.argv)
