"""Maps the unit's clock to the table's.

A report can arrive late but never early. So of all the points (unit time, arrival - unit time),
the truth runs along the underside: the fit is the edge of their lower convex hull that spans the
middle of the window. USB batching and a busy host only lift points off the hull.
"""

from typing import NamedTuple

_WINDOW_US = 30_000_000
_MOST_DRIFT = 0.01  # Twice a bad resonator's drift. It stops the first points tilting the fit.


class _Point(NamedTuple):
    unit_us: int
    lag_us: int


class ClockFit:
    def __init__(self) -> None:
        self._hull: list[_Point] = []

    def observe(self, unit_us: int, arrived_us: int) -> int:
        """Notes when a report of `unit_us` arrived, and returns `unit_us` on the table's clock."""
        self._add(_Point(unit_us, arrived_us - unit_us))
        drift = self._drift()
        lag_us = min(point.lag_us + drift * (unit_us - point.unit_us) for point in self._hull)
        return unit_us + round(lag_us)

    def _add(self, point: _Point) -> None:
        hull = self._hull
        if hull and point.unit_us <= hull[-1].unit_us:
            return
        while len(hull) > 1 and _slope(hull[-2], hull[-1]) >= _slope(hull[-1], point):
            hull.pop()
        hull.append(point)
        while len(hull) > 2 and hull[0].unit_us < point.unit_us - _WINDOW_US:
            if hull[1].unit_us > point.unit_us - _WINDOW_US // 2:
                break
            del hull[0]

    def _drift(self) -> float:
        hull = self._hull
        middle_us = max((hull[0].unit_us + hull[-1].unit_us) / 2, hull[-1].unit_us - _WINDOW_US / 2)
        for index in range(1, len(hull)):
            if hull[index].unit_us >= middle_us:
                return max(-_MOST_DRIFT, min(_MOST_DRIFT, _slope(hull[index - 1], hull[index])))
        return 0.0


def _slope(start: _Point, end: _Point) -> float:
    return (end.lag_us - start.lag_us) / (end.unit_us - start.unit_us)
