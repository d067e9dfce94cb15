"""Contests among a unit, USB buttons and phones, at a daemon whose threads are held up.

Every stamp is wrong by up to what its source states. Whoever was truly last, or first in a race,
must be among those whom the verdict names, or else the contest must be declared void.
"""

from collections import Counter
from random import Random

import pytest

from slaptable.inputs.device_clock import DeviceClock
from slaptable.inputs.events import UNIT, Edge, Horizon
from slaptable.inputs.occurrences import Void
from slaptable.inputs.presses import Listening, Presses
from slaptable.inputs.sources import OLDEST_TAP_US, PLACING_DOUBT_US
from slaptable.web.pulse import BEAT_S, Pulse
from slaptable_engine.referee import Lineup, Verdict
from tests.suites import sample

SEATS = (1, 2, 3, 4)
TICK_US = 10_000
START_US, END_US = 1_000_000, 8_000_000
USB_DOUBTS_US = {"wired": 5_500, "wireless": 30_000}


class Contest:
    def __init__(self, chance, race):
        self.chance, self.now_us = chance, 0
        self.sources = {seat: chance.choice((UNIT, "phone", *USB_DOUBTS_US)) for seat in SEATS}
        spread_us = chance.choice((3_000, 40_000, 380_000))
        self.true_us = {seat: START_US + chance.randrange(spread_us) for seat in SEATS}
        stalled_us = START_US + chance.randint(-400_000, 400_000)
        self.stall_us = range(stalled_us, stalled_us + chance.choice((150, 450, 2000, 4000)) * 1000)
        self.stalled = chance.choice(("", "web", "table", "web table"))
        self.slip_us = chance.randrange(PLACING_DOUBT_US)

        self.presses, self.pulse = Presses(), Pulse(lambda: self.now_us)
        self.wired = set(self.sources.values()) - {"phone"}
        for source in self.wired:
            self.presses.hear(source, self.horizon(source, 0), 0)
        seats = {s: {n: n for n in SEATS if self.sources[n] == s} for s in self.wired}
        delay_us = OLDEST_TAP_US if "phone" in self.sources.values() else None
        self.presses.listen(Listening(Lineup(frozenset(SEATS), race=race), seats, delay_us), 0)
        self.edges, self.sent, self.posted = [], [], []
        for seat in SEATS:
            self.plan(seat)

    def horizon(self, source, time_us):
        return Horizon(time_us, time_us + self.slip_us * (source == UNIT), source != UNIT)

    def plan(self, seat):
        chance, source, true_us = self.chance, self.sources[seat], self.true_us[seat]
        if source == "phone":
            clock = DeviceClock()
            clock.learn(0, chance.uniform(1, 20), 22_000)
            self.sent.append((true_us + chance.randint(1_000, 150_000), seat, clock))
        else:
            doubt_us = USB_DOUBTS_US.get(source, 0)
            stamp_us = true_us + chance.randint(-doubt_us, doubt_us)
            self.edges.append((source, Edge(seat, True, stamp_us, doubt_us)))

    def runs(self, thread):
        return not (thread in self.stalled and self.now_us in self.stall_us)

    def run_the_web(self):
        for arrived_us, seat, clock in [each for each in self.sent if each[0] <= self.now_us]:
            self.sent.remove((arrived_us, seat, clock))
            device_ms = self.true_us[seat] / 1000
            is_late = self.pulse.read_too_late(clock, device_ms)
            self.posted.append((seat, clock.stamp(device_ms, self.now_us), is_late, self.now_us))
        if self.now_us % round(BEAT_S * 1e6) == 0:
            self.pulse.beat()

    def run_the_table(self):
        presses, now_us = self.presses, int(min(self.now_us, self.pulse.read_until_us()))
        for source, edge in [each for each in self.edges if each[1].time_us < self.now_us]:
            self.edges.remove((source, edge))
            presses.hear(source, edge, now_us)
        for source in self.wired:
            presses.hear(source, self.horizon(source, self.now_us), now_us)
        for seat, stamp, is_late, read_us in self.posted:
            if is_late:
                presses.held_up(read_us + 1)
            presses.tap(seat, *stamp, self.now_us)
        self.posted = []
        while settled := presses.settle(now_us):
            yield from (each for each in settled.occurrences if isinstance(each, Verdict | Void))

    def first_outcome(self):
        for self.now_us in range(0, END_US, TICK_US):
            if self.runs("web"):
                self.run_the_web()
            if self.runs("table"):
                for outcome in self.run_the_table():
                    return outcome
        raise AssertionError("The table said nothing.")


@pytest.mark.sampled
@pytest.mark.parametrize("race", [False, True], ids=["slap", "race"])
def test_no_verdict_is_surer_than_its_stamps(race):
    tally = Counter()
    for seed in range(sample(1000)):
        contest = Contest(Random(seed), race)
        outcome, true_us = contest.first_outcome(), contest.true_us
        if isinstance(outcome, Void):
            assert "web" in contest.stalled, seed
            tally["void"] += 1
            continue
        assert min(SEATS, key=true_us.get) in outcome.first, seed
        if not race:
            assert max(SEATS, key=true_us.get) in outcome.last, seed
            assert not outcome.absent, seed
        tally["tie" if len(outcome.first) > 1 else "clear"] += 1
    assert min(tally[each] for each in ("void", "tie", "clear")) > 0.1 * tally.total()
