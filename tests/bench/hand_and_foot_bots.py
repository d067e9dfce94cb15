"""Hand and Foot bots head to head, with seats swapped on the same deals, and their time a move.

Each seed is played twice, and the bots were tuned on other seeds. A shared win counts half. The
intervals are Wilson's, widened for the likeness of the two games of a pair. A move's time is the
processor's, to view, decide and play.
"""

import sys
import time
from collections import defaultdict
from math import sqrt
from statistics import NormalDist, fmean, quantiles, variance

from slaptable_engine.hand_and_foot.rules.presets import PRESETS
from tests.support.hand_and_foot import bot_moves, start

# Pairs of games: most where the result is nearest to its target.
PAIRS = dict.fromkeys(PRESETS, 10) | {"ten-thousand": 40, "classic": 100}
PAIRS |= {"hand-knee-foot": 20, "pennies-from-heaven": 60}
MATCHES = [(preset, "expert", "casual", 0.70, pairs) for preset, pairs in PAIRS.items()]
MATCHES += [(preset, "casual", "random", 0.95, 10) for preset in ("ten-thousand", "six-rounds")]
FIRST_SEED = 1_000_000  # tune the bots on lower seeds only
Z = NormalDist().inv_cdf(0.975)


def winners(preset, levels, seed, times_ms):
    game = start(preset, len(levels), seed, teams=2)
    started_s = time.process_time()
    for actor, action, chance in bot_moves(game, levels, seed):
        game.apply(actor, action, chance)
        ended_s = time.process_time()
        if action["type"] != "next_round":
            times_ms[levels[actor - 1]].append(1000 * (ended_s - started_s))
        started_s = ended_s
    won = [side.won for side in game.standing().sides]
    return won if any(won) else [True] * len(won)  # a game with no winner is a draw


def share_of_a_pair(preset, one, other, seed, times_ms):
    """Of two games on the same deals, the share that `one` won. A shared win counts half."""
    first = winners(preset, [one, other] * 2, seed, times_ms)
    second = winners(preset, [other, one] * 2, seed, times_ms)
    return fmean([first[0] / sum(first), second[1] / sum(second)])


def interval(shares):
    """Wilson's 95% interval, for as many independent games as the pairs' variance is worth.

    That is never taken to be more than the games played, and is one a pair if all pairs agree.
    """
    mean, pairs = fmean(shares), len(shares)
    spread = variance(shares)
    games = min(2 * pairs, pairs * mean * (1 - mean) / spread) if spread else pairs
    centre = mean + Z**2 / (2 * games)
    half = Z * sqrt(mean * (1 - mean) / games + Z**2 / (4 * games**2))
    return [(centre + side) / (1 + Z**2 / games) for side in (-half, half)]


def main(quick):
    times_ms = defaultdict(list)
    for preset, one, other, target, pairs in MATCHES:
        seeds = range(FIRST_SEED, FIRST_SEED + (2 if quick else pairs))
        shares = [share_of_a_pair(preset, one, other, seed, times_ms) for seed in seeds]
        low, high = interval(shares)
        print(
            f"{preset:21}{one} beats {other} in {fmean(shares):6.1%} of {2 * len(seeds)} games"
            f" (95% interval {low:.1%} to {high:.1%}; target {target:.0%})"
        )
    print("Processor time to view, decide and play a move (target: under 50 ms)")
    for level, each in times_ms.items():
        centiles = quantiles(each, n=100)
        print(
            f"{level:8}{len(each):11,} moves: p50 {centiles[49]:.2f} ms,"
            f" p99 {centiles[98]:.2f} ms, worst {max(each):.1f} ms"
        )


if __name__ == "__main__":
    main(quick="--quick" in sys.argv)
