"""Measures for how long a daemon's threads are held, from outside the product.

`install` runs in the daemon. There the table's thread and the web's each beat every few
milliseconds, and each late beat is written to a file with the processor time that the whole daemon
used meanwhile. `Ledger` runs in the benchmark, and says which request each late beat belongs to.

A late beat may be this machine's doing. So the time for which the kernel kept the daemon's threads
waiting for a core is taken off, as is the time for which the hypervisor took the cores. What is
left is a hold, and it is never less than the time for which the daemon computed.
"""

import asyncio
import os
import signal
import threading
import time
from bisect import bisect
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

THREADS = ("table", "web")
PLANTED = "a planted stall: 100 ms of computing on each thread"
_BEAT_S = 0.004
_LATE_S = 0.002


class _Beats:
    def __init__(self, thread, file):
        self._thread, self._file = thread, file
        self._last = time.monotonic(), time.process_time()

    def beat(self, *_):
        (then_s, used_s), self._last = self._last, (time.monotonic(), time.process_time())
        due_s, (now_s, now_used_s) = then_s + _BEAT_S, self._last
        if now_s - due_s > _LATE_S:
            print(self._thread, due_s, now_s, now_used_s - used_s, file=self._file)


def at_start(path):
    """Returns the Python that a daemon must run first, to write its late beats to `path`."""
    return f"from {__name__} import install\ninstall({str(path)!r})\n"


def _stall(*_):
    until_s = time.thread_time() + 0.1
    while time.thread_time() < until_s:
        pass


def install(path):
    from slaptable.table.runner import Runner

    start, tasks = Runner.start, []
    file = Path(path).open("a", buffering=1 << 24)  # noqa: SIM115 (it is flushed at exit)

    def on_the_table(runner):
        beats = _Beats("table", file)
        while True:
            time.sleep(_BEAT_S)
            runner.submit_look(beats.beat).result()

    async def on_the_web():
        beats = _Beats("web", file)
        try:
            while True:
                await asyncio.sleep(_BEAT_S)
                beats.beat()
        finally:
            file.flush()

    def start_with_probes(runner):
        def plant_a_stall(*_):
            runner.submit_look(_stall).add_done_callback(
                lambda _: loop.call_soon_threadsafe(_stall)
            )

        loop = asyncio.get_running_loop()
        signal.signal(signal.SIGUSR1, plant_a_stall)
        start(runner)
        threading.Thread(target=on_the_table, args=(runner,), daemon=True).start()
        tasks.append(asyncio.create_task(on_the_web()))

    Runner.start = start_with_probes


@dataclass(frozen=True, order=True)
class Hold:
    ms: float = 0
    computing_ms: float = 0


class Ledger:
    def __init__(self, path):
        self._path = path
        self._starts_s, self._labels, self._paused_s = [], [], []
        self._waits_s = {}

    def note(self, label, pid):
        """What happens from now until the next note belongs to `label`, or to nobody if None."""
        before, self._waits_s = self._waits_s, _waits_s(pid)
        if self._labels:
            waited_s = (now - before.get(who, 0) for who, now in self._waits_s.items())
            self._paused_s[-1] = sum(waited_s)
        self._starts_s.append(time.monotonic())
        self._labels.append(label)
        self._paused_s.append(0)

    def holds(self):
        """Returns each label's longest hold of each thread. The daemon must have stopped."""
        found = defaultdict(lambda: dict.fromkeys(THREADS, Hold()))
        for line in self._path.read_text().splitlines():
            thread, *times = line.split()
            due_s, came_s, used_s = map(float, times)
            first, middle, last = (
                bisect(self._starts_s, time_s) - 1
                for time_s in (due_s, (due_s + came_s) / 2, came_s)
            )
            if first >= 0 and (label := self._labels[middle]):
                computing_s = min(used_s, came_s - due_s)
                held_s = max(computing_s, came_s - due_s - sum(self._paused_s[first : last + 1]))
                hold = Hold(1000 * held_s, 1000 * computing_s)
                found[label][thread] = max(found[label][thread], hold)
        return {label: found[label] for label in self._labels if label}


def _waits_s(pid):
    """How long each of its threads has waited for a core so far, and the cores for the host."""
    stolen_ticks = int(Path("/proc/stat").read_text().split(maxsplit=9)[8])
    waits_s = {"stolen": stolen_ticks / os.sysconf("SC_CLK_TCK")}
    for file in Path(f"/proc/{pid}/task").glob("*/schedstat"):
        with suppress(OSError):  # The thread has just ended.
            waits_s[file] = int(file.read_text().split()[1]) / 1e9
    return waits_s
