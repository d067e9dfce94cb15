"""Traces of any length in shapes that could make judging slow, and a count of the work done."""

import sys
from itertools import chain, count, cycle, islice
from random import Random

from slaptable.inputs.events import NEXT
from slaptable.traces.trace import MOST_UNCERTAINTY_US, Row

SEATS = range(1, 7)


def slaps():
    """Every 2 s, seat 1 slaps and the others follow."""
    chance = Random(0)
    for start_us in count(0, 2_000_000):
        rows = []
        for seat in SEATS:
            down_us = start_us + (chance.randint(150_000, 400_000) if seat > 1 else 0)
            up_us = down_us + chance.randint(80_000, 150_000)
            rows += [Row(down_us, seat, "down"), Row(up_us, seat, "up")]
        yield from sorted(rows)


def chatter(paddles, gap_us=5, uncertainty_us=0):
    edges = cycle((paddle, edge) for edge in ("down", "up") for paddle in paddles)
    for time_us, (paddle, edge) in zip(count(gap_us, gap_us), edges):
        yield Row(time_us, paddle, edge, uncertainty_us)


def at_one_time():
    """The uncertainties differ, or the rows would be dropped as repeats."""
    for index, row in enumerate(chatter(SEATS, gap_us=0)):
        yield row._replace(uncertainty_us=index // 12)


def voids():
    for index, row in enumerate(chatter(SEATS, gap_us=50)):
        yield row if index % 5 else Row(row.time_us, NEXT, "lost")


SHAPES = {
    "slaps": slaps,
    "one paddle chatters": lambda: chatter([2]),
    "all paddles chatter": lambda: chatter(SEATS),
    "NEXT chatters": lambda: chatter([NEXT, 2]),
    "NEXT is stuck": lambda: chain([Row(0, NEXT, "down")], chatter(SEATS)),
    "a paddle is stuck": lambda: chain([Row(0, 1, "down")], chatter([2, 3], gap_us=500_000)),
    "a contest stays open": lambda: chain([Row(0, 1, "down")], chatter([2, 3])),
    "wide uncertainties": lambda: chatter(SEATS, uncertainty_us=MOST_UNCERTAINTY_US),
    "all at one time": at_one_time,
    "voids": voids,
}


def shaped(name, rows):
    return list(islice(SHAPES[name](), rows))


def lines_run(work, *arguments):
    """Counts the lines of Python that `work` runs."""
    lines = 0

    def count_line(*_):
        nonlocal lines
        lines += 1
        return count_line

    before = sys.gettrace()
    sys.settrace(count_line)
    try:
        work(*arguments)
    finally:
        sys.settrace(before)
    return lines
