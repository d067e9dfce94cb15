"""Hand and Foot bots: their care as partners, their strength, and their time to think.

    python -m tests.bench.hand_and_foot_bots [--quick] [--seed FIRST] [PRESET ...]

Two play two. `1.6` is the bots of that release, read from git, playing on today's engine.
tests/support/carelessness.py defines the faults of a partner. For strength, each seed is played
twice with the seats swapped, and a shared win counts half. The intervals are Wilson's, widened for
the likeness of the two games of a pair. Thinking is the processor's time to decide one move.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from collections import Counter
from importlib import import_module
from math import sqrt
from multiprocessing import Pool
from pathlib import Path
from statistics import NormalDist, fmean, quantiles, variance

from slaptable_engine.hand_and_foot.dealt import GAME_TYPE
from slaptable_engine.hand_and_foot.rules.presets import PRESETS
from tests.support.carelessness import faults_of_a_game
from tests.support.hand_and_foot import bot_moves, start

RELEASE = "f79069b"
PACKAGE = "slaptable_engine.hand_and_foot.bots"
CARE_GAMES = 15
# Each match is the two levels, the share that the first should win, and the pairs of games.
MATCHES = [
    ("expert", "1.6 expert", 0.60, 60),
    ("expert", "casual", 0.70, 10),
    ("casual", "random", 0.95, 2),
]
FIRST_SEED = 3_000_000_000  # The bots are tuned on lower seeds only.
Z = NormalDist().inv_cdf(0.975)


def released_bots():
    """Imports the released bots as a package of another name, and returns their levels."""
    tree = f"{RELEASE}:engine/{PACKAGE.replace('.', '/')}"
    root = Path(__file__).parents[2]
    packed = subprocess.check_output(["git", "archive", "--prefix=released/", tree], cwd=root)
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["tar", "-x", "-C", folder], input=packed, check=True)
        for path in Path(folder).glob("released/*.py"):
            path.write_text(path.read_text().replace(PACKAGE, "released"))
        sys.path.append(folder)
        return {f"1.6 {level}": make for level, make in import_module("released").BOTS.items()}


def winners(preset, levels, seed, makers, times_ms):
    game = start(preset, len(levels), seed, teams=2)
    started_s = time.process_time()
    for actor, action, chance in bot_moves(game, levels, seed, makers):
        if action["type"] != "next_round" and levels[actor - 1] == "expert":
            times_ms.append(1000 * (time.process_time() - started_s))
        game.apply(actor, action, chance)
        started_s = time.process_time()
    won = [side.won for side in game.standing().sides]
    return won if any(won) else [True] * len(won)  # A game with no winner is a draw.


def share_of_a_pair(preset, one, other, *rest):
    """Returns the share that `one` won of two games on the same deals."""
    first = winners(preset, [one, other] * 2, *rest)
    second = winners(preset, [other, one] * 2, *rest)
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


def care_lines(preset, seeds, makers):
    yield f"Care in {len(seeds)} games (targets: unexcused under 5% of outs, visibly lost 0)"
    for level in ("casual", "1.6 casual", "expert", "1.6 expert"):
        n = sum((faults_of_a_game(preset, level, seed, makers) for seed in seeds), Counter())
        outs = max(1, n["outs"])
        yield (
            f"  {level.replace('expert', 'hints'):11}{n['outs']:4} outs: over a foot"
            f" {n['over a foot'] / outs:6.1%}, unexcused {n['unexcused'] / outs:6.1%};"
            f" {n['ended']} ended the game, {n['lost']} lost it, {n['visibly lost']} visibly;"
            f" yes with a foot {n['yes with a foot']} of {n['asked with a foot']},"
            f" unexcused {n['unexcused yes']}; spoiled {n['spoiled']} in {n['rounds']} rounds"
        )


def strength_lines(preset, first_seed, makers, scale):
    times_ms = []
    for one, other, target, pairs in MATCHES:
        seeds = range(first_seed, first_seed + max(2, round(pairs * scale)))
        shares = [share_of_a_pair(preset, one, other, seed, makers, times_ms) for seed in seeds]
        low, high = interval(shares)
        yield (
            f"{one} beats {other} in {fmean(shares):.1%} of {2 * len(seeds)} games"
            f" (95% interval {low:.1%} to {high:.1%}; target {target:.0%})"
        )
    centiles = quantiles(times_ms, n=100)
    yield (
        f"expert views and decides {len(times_ms):,} moves: p50 {centiles[49]:.2f} ms,"
        f" p99 {centiles[98]:.2f} ms (target: under 50), worst {max(times_ms):.1f} ms"
    )


def report(job):
    preset, first_seed, scale = job
    makers = {**GAME_TYPE.bots, **released_bots()}
    seeds = range(first_seed, first_seed + max(1, round(CARE_GAMES * scale)))
    lines = [*care_lines(preset, seeds, makers), *strength_lines(preset, first_seed, makers, scale)]
    return "\n  ".join([preset, *lines])


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--quick", action="store_true", help="small samples, to see that it runs")
    parser.add_argument("--seed", type=int, default=FIRST_SEED, help="the first seed")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the numbers of games")
    parser.add_argument("presets", nargs="*", metavar="PRESET", help="all of them if left out")
    arguments = parser.parse_args()
    scale = 0 if arguments.quick else arguments.scale
    jobs = [(preset, arguments.seed, scale) for preset in arguments.presets or PRESETS]
    with Pool(min(2, len(jobs))) as pool:
        for text in pool.imap(report, jobs):
            print(text, flush=True)


if __name__ == "__main__":
    main()
