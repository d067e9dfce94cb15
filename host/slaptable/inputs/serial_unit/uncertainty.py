"""How far a unit's stamps can be trusted, from its hello and from what it says of each press."""

from math import ceil

from slaptable.inputs.debounce import WINDOW_US, RawEdge
from slaptable.inputs.serial_unit.messages import BoardKind, Hardware

_EXACT_NS = 4_000  # stamps as fine as an Uno's count as exact
_LONGEST_SPAN_US = 0xFFFF
# The library may stamp any bounce of a polled press. From this version its figures allow for that.
_LIBRARY_COUNTS_BOUNCE = (1, 2, 0)


class Uncertainty:
    def __init__(self, hardware: Hardware, firmware: tuple[int, int, int]) -> None:
        is_library = hardware.board == BoardKind.ARDUINO_LIBRARY
        self._unstated_us = WINDOW_US if is_library and firmware < _LIBRARY_COUNTS_BOUNCE else 0
        self._stated_ns = hardware.resolution_ns
        self.resolution_ns = self._stated_ns + self._unstated_us * 1000

    def of_edge_us(self, edge: RawEdge) -> int:
        if not edge.down:
            return 0
        if self._unstated_us:
            stated_us = max(edge.span_us, self._stated_ns // 1000)
            return min(stated_us + self._unstated_us, _LONGEST_SPAN_US)
        # The resolution is the error in a gap, so each of the two presses gets half of it.
        half_us = ceil(self._stated_ns / 2000) if self._stated_ns > _EXACT_NS else 0
        return edge.span_us or half_us
