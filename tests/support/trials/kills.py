"""`kill -9` at random moments: nothing that was shown is lost, and the store always opens.

Each daemon is `slaptable serve`, forked from a process that has already imported it, so that the
time goes on play and not on imports. Bots with no pauses, slaps and requests keep it writing.
"""

import json
import shutil
import signal
import socket
import sys
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import httpx
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from slaptable.store.replay import replay
from slaptable.store.store import Store
from slaptable.table.seating.setup import Setup
from tests.support.catalog import KINDS, game_type
from tests.support.daemon import PATIENCE_S
from tests.support.forked import Forked

KILLS_A_FOLDER = 20  # so that some kills meet a database that is being created
MOST_VIEWS = 50  # before a kill: counted, so that a busy machine plays as much as a quiet one
SEATS = (1, 2, 3, 4)


class Life:
    """One daemon, from its start to its death, and the views that it showed."""

    def __init__(self, folder, port):
        self.first_view = self.view = None
        self._shown_enough = threading.Event()
        self._port = port
        flags = ["--sim", "--no-browser", "--pace", 0, "--http-port", port, "--data", folder]
        self._daemon = Forked(["serve", *flags], sys.stderr)

    def wait_until_ready(self):
        assert self._daemon.stdout.readline().startswith("The table is at"), "it did not start"

    def kill_after(self, seconds):
        time.sleep(seconds)
        self._daemon.kill()
        assert self._daemon.wait(PATIENCE_S) == -signal.SIGKILL, "the table stopped by itself"
        self._daemon.stdout.close()

    def play_until_killed(self, api, chance, views, seconds):
        with (
            connect(f"ws://127.0.0.1:{self._port}/api/socket", proxy=None) as screen,
            ThreadPoolExecutor() as threads,
        ):
            screen.send('{"type": "hello"}')
            self.first_view = self.view = json.loads(screen.recv(PATIENCE_S))
            jobs = [threads.submit(self._watch, screen, views), threads.submit(self._kill, seconds)]
            try:
                with suppress(httpx.TransportError, WebSocketException):
                    self._work(api, screen, chance)
            finally:
                self._shown_enough.set()
            for job in jobs:
                job.result()

    def _kill(self, seconds):
        self._shown_enough.wait(PATIENCE_S)
        self.kill_after(seconds)

    def _watch(self, screen, views):
        with suppress(WebSocketException):
            for message in map(json.loads, screen):
                if message["type"] == "view":
                    self.view, views = message, views - 1
                    if views <= 0:
                        self._shown_enough.set()

    def _work(self, api, screen, chance):
        if not self.view["game"] or self.view["game"]["over"] or chance.random() < 0.3:
            begin(api, chance.choice(list(KINDS)))
        for paddle in chance.sample(SEATS, len(SEATS)):
            screen.send(json.dumps({"type": "switch", "paddle": paddle, "down": True}))
        for paddle in SEATS:
            screen.send(json.dumps({"type": "switch", "paddle": paddle, "down": False}))
        while True:
            # A setting that only ever rises, so that the shown and the stored can be compared.
            settings = {"rearm_ms": 0, "tie_us": self.view["settings"]["tie_us"] + 1}
            api.patch("/api/settings", json=settings).raise_for_status()
            assert (
                api.post("/api/game/next", json={"hold": chance.random() < 0.3}).status_code < 500
            )


def begin(api, kind):
    api.delete("/api/game").raise_for_status()
    for place in SEATS:
        seat = {"bot": "casual"} if kind.endswith("dealt") else {"bot": None, "paddle": place}
        api.patch(f"/api/places/{place}", json=seat).raise_for_status()
    api.post("/api/games", json={"kind": kind}).raise_for_status()


def losses(folder, shown):
    """What a copy of the folder lacks. The folder itself is left for the next daemon to recover."""
    with TemporaryDirectory() as copy:
        shutil.copytree(folder, copy, dirs_exist_ok=True)
        with Store(Path(copy)) as store, store.database.read() as sql:
            if sql.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
                yield "the database is damaged"
            if shown and Setup.load(store).settings.tie_us < shown["settings"]["tie_us"]:
                yield "a setting that was shown is not stored"
            if game := shown and shown["game"]:
                stored = store.games.load(game["id"])
                rules = game_type(stored.opening.kind)
                state = replay(rules, stored.opening, stored.entries[: game["version"]]).view(None)
                if len(stored.entries) < game["version"] or as_sent(state) != game["state"]:
                    yield f"version {game['version']} of {game['kind']} is not stored"


def as_sent(state):
    return json.loads(json.dumps(state))


def goes_on_from(shown, view):
    """A later game, or none, is right too: the kill may have come just after that was stored."""
    if view["notice"] and view["notice"]["kind"] == "trouble":
        return False
    before, after = shown and shown["game"], view["game"]
    if not (before and after):
        return True
    return (after["id"], after["version"]) >= (before["id"], before["version"])


def kill_repeatedly(folder, kills, chance, tally):
    folder.mkdir()
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    shown, start_s = None, 0.1
    url = f"http://127.0.0.1:{port}"
    with httpx.Client(base_url=url, timeout=PATIENCE_S, trust_env=False, verify=False) as api:
        for number in range(kills):
            life, born_s = Life(folder, port), time.monotonic()
            if number % 5 == 0:
                life.kill_after(start_s * chance.random() ** 2)  # the store is opened early on
                tally["while starting"] += 1
            else:
                life.wait_until_ready()
                start_s = time.monotonic() - born_s
                views, seconds = chance.randint(1, MOST_VIEWS), chance.uniform(0, 0.02)
                life.play_until_killed(api, Random(chance.random()), views, seconds)
            if life.view:
                if not goes_on_from(shown, life.first_view):
                    yield "the table did not go on where it stood"
                shown = life.view
                tally[shown["game"]["kind"] if shown["game"] else "set-up"] += 1
            yield from losses(folder, shown)
    with Store(folder) as store, store.database.read() as sql:
        tally["moves"] += sql.execute("SELECT count(*) FROM entries").fetchone()[0]


def kill_run(kills, seed=0):
    """What went wrong, and a count of what was going on."""
    chance, tally, faults = Random(seed), Counter(), []
    with TemporaryDirectory() as folders:
        for done in range(0, kills, KILLS_A_FOLDER):
            count = min(KILLS_A_FOLDER, kills - done)
            faults += kill_repeatedly(Path(folders, str(done)), count, chance, tally)
    return faults, tally
