"""Bouncing contests on an emulated board, through the link and the referee, beside the truth."""

from contextlib import closing
from itertools import permutations
from random import Random
from typing import NamedTuple

from slaptable.inputs.events import Edge, Lost, Tone
from slaptable_engine.referee import Lineup, Referee, Timing, Verdict
from tests.support.trials.gaps import SEATS, SPREADS_US, slap
from tests.support.virtual_link import VirtualLink

HANDS_US = 100_000  # people land about this far apart
_SPREADS_US = (*SPREADS_US, 20_000, HANDS_US)
_HOLD_US = 25_000  # long enough for a slow loop to see
_UNO_US = 4  # an error that counts as none


class Contest(NamedTuple):
    spread_us: int
    truth_us: dict[int, float]
    verdict: Verdict

    @property
    def is_tie(self):
        return len(self.verdict.last) > 1

    @property
    def is_wrong(self):
        """Whether the verdict misses the true first or last, or orders any two wrongly."""
        first, *_, last = sorted(SEATS, key=self.truth_us.get)
        swapped = any(
            gap_us > max(Timing.tie_us, bound_us) and true_us < 0
            for gap_us, true_us, bound_us in self._pairs()
        )
        return swapped or first not in self.verdict.first or last not in self.verdict.last

    @property
    def breaks_a_bound(self):
        return any(gap - true > max(bound, _UNO_US) for gap, true, bound in self._pairs())

    @property
    def worst_error_us(self):
        return max(gap_us - true_us for gap_us, true_us, _ in self._pairs())

    def _pairs(self):
        for one, other in permutations(self.verdict.landings, 2):
            true_us = self.truth_us[one.seat] - self.truth_us[other.seat]
            bound_us = one.uncertainty_us + other.uncertainty_us
            yield one.offset_us - other.offset_us, true_us, bound_us


def contests(board, count, seed, traffic=True):
    """The same seed gives every board the same presses and the same bounce."""
    with closing(board):
        cable = VirtualLink(board, seed).connect()
        chance, noise = Random(seed), Random(seed)
        cable.run(50_000)
        for number in range(count):
            spread_us = _SPREADS_US[number % len(_SPREADS_US)]
            truth_us, _ = slap(cable.rig, chance, spread_us, _HOLD_US)
            while len(cable.of(Edge)) < 2 * len(SEATS):
                assert not cable.of(Lost)
                assert cable.now_us < max(truth_us.values()) + 1_000_000, "a press was missed"
                if traffic:
                    cable.link.light(frozenset(noise.sample(SEATS, 3)))
                    cable.link.play([Tone(noise.randint(200, 4000), 50)] * 4)
                cable.step()
            yield Contest(spread_us, truth_us, _verdict(cable.presses))
            cable.events.clear()


def _verdict(presses):
    referee = Referee(Lineup(frozenset(SEATS)))
    in_order = sorted(presses, key=lambda press: press.time_us)
    *_, verdict = (referee.press(at.paddle, at.time_us, at.uncertainty_us) for at in in_order)
    return verdict
