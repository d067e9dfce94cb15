"""Schemathesis against every route of a running table, with each kind of game on in turn.

Four of its checks do not suit a game, and the stream of events never ends, so those are left out.
"""

import sys

from tests.support.trials.api_fuzz import fuzz


def main(quick):
    status, report = fuzz(*((5, "fuzzing") if quick else (100, "examples,coverage,fuzzing")))
    print(report if status else report[report.index("API Operations:") :])
    sys.exit(status)


if __name__ == "__main__":
    main(quick="--quick" in sys.argv)
