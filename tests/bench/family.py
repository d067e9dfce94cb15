"""A model family plays Hands Down with real cards: with one habit at a time, and with all.

Two to six play whole games through the real link, table and store, on a virtual clock. They hold a
shuffled deck, and move a card only as the latest instruction says; a browser test holds the page's
words to that instruction. After each deed their cards must match the table's count, and the table
must have heard just what was meant, or have said that it was lost. A kill closes the store and
builds the table anew 0.5 to 2 s later; `kills` has real ones. With every habit, three games in four
have a short deck and rulings of their own.
"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from tests.support.trials.family.family import HABITS
from tests.support.trials.family.today import play_today, play_with_every_habit


def whole_evenings(unit, games):
    batches = [range(first, min(first + 20, games)) for first in range(0, games, 20)]
    with ProcessPoolExecutor() as pool:
        played = list(pool.map(partial(play_with_every_habit, unit), batches))
    tally = sum((each for each, _ in played), Counter())
    faults = [fault for _, found in played for fault in found]
    print(
        f"{unit}: {tally['games']:,} games, {tally['moves']:,} moves, {tally['void']:,} lost and "
        f"announced\n  cards parted from the count in {tally['parted']}, and the table misheard "
        f"in {tally['misheard']} (target 0 and 0)\n"
        f"  {', '.join(f'{habit} {tally[habit]:,}' for habit in HABITS)}",
        flush=True,
    )
    return faults


def habit_by_habit(games):
    print(f"Of {games} games, those in which cards parted + the table misheard:")
    faults = []
    for label, habits in {"plays": [], **{habit: [habit] for habit in HABITS}}.items():
        tally, found = play_today("simulated", range(games), habits=habits)
        print(f"  the family only {label:20}{tally['parted']} + {tally['misheard']}", flush=True)
        faults += found
    return faults


def main(quick):
    faults = habit_by_habit(1 if quick else 6)
    faults += whole_evenings("simulated", 4 if quick else 2_000)
    faults += whole_evenings("emulated", 1 if quick else 8)
    if faults:
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main(quick="--quick" in sys.argv)
