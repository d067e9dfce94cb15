"""Maps a phone's clock to the table's, so that slow Wi-Fi does not make anybody last.

A ping sent at S and answered at R with the phone's time D puts the offset between the clocks
somewhere from D - R to D - S. The quickest trip out and the quickest trip back, over many pings,
pin it down far better than any one round trip. What is left of the interval is the uncertainty.
"""

from collections import deque
from typing import NamedTuple

from slaptable.table.paddles import OLDEST_TAP_US

_SAMPLES = 200
_DRIFT = 50e-6  # how fast two crystals can part, which loosens old samples
_LEAST_UNCERTAINTY_US = 1_000  # browsers blur their clocks by up to this much


class Stamp(NamedTuple):
    time_us: int
    uncertainty_us: int


class _Sample(NamedTuple):
    taken_us: int
    low_us: float
    high_us: float


class DeviceClock:
    def __init__(self) -> None:
        self._samples: deque[_Sample] = deque(maxlen=_SAMPLES)

    def learn(self, sent_us: int, device_ms: float, answered_us: int) -> None:
        sample = _Sample(answered_us, device_ms * 1000 - answered_us, device_ms * 1000 - sent_us)
        self._samples.append(sample)
        low_us, high_us = self._offset_bounds(answered_us)
        if low_us > high_us + _LEAST_UNCERTAINTY_US:  # its clock stood still while it slept
            self._samples = deque([sample], maxlen=_SAMPLES)

    def stamp(self, device_ms: float, arrived_us: int) -> Stamp:
        """A claim is believed only as far as it is neither in the future nor too old."""
        if not self._samples:
            return Stamp(arrived_us - OLDEST_TAP_US // 2, OLDEST_TAP_US // 2)
        low_us, high_us = self._offset_bounds(arrived_us)
        claimed_us = device_ms * 1000 - (low_us + high_us) / 2
        uncertainty_us = min(max((high_us - low_us) / 2, _LEAST_UNCERTAINTY_US), OLDEST_TAP_US / 2)
        believed_us = min(max(claimed_us, arrived_us - OLDEST_TAP_US), arrived_us)
        return Stamp(round(believed_us), round(uncertainty_us))

    def _offset_bounds(self, now_us: int) -> tuple[float, float]:
        return (
            max(s.low_us - (now_us - s.taken_us) * _DRIFT for s in self._samples),
            min(s.high_us + (now_us - s.taken_us) * _DRIFT for s in self._samples),
        )


def ping_interval_s(pings_sent: int) -> float:
    """A quick burst to learn the clock, then enough to follow it and to show a dead socket."""
    return 0.1 if pings_sent < 100 else 1.0
