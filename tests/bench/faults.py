"""Contests over a bad line, through the real link, the table's paddles and the referee.

The truth is what the referee says when it is handed the contacts' true times directly. A contest
must get that verdict, once, or else none, with the table having said that it cannot judge.
"""

import sys
from collections import Counter
from itertools import combinations
from random import Random

from slaptable.sim import Noise
from slaptable.sim.board import SimulatedBoard
from slaptable.sim.firmware import FIRST_WRAP_US
from slaptable.table.paddles import Paddles, Void, Wiring
from slaptable.unit.events import NEXT, Horizon, Lost
from slaptable_engine.referee import Lineup, Referee, Timing, Verdict
from tests.support.units import emulated_board
from tests.support.virtual_link import VirtualLink

SEATS = range(1, 7)
TIMING = Timing()
ERROR_US = 5  # the most that a gap may be off; a closer call than this has no one right verdict
CONTESTS_A_BOARD = 500
LINES = (
    Noise(0.0005, 0.0005, 0.0005, echo=0.01, stall=0.01, batch_us=4_000),
    Noise(0.003, 0.003, 0.003, echo=0.05, stall=0.05, batch_us=16_000),
    Noise(0.01, 0.01, 0.01, echo=0.1, stall=0.02, stall_us=900_000, batch_us=1_000),
)
WRAP_DOUBT_US = 40_000  # booting and drift move the wrap by less than this
DEAD_LINE = Noise(drop=1)


class Judged:
    """The unit's events, handed to the table's paddles as the table hands them."""

    def __init__(self, board, seed=0, **rig_options):
        self.paddles = Paddles()
        self.outcomes = []  # with the time at which each came
        self.losses = Counter()
        self.heard_up_to_us = 0
        self.wire = None
        self.wire = VirtualLink(board, seed, self._hear, **rig_options)
        self.seat(Lineup(frozenset(SEATS), 1))

    def seat(self, lineup):
        self.paddles.wire(Wiring(lineup, {seat: seat for seat in SEATS}), self.wire.now_us)

    def wait_until_armed(self, after_us):
        self.wire.run_until(
            lambda: self.heard_up_to_us > after_us and self.paddles.state == "armed", 600_000_000
        )

    def _hear(self, events):
        now_us = self.wire.now_us if self.wire else 0
        for event in events:
            if isinstance(event, Horizon):
                self.heard_up_to_us = event.table_us
            elif isinstance(event, Lost):
                self.losses[event.reason] += 1
            self.outcomes += [(now_us, outcome) for outcome in self.paddles.hear(event, now_us)]
        self.outcomes += [(now_us, outcome) for outcome in self.paddles.settle(now_us)]


def invent_contest(chance, rate):
    """A lineup, and when each paddle closes: slaps, fakes, ties, early birds and sleepers."""
    while True:
        seats = chance.sample(SEATS, chance.randint(2, 6))
        pressing = [seat for seat in seats if chance.random() < 0.95] or seats
        spread_us = chance.choice((300, 3_000, 300_000, 900_000))
        offsets_us = {seat: chance.randrange(spread_us) for seat in pressing}
        gaps_us = [abs(a - b) * rate for a, b in combinations(offsets_us.values(), 2)]
        limits_us = (0, TIMING.tie_us, TIMING.slap_window_us)
        if all(abs(gap - limit) > ERROR_US for gap in gaps_us for limit in limits_us):
            first_us = min(offsets_us.values())
            offsets_us = {seat: at_us - first_us for seat, at_us in offsets_us.items()}
            return Lineup(frozenset(seats), seats[0]), offsets_us


def true_verdict(lineup, offsets_us, rate):
    referee = Referee(lineup)
    in_order = sorted(offsets_us, key=offsets_us.get)
    verdicts = [referee.press(seat, round(offsets_us[seat] * rate)) for seat in in_order]
    (verdict,) = filter(None, [*verdicts, referee.advance(60_000_000)])
    return verdict


def agrees(verdict, truth):
    rulings = [(one.kind, one.order, one.last, one.caught, one.absent) for one in (verdict, truth)]
    landings = zip(verdict.landings, truth.landings, strict=True)
    return rulings[0] == rulings[1] and all(
        abs(ours.offset_us - true.offset_us) <= ERROR_US for ours, true in landings
    )


def plan_mishap(wire, chance, line):
    """What happens, as (time from its start, action) pairs."""
    rig, length_us = wire.rig, chance.randrange(10_000, 2_000_000)

    def set_noise(direction, noise):
        return lambda: setattr(direction, "noise", noise)

    def hammer_next():
        for count in range(40):
            wire.tap(NEXT, count * 50_000, hold_us=10_000)

    return chance.choice(
        (
            [(0, wire.reset)],
            [(0, wire.unplug), (length_us, wire.plug)],
            [(0, set_noise(rig.to_host, DEAD_LINE)), (length_us, set_noise(rig.to_host, line))],
            [  # with no acknowledgements, the queue overflows
                (0, set_noise(rig.to_board, DEAD_LINE)),
                (0, hammer_next),
                (2_100_000, set_noise(rig.to_board, line)),
            ],
        )
    )


def play_contest(table, chance, rate):
    """What to tally: "right" (perhaps with "wrapped"), "void", "wrong" or "unannounced"."""
    wire, line = table.wire, chance.choice(LINES)
    wire.rig.to_host.noise = wire.rig.to_board.noise = line
    lineup, offsets_us = invent_contest(chance, rate)
    table.seat(lineup)
    table.outcomes.clear()

    # A mishap may come well before the slap, so that people slap at a unit that is just back.
    agenda, slap_us = [], wire.now_us + 1_000
    if chance.random() < 0.15:
        slap_us += chance.choice((0, chance.randrange(3_000_000)))
        mishap_us = wire.now_us + chance.randrange(1_000_000)
        agenda = [(mishap_us + at_us, act) for at_us, act in plan_mishap(wire, chance, line)]
    for seat, offset_us in offsets_us.items():
        wire.tap(seat, slap_us + offset_us - wire.now_us, chance.randint(20_000, 150_000))
    shown = []
    agenda.append((slap_us, lambda: shown.append(table.paddles.state)))
    for at_us, act in sorted(agenda, key=lambda item: item[0]):
        wire.run(at_us - wire.now_us)
        act()
    table.wait_until_armed(max(wire.now_us, *map(wire.rig.still_us, SEATS)) + 1_000_000)

    verdicts = [outcome for _, outcome in table.outcomes if isinstance(outcome, Verdict)]
    if verdicts:
        if len(verdicts) > 1 or not agrees(verdicts[0], true_verdict(lineup, offsets_us, rate)):
            return ["wrong"]
        wrap_us = wire.reset_us + FIRST_WRAP_US - slap_us
        wrapped = WRAP_DOUBT_US < wrap_us < max(offsets_us.values()) - WRAP_DOUBT_US
        return ["right", "wrapped"] if wrapped else ["right"]
    voids_us = [at_us for at_us, outcome in table.outcomes if isinstance(outcome, Void)]
    announced = voids_us and (shown != ["armed"] or voids_us[-1] >= slap_us)
    return ["void" if announced else "unannounced"]


def fault_run(kind, contests, seed=0):
    tally = Counter()
    for first in range(0, contests, CONTESTS_A_BOARD):
        chance = Random(f"{seed} {first}")
        drift = chance.uniform(-0.005, 0.005) if kind == "simulated" else 0
        board = SimulatedBoard(drift) if kind == "simulated" else emulated_board()
        table = Judged(board, chance.getrandbits(32), bounce_us=8_000)
        table.wait_until_armed(0)
        for _ in range(min(CONTESTS_A_BOARD, contests - first)):
            tally.update(play_contest(table, chance, 1 + drift))
        health = table.wire.link.health()
        tally.update(table.losses, damaged=health.damaged_frames, resent=health.resent_frames)
        board.close()
    return tally


def main(quick):
    for kind, contests in (("simulated", 100_000), ("emulated", 1_000)):
        contests //= 100 if quick else 1
        tally = fault_run(kind, contests)
        print(
            f"{kind}: {contests:,} contests, {tally['right']:,} judged rightly "
            f"({tally['wrapped']:,} across the clock's wrap), "
            f"{tally['void']:,} void and announced\n"
            f"  wrong verdicts {tally['wrong']}, unannounced voids {tally['unannounced']} "
            "(target 0 and 0)\n"
            f"  through {tally['damaged']:,} damaged and {tally['resent']:,} resent frames, "
            f"{tally['reset']:,} resets, {tally['unplugged']:,} unpluggings or silences and "
            f"{tally['overflow']:,} overflows",
            flush=True,
        )
        if tally["wrong"] or tally["unannounced"]:
            sys.exit(1)


if __name__ == "__main__":
    main(quick="--quick" in sys.argv)
