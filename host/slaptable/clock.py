"""The table's clock. Never the wall clock, which jumps when a Pi finds a network."""

import sys
import time

STEP_US = round(time.get_clock_info("perf_counter").resolution * 1e6)


def now_us() -> int:
    # Before Python 3.13, `time.monotonic` moves in steps of 15.6 ms on Windows. This does not.
    return time.perf_counter_ns() // 1000


def asleep_us() -> int:
    """For how long in all `now_us` has stood still, because the computer slept."""
    if sys.platform == "linux":
        return time.clock_gettime_ns(time.CLOCK_BOOTTIME) // 1000 - now_us()
    if sys.platform == "darwin":
        return time.clock_gettime_ns(time.CLOCK_MONOTONIC_RAW) // 1000 - now_us()
    return 0  # on Windows it runs on
