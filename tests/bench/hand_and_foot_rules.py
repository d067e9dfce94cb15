"""Bots' rounds under every preset and 1,000 random house rules, each scored on the pad as well.

Bots of all three levels play at tables of 2 to 8. A random rule set tries two keys in five. A third
of the sets change by round, and are played up to their last change.

The pad must give each round the dealt game's score, both counted and typed, and doubt none. At most
tables each bot plays alone or beside a `random` one, and so seldom makes the wild book that
`hand-knee-foot` and `pennies-from-heaven` need.
"""

import sys
from random import Random

from slaptable_engine.hand_and_foot.rules.model import PLAYERS
from slaptable_engine.hand_and_foot.rules.presets import PRESETS
from tests.support.hand_and_foot import random_house_rules
from tests.support.trials.refereed_rounds import play_beside_a_pad


def main(quick):
    tables = [4] if quick else [*PLAYERS] * 3
    trials = {preset: [(preset, players) for players in tables] for preset in PRESETS}
    seeds = range(10 if quick else 1000)
    trials["random house rules"] = [random_house_rules(Random(seed)) for seed in seeds]
    print(f"{'rules':20}{'games':>7}{'rounds':>8}{'moves':>11}{'longest':>9}{'somebody out':>14}")
    for name, games in trials.items():
        rounds = []
        for seed, (rules, players) in enumerate(games):
            last_change = max(map(int, rules["from_round"])) if "from_round" in rules else 1
            rounds += play_beside_a_pad(rules, players, seed, rounds=last_change)
        lengths, out = [moves for moves, _ in rounds], sum(bool(seat) for _, seat in rounds)
        counts = f"{len(games):7,}{len(rounds):8,}{sum(lengths):11,}{max(lengths):9,}{out:14,}"
        print(f"{name:20}{counts}")


if __name__ == "__main__":
    main(quick="--quick" in sys.argv)
