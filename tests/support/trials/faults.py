"""Contests over a bad line, through the real link, the table's presses and the referee.

The truth is what the referee says when it is handed the contacts' true times directly. A contest
must get that verdict, once, or else none, with the table having said that it cannot judge.
Slaps jolt their neighbours, switches are worn, and a player who is out drums. After every fourth
contest somebody works NEXT or answers a question, as clumsily, which must act exactly once.
"""

import math
from collections import Counter
from functools import partial
from itertools import combinations
from random import Random

from slaptable.inputs.events import NEXT, UNIT, Horizon, Lost
from slaptable.inputs.occurrences import Signalled, Void
from slaptable.inputs.presses import Listening, Presses
from slaptable.sim import Noise
from slaptable.sim.board import SimulatedBoard
from slaptable.sim.firmware import FIRST_WRAP_US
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
    """The unit's events, handed to the table's presses as the table hands them."""

    def __init__(self, board, seed=0, **rig_options):
        self.presses = Presses()
        self.outcomes = []  # Each is kept with the time at which it came.
        self.losses = Counter()
        self.heard_up_to_us = 0
        self.cable = None
        self.cable = VirtualLink(board, seed, self._hear, **rig_options)
        self.seat(Lineup(frozenset(SEATS), 1))

    def seat(self, lineup):
        seats = {UNIT: {seat: seat for seat in SEATS}}
        self.presses.listen(Listening(lineup, seats, answering=frozenset(SEATS)), self.cable.now_us)

    def wait_until_armed(self, after_us):
        self.cable.run_until(
            lambda: self.heard_up_to_us > after_us and self.presses.state == "armed", 600_000_000
        )

    def _hear(self, events):
        now_us = self.cable.now_us if self.cable else 0
        for event in events:
            if isinstance(event, Horizon):
                self.heard_up_to_us = event.table_us
            elif isinstance(event, Lost):
                self.losses[event.reason] += 1
                self._settle(now_us)
            self._note([self.presses.hear(UNIT, event, now_us)], now_us)
        self._settle(now_us)
        if self.presses.to_hurry(now_us):
            self.cable.link.hurry()
        if self.cable:
            self.cable.wake_us = self.presses.wake_us(now_us)

    def _settle(self, now_us):
        while settled := self.presses.settle(now_us):
            self._note(settled.occurrences, now_us)

    def _note(self, outcomes, now_us):
        self.outcomes += [
            (now_us, each) for each in outcomes if isinstance(each, Verdict | Void | Signalled)
        ]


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


def plan_mishap(cable, chance, line):
    """What happens, as (time from its start, action) pairs."""
    rig, length_us = cable.rig, chance.randrange(10_000, 2_000_000)

    def set_noise(direction, noise):
        return lambda: setattr(direction, "noise", noise)

    def hammer_next():
        for count in range(40):
            cable.tap(NEXT, count * 50_000, hold_us=10_000)

    return chance.choice(
        (
            [(0, cable.reset)],
            [(0, cable.unplug), (length_us, cable.plug)],
            [(0, set_noise(rig.to_host, DEAD_LINE)), (length_us, set_noise(rig.to_host, line))],
            [  # with no acknowledgements, the queue overflows
                (0, set_noise(rig.to_board, DEAD_LINE)),
                (0, hammer_next),
                (2_100_000, set_noise(rig.to_board, line)),
            ],
        )
    )


def clumsy_tap(cable, chance, paddle, at_us, hold_us):
    """One time in four the switch is worn, and chatters for up to 157 ms after it opens."""
    cable.tap(paddle, at_us - cable.now_us, hold_us)
    if chance.random() < 0.25:
        opened_us = cable.rig.still_us(paddle) - cable.now_us
        moments_us = sorted(chance.sample(range(1_000, 157_000), 2 * chance.randint(1, 3)))
        for closed_us, open_us in zip(moments_us[::2], moments_us[1::2], strict=True):
            cable.pulse(paddle, opened_us + closed_us, open_us - closed_us)


def jolt(cable, chance, paddle, beside_us):
    cable.pulse(
        paddle, beside_us + chance.randint(100, 25_000) - cable.now_us, chance.randint(600, 2_700)
    )


def disturb(cable, chance, lineup, presses_us):
    for paddle in SEATS:
        if paddle not in lineup.seats and chance.random() < 0.1:
            for beat in range(4):
                cable.tap(paddle, 300_000 * beat + chance.randrange(50_000))
        elif chance.random() < 0.15:
            beside_us = chance.choice(list(presses_us.values()))
            if presses_us.get(paddle, math.inf) > beside_us + 70_000:
                jolt(cable, chance, paddle, beside_us)


def play_act(table, chance):
    """Returns "acted", "act lost" (with the unit), or "wrong"."""
    cable, losses = table.cable, table.losses.total()
    paddle, hold = chance.choice((NEXT, chance.choice(SEATS))), chance.random() < 0.3
    table.seat(Lineup(frozenset(SEATS), 1) if paddle == NEXT else None)
    table.outcomes.clear()
    at_us = cable.now_us + 500_000
    # Chatter that never leaves the contact open for 30 ms is, to the unit, part of the press.
    held_us = chance.randint(820_000, 1_500_000) if hold else chance.randint(20_000, 600_000)
    if chance.random() < 0.25:  # a double tap
        cable.tap(paddle, at_us - cable.now_us, held_us)
        cable.tap(paddle, at_us + held_us + chance.randint(50_000, 380_000) - cable.now_us)
    else:
        clumsy_tap(cable, chance, paddle, at_us, held_us)
    if chance.random() < 0.25:
        jolt(cable, chance, chance.choice([seat for seat in SEATS if seat != paddle]), at_us)
    over_us = cable.rig.still_us(paddle) + 1_300_000
    cable.run_until(lambda: table.heard_up_to_us > over_us, 600_000_000)
    table.seat(Lineup(frozenset(SEATS), 1))
    table.wait_until_armed(over_us)

    acts = [
        each.signal if isinstance(each, Signalled) else each
        for _, each in table.outcomes
        if not isinstance(each, Void)
    ]
    if acts == [paddle if paddle != NEXT else "hold" if hold else "tap"]:
        return "acted"
    return "act lost" if not acts and table.losses.total() > losses else "wrong"


def play_contest(table, chance, rate):
    """Returns "right" (perhaps with "wrapped"), "void", "wrong" or "unannounced"."""
    cable, line = table.cable, chance.choice(LINES)
    cable.rig.to_host.noise = cable.rig.to_board.noise = line
    lineup, offsets_us = invent_contest(chance, rate)
    table.seat(lineup)
    table.outcomes.clear()

    # A mishap may come well before the slap, so that people slap at a unit that is just back.
    agenda, slap_us = [], cable.now_us + 1_000
    if chance.random() < 0.15:
        slap_us += chance.choice((0, chance.randrange(3_000_000)))
        mishap_us = cable.now_us + chance.randrange(1_000_000)
        agenda = [(mishap_us + at_us, act) for at_us, act in plan_mishap(cable, chance, line)]
    for seat, offset_us in offsets_us.items():
        clumsy_tap(cable, chance, seat, slap_us + offset_us, chance.randint(20_000, 150_000))
    disturb(cable, chance, lineup, {seat: slap_us + us for seat, us in offsets_us.items()})
    shown = []
    agenda.append((slap_us, lambda: shown.append(table.presses.state)))
    for at_us, act in sorted(agenda, key=lambda item: item[0]):
        cable.run(at_us - cable.now_us)
        act()
    table.wait_until_armed(max(cable.now_us, *map(cable.rig.still_us, SEATS)) + 1_300_000)

    verdicts = [outcome for _, outcome in table.outcomes if isinstance(outcome, Verdict)]
    if verdicts:
        if len(verdicts) > 1 or not agrees(verdicts[0], true_verdict(lineup, offsets_us, rate)):
            return ["wrong"]
        wrap_us = cable.reset_us + FIRST_WRAP_US - slap_us
        wrapped = WRAP_DOUBT_US < wrap_us < max(offsets_us.values()) - WRAP_DOUBT_US
        return ["right", "wrapped"] if wrapped else ["right"]
    voids_us = [at_us for at_us, outcome in table.outcomes if isinstance(outcome, Void)]
    announced = voids_us and (shown != ["armed"] or voids_us[-1] >= slap_us)
    return ["void" if announced else "unannounced"]


def fault_run(kind, contests, spread=map):
    """`spread` may be a pool's `map`: each board plays from a seed of its own."""
    firsts = range(0, contests, CONTESTS_A_BOARD)
    return sum(spread(partial(play_on_one_board, kind, contests), firsts), Counter())


def play_on_one_board(kind, contests, first):
    tally, chance = Counter(), Random(f"0 {first}")
    drift = chance.uniform(-0.005, 0.005) if kind == "simulated" else 0
    board = SimulatedBoard(drift) if kind == "simulated" else emulated_board()
    table = Judged(board, chance.getrandbits(32), bounce_us=8_000)
    table.wait_until_armed(0)
    for number in range(min(CONTESTS_A_BOARD, contests - first)):
        tally.update(play_contest(table, chance, 1 + drift))
        if number % 4 == 0:
            tally[play_act(table, chance)] += 1
    health = table.cable.link.health()
    tally.update(table.losses, damaged=health.damaged_frames, resent=health.resent_frames)
    board.close()
    return tally
