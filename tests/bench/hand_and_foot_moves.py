"""Hand and Foot moves a second, playing random legal moves, beside RLCard's gin rummy.

Each game lists its legal moves and plays a random one, over whole rounds with their deals. The
games take 15 turns of 0.3 s of processor time each, so that a busy spell slows them all.

Under `six-rounds`, a tenth of the random moves come while the pile's top card is still to be
played. Each play then must leave a way to play that card, and a move takes about twice as long.
"""

import sys
import time
from functools import partial
from random import Random
from statistics import median

from rlcard.games.gin_rummy.game import GinRummyGame

from slaptable_engine.hand_and_foot import Round
from slaptable_engine.hand_and_foot.rules.presets import PRESETS

BASELINE = "RLCard gin rummy"
TARGETS = {"ten-thousand": 2, "six-rounds": 2}  # times the baseline; any other preset's is 1


def gin_rummy(game, rng):
    game.init_game()
    while not game.is_over():
        game.step(rng.choice(game.judge.get_legal_actions()))
    return len(game.actions)


def hand_and_foot(preset, rng):
    game, moves = Round.deal(preset, seed=rng.getrandbits(32)), 0
    while not game.over:
        game.push(rng.choice(game.legal_moves()))
        moves += 1
    return moves


def moves_a_second(play_round, rng, seconds):
    started_s, moves = time.process_time(), 0
    while (used_s := time.process_time() - started_s) < seconds:
        moves += play_round(rng)
    return moves / used_s


def main(quick):
    baseline, rng = GinRummyGame(), Random(0)
    baseline.np_random.seed(0)
    games = {BASELINE: partial(gin_rummy, baseline)}
    games |= {preset: partial(hand_and_foot, preset) for preset in PRESETS}
    rates = {name: [] for name in games}
    for _ in range(3 if quick else 15):
        for name, play_round in games.items():
            rates[name].append(moves_a_second(play_round, rng, 0.1 if quick else 0.3))
    print(
        f"{'game':20}{'moves a second':>15}{'target':>8}  times the baseline: median, least, most"
    )
    for name, each in rates.items():
        ratios = [ours / theirs for ours, theirs in zip(each, rates[BASELINE], strict=True)]
        spread = f"{median(ratios):.2f}, {min(ratios):.2f}, {max(ratios):.2f}"
        print(f"{name:20}{median(each):15,.0f}{TARGETS.get(name, 1):8}  {spread}")


if __name__ == "__main__":
    main(quick="--quick" in sys.argv)
