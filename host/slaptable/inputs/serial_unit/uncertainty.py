"""How far a unit's stamps can be trusted, from its hello and from what it says of each press."""

from math import ceil

from slaptable.inputs.debounce import WINDOW_US, RawEdge
from slaptable.inputs.serial_unit.messages import BASIC_HARDWARE, BoardKind, Hello

_FIRST_BOUNDED_LIBRARY = (1, 2, 0)
_LONGEST_SPAN_US = 0xFFFF


def resolution_ns(hello: Hello) -> int:
    return (hello.hardware or BASIC_HARDWARE).resolution_ns + _unstated_us(hello) * 1000


def uncertainty_us(hello: Hello, edge: RawEdge) -> int:
    if not edge.down:
        return 0
    stated_ns = (hello.hardware or BASIC_HARDWARE).resolution_ns
    if unstated_us := _unstated_us(hello):
        return min(max(edge.span_us, stated_ns // 1000) + unstated_us, _LONGEST_SPAN_US)
    # Two presses share the error in their gap. An Uno's stamps, or finer ones, count as exact.
    share_us = ceil(stated_ns / 2000) if stated_ns > BASIC_HARDWARE.resolution_ns else 0
    return edge.span_us or share_us


def _unstated_us(hello: Hello) -> int:
    """The first library polls, so it can stamp any bounce of a press, and does not say so."""
    is_library = hello.hardware is not None and hello.hardware.board == BoardKind.ARDUINO_LIBRARY
    return WINDOW_US if is_library and hello.firmware < _FIRST_BOUNDED_LIBRARY else 0
