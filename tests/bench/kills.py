"""`kill -9` at random moments: nothing that was shown is lost, and the store always opens.

The kills fall in every kind of game, and during the start.
"""

import sys

from tests.support.trials.kills import kill_run


def main(quick):
    kills = 20 if quick else 500
    faults, tally = kill_run(kills)
    print(f"{kills} kills, amid {tally.pop('moves'):,} stored moves")
    print("  " + ", ".join(f"{moment}: {count}" for moment, count in tally.most_common()))
    print(f"lost or damaged: {len(faults)} (target 0)", *faults, sep="\n  ")
    if faults:
        sys.exit(1)


if __name__ == "__main__":
    main(quick="--quick" in sys.argv)
