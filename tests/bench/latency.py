"""From the deciding press on the serial line to the verdict at the last of 7 WebSocket clients.

Beside it, contest by contest, a bare script gets the same frame on a pty of its own, commits one
row to the same disk and sends as many bytes to as many clients.
"""

import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

from slaptable.table.table import OLDEST_TAP_US
from tests.support.audience import Audience
from tests.support.scripted_unit import Line
from tests.support.slaps import VIEWERS, percentiles_ms, slaps

RELAY = Path(__file__).with_name("baselines") / "relay.py"
PAUSE_S = 0.012  # before each timed frame, so that it finds either program asleep


def mark(version):
    return f'"version":{version},'.encode()


@contextmanager
def bare_relay(folder, verdict_bytes):
    with ExitStack() as stack:
        line = stack.enter_context(Line())
        command = [sys.executable, RELAY, line.port, folder / "bare.db", str(verdict_bytes)]
        relay = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE))
        stack.callback(relay.kill)
        yield line, stack.enter_context(Audience(int(relay.stdout.readline()), [None] * VIEWERS))


def contest_us(table):
    paddle, version = table.all_but_the_last()
    table.audience.listen(PAUSE_S)
    pressed_us = table.unit.switch([paddle], True)
    return table.audience.arrival_us(mark(version)) - pressed_us


def beside_the_bare_script(contests):
    ours, bare = [], []
    with slaps() as table:
        contest_us(table)
        frame, verdict_bytes = table.unit.last_frame, table.audience.clients[0].view_bytes
        with bare_relay(table.daemon.data_dir, verdict_bytes) as (line, audience):
            for row in range(1, contests + 1):
                table.let_go()
                ours.append(contest_us(table))
                time.sleep(PAUSE_S)
                pressed_us = line.write(frame)
                bare.append(audience.arrival_us(mark(row)) - pressed_us)
    return ours, bare, verdict_bytes


def with_phones(contests):
    with slaps(phones=True) as table:
        for _ in range(contests):
            yield contest_us(table)
            table.let_go()


def main(quick):
    contests, phone_contests = (200, 5) if quick else (3000, 60)
    ours, bare, verdict_bytes = beside_the_bare_script(contests)
    ours_ms, bare_ms = percentiles_ms(ours), percentiles_ms(bare)
    print(f"{contests:,} six-paddle contests, {VIEWERS} viewers, views of {verdict_bytes:,} bytes")
    print(f"{'':24}{'p50':>8}{'p99':>8}{'worst':>8}")
    for name, figures in (
        ("Slaptable, ms", ours_ms),
        ("bare script, ms", bare_ms),
        ("ratio (target: p99, 2)", [a / b for a, b in zip(ours_ms, bare_ms, strict=True)]),
    ):
        print(f"{name:24}" + "".join(f"{figure:8.2f}" for figure in figures))
    p50, _, worst = percentiles_ms(list(with_phones(phone_contests)))
    print(
        f"When seats have phones, the table waits {OLDEST_TAP_US // 1000} ms for late presses: "
        f"p50 {p50:.1f} ms, worst {worst:.1f} ms of {phone_contests} contests"
    )


if __name__ == "__main__":
    main(quick="--quick" in sys.argv)
