"""What each kind of trial costs, beside its baseline. tests/bench/width.py gives the method."""

import json
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import cache, partial
from types import SimpleNamespace
from typing import NamedTuple

import httpx
from pydantic_core import to_json

from tests.support.doors.commands import desk
from tests.support.doors.routes import Call, Request, send
from tests.support.doors.scene import scene
from tests.support.meter import measured_at, peak_mib, processor_ms
from tests.support.processes import cost_of

_ENOUGH_S = 0.4  # A trial is not tried again once it has taken this long, if it was tried twice.


class Cost(NamedTuple):
    ms: float
    mib: float = 0


def _tried(attempt, tries):
    results, until_s = [], time.monotonic() + _ENOUGH_S
    while len(results) < tries and (len(results) < 2 or time.monotonic() < until_s):
        results.append(attempt())
    return results


def _cost(measure, tries):
    """`measure` takes a meter. Memory is measured apart, since tracing it takes time."""
    return Cost(min(_tried(partial(measure, processor_ms), tries)), measure(peak_mib))


def _quietly(command, log):
    """Returns the command's cost. What it says on stderr is shown only if it fails."""
    try:
        return cost_of(["/bin/sh", "-c", 'exec "$@" 2>"$0"', log, *command])
    except subprocess.CalledProcessError:
        raise AssertionError(f"{command} failed: {log.read_text()}") from None


def _after_a_start(scene):
    scene.stop()
    for file in scene.data_dir.glob("records.db*"):
        file.unlink()
    scene.start().view()
    return Request()


FIRST_CALLS = [
    Call(f"GET /api/{path} (the first)", None, _after_a_start)
    for path in ("openapi.json", "players")
]


class Bench:
    """Starts the table of each scale, and the bare app, when they are first needed."""

    def __init__(self, folder, seed, tries, stack):
        self._folder, self._seed, self._tries, self._stack = folder, seed, tries, stack
        self._scene, self._bare_app = cache(self._start_scene), cache(self._start_bare_app)

    def cost_of_use(self, use, scale):
        def measure(use, meter):
            with use.prepared(use.usual * scale, self._seed) as work:
                return meter(work)

        results = measure(use, lambda work: to_json(work(), fallback=repr))
        bare = replace(use, make=use.bare or (lambda _given: partial(json.loads, results)))
        return [_cost(partial(measure, each), self._tries) for each in (use, bare)]

    def cost_of_run(self, run, scale):
        table = self._scene_for(run, scale)
        with desk(table) as files:
            pairs = _tried(
                lambda: [_quietly(line, files.new()) for line in run.make(files)], self._tries
            )
        return [
            min(Cost(each.processor_ms, each.peak_mib) for each in costs)
            for costs in zip(*pairs, strict=True)
        ]

    def cost_of_call(self, call, scale):
        table, seen = self._scene_for(call, scale), SimpleNamespace(commits=False)

        def measure(meter):
            seen.request = call.prepare(table)

            def ask():
                seen.size = len(send(table, call.route, seen.request))

            with _noting_commits(table.data_dir, seen):
                return measured_at(table.meter, meter, ask)

        ours, bare = _cost(measure, self._tries), self._bare_app()
        route = f"{call.route.split()[0]} /{seen.size}"
        ask = partial(send, bare, route, replace(seen.request, query={"commits": seen.commits}))
        times_ms = _tried(lambda: measured_at(bare.meter, processor_ms, ask), self._tries + 1)
        return ours, Cost(min(times_ms))

    def _scene_for(self, trial, scale):
        """Seeds each trial afresh, so that its inputs do not depend on the trials before it."""
        table = self._scene(scale)
        table.rng.seed(f"{self._seed} {trial.name}")
        return table

    def _start_scene(self, scale):
        (folder := self._folder / str(scale)).mkdir()
        meter = str(folder / "meter")
        at_start = f"from tests.support.meter import let_measure\nlet_measure({meter!r})\n"
        table = self._stack.enter_context(scene(folder, scale, self._seed, at_start))
        table.meter = meter
        return table

    def _start_bare_app(self):
        command = [sys.executable, "-m", "tests.bench.baselines.any_route", self._folder]
        process = self._stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE))
        self._stack.callback(process.terminate)
        port = int(process.stdout.readline())
        api = httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False)
        self._stack.enter_context(api)
        return SimpleNamespace(port=port, api=api, meter=str(self._folder / "meter"))


@contextmanager
def _noting_commits(data, seen):
    with closing(sqlite3.connect(data / "slaptable.db")) as sql:
        before = sql.execute("PRAGMA data_version").fetchone()
        yield
        seen.commits |= sql.execute("PRAGMA data_version").fetchone() != before
