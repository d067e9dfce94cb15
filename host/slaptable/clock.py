"""The table's clock. Never the wall clock, which jumps when a Pi finds a network."""

import time


def now_us() -> int:
    return time.monotonic_ns() // 1000
