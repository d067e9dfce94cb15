"""The costliest question, action, view, bot's move and deal of Hand and Foot, the worst first.

The games are those of `tests/support/costly_cards.py`, at the limits of the house rules. Each time
is the least of three, in processor time, of the engine alone. Each job gets its own copy of the
game, and each bot is new and so has to read the rules. Replaying is timed on a long game and on a
tenth of it.
"""

import gc
import pickle
import sys
import time
from functools import partial

from slaptable.store.replay import replay
from slaptable_engine.hand_and_foot.rules.model import MOST_ROUNDS
from tests.support.costly_cards import CASES, full_pad, jobs, last_deal

TARGET_MS = 10


def least_ms(work, prepare=tuple, repeats=3):
    times_s = []
    for _ in range(repeats):
        arguments = prepare()
        gc.collect()
        started_s = time.process_time()
        work(*arguments)
        times_s.append(time.process_time() - started_s)
    return 1000 * min(times_s)


def main(quick):
    rows = []
    for make in CASES:
        case = make(3) if quick and make in (last_deal, full_pad) else make()
        game = pickle.dumps(case.record.game)
        for name, work in jobs(case):
            used_ms = least_ms(work, lambda game=game: [pickle.loads(game)])
            rows.append((used_ms, make.__name__, name))
    print(f"{'game':20}{'job':26}{'ms':>9}  (target: {TARGET_MS}; the 20 worst of {len(rows)})")
    for used_ms, game, name in sorted(rows, reverse=True)[:20]:
        print(f"{game:20}{name:26}{used_ms:9,.1f}")

    print(f"\n{'replaying':20}{'entries':>9}{'ms':>9}{'µs an entry':>13}")
    for make in (last_deal, full_pad):
        for rounds in (2, 4) if quick else (MOST_ROUNDS // 10, MOST_ROUNDS):
            record = make(rounds).record
            used_ms = least_ms(partial(replay, record.game_type, record.opening, record.entries))
            entries = len(record.entries)
            print(f"{make.__name__:20}{entries:9,}{used_ms:9,.1f}{1000 * used_ms / entries:13,.1f}")


if __name__ == "__main__":
    main(quick="--quick" in sys.argv)
