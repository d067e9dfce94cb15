"""Sends requests to a real daemon during contests, and notes what each of them does to it."""

import json
import signal
import threading
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import NamedTuple

from websockets import ConnectionClosed
from websockets.sync.client import connect

from tests.support.doors.routes import Request
from tests.support.trials.holds.callers import ROLES, Visitor, role_of
from tests.support.trials.holds.contests import KIND, Contests
from tests.support.trials.holds.inputs import padded, spoilt
from tests.support.trials.holds.probe import PLANTED

_LATEST_PRESS_S = 0.02  # A contest's last press comes up to this long after the request.
_PAUSE_S = 0.03  # This is the time between the contests that are played during a long request.
_OLDEST_CONTEST_S = 1
_ALSO_IN_PLAY = ("POST /api/games", "POST /api/forms/start", "POST /api/solo")


class Label(NamedTuple):
    call: str
    role: str
    input: str


class Trial:
    def __init__(self, scene, ledger):
        self.outcomes = defaultdict(Counter)  # These count the contests, by the name of the call.
        self.never_accepted = []
        self._scene, self._ledger, self._contests = scene, ledger, None

    @contextmanager
    def on_a_new_daemon(self, unit=None, simulated=False):
        """Nothing has been used on it yet. It has contests only if it is given a scripted unit."""
        scene = self._scene
        scene.stop()
        flags = scene.flags
        scene.flags = [flag for flag in flags if simulated or flag != "--sim"]
        scene.flags += ["--port", unit.port] if unit else []
        scene.start()
        self._contests = unit and Contests(scene, unit)
        self._note(Label("the screen's first requests", "screen", "valid"))
        with _screens_page(scene):
            scene.wait_for(lambda view: view["unit"]["state"] == "ready" or view["unit"]["boards"])
            yield
            self._note(None)
        scene.stop()
        scene.flags = flags

    def send_the_planted_stall(self):
        self._note(Label(PLANTED, "", ""))
        self._scene.process.send_signal(signal.SIGUSR1)
        for _ in range(5):  # Each of these waits for both threads.
            time.sleep(_PAUSE_S)
            self._scene.view()

    def send(self, call, roles=ROLES):
        """A call that fails is noted, so that it does not cost the figures of all the others."""
        try:
            self._send(call, roles)
        except AssertionError as failure:
            self.never_accepted.append(f"{call.name}: {failure}")

    def _send(self, call, roles):
        """The call's own role sends each spoilt input, and the other roles the slowest of them."""
        method, in_play = call.route.split()[0], _during_contests(call)
        request = self._prepare(in_play)
        own, slowest, succeeded = role_of(request), None, False
        for role in dict.fromkeys([own, *roles]):
            if role != own:
                request = self._prepare(in_play, request if not succeeded else None)
            if role == "seat" and self._contests and in_play.kind == KIND:
                self._contests.arm()  # This is quicker before the seat has its phone.
            visitor = Visitor(self._scene, role, request)
            inputs = {} if method == "SOCKET" else dict(spoilt(request))
            inputs = {slowest: inputs[slowest]} if slowest in inputs else inputs
            inputs["valid"] = padded(method, request)
            jobs = {name: visitor.sending(call.route, each) for name, each in inputs.items()}
            succeeded, times_s = self._run(call.name, role, jobs)
            if role == own:
                slowest = max(times_s, key=times_s.get, default=None)
                succeeded = succeeded or self._send_alone(call, role)
            succeeded &= method != "GET"

    def send_in_a_crowd(self, call, role, copies):
        request = self._prepare(_during_contests(call))
        visitor = Visitor(self._scene, role, request)
        inputs = {"valid": request}
        if call.route == "GET /api/health":  # These cost the same at any route.
            inputs |= {"padded": padded("GET", request), **dict(spoilt(request))}
        for name, each in inputs.items():
            job = visitor.sending(call.route, each, copies)
            self._run(call.name, role, {f"{copies} at once, {name}": job})

    def say(self, name, messages, role, in_contest):
        """Sends the messages at once, on a socket of their own. Returns whether all were taken."""
        self._arrange(name, KIND)
        job = Visitor(self._scene, role, Request()).saying(messages)
        return self._run(name, role, {f"{len(messages)} at once": job}, in_contest)[0]

    def _send_alone(self, call, role):
        """Some requests, such as moves, are refused while a contest is open."""
        request = self._prepare(call)
        job = Visitor(self._scene, role, request).sending(call.route, request)
        succeeded, _ = self._run(call.name, role, {"valid": job}, in_contest=False)
        if not succeeded:
            self.never_accepted.append(call.name)
        return succeeded

    def _prepare(self, call, unspent=None):
        """Returns a request that is good at the table as it then stands."""
        self._arrange(call.name, call.kind, as_it_is=unspent)
        return unspent or call.make(self._scene)

    def _arrange(self, name, kind, as_it_is=False):
        scene = self._scene
        self._note(Label(name, "screen", "setting the scene"))
        if not as_it_is:
            scene.arrange(kind)
        view = scene.view()
        if view["asking"] and not as_it_is:  # An earlier role's wish would keep the next waiting.
            scene.call("POST", "/host/consent", {"agree": True})
        if self._contests and view["unit"]["state"] != "ready":
            scene.wait_for(lambda view: view["unit"]["state"] == "ready")
        if self._contests and view["referee"]["state"] == "contest":
            self._contests.drop()
        # With a phone in a seat, the paddles would take a third of a second to arm.
        for seat in view["seats"] if kind == KIND and not as_it_is else ():
            if seat["phone"]:
                scene.call("DELETE", f"/places/{seat['place']}/phone")

    def _run(self, name, role, jobs, in_contest=True):
        """Returns whether the last job succeeded, and how long each of the others took."""
        contests, outcomes, times_s = self._contests, self.outcomes[name], {}
        *others, (last, last_job) = jobs.items()
        is_open = in_contest and contests and contests.open()
        for input, job in others:
            self._note(Label(name, role, input))
            started_s = time.monotonic()
            job()
            times_s[input] = time.monotonic() - started_s
            if is_open and contests.age_s > _OLDEST_CONTEST_S:
                outcomes[contests.close()] += 1
                is_open = contests.open()
        self._note(Label(name, role, last))
        with ThreadPoolExecutor(1) as sender:
            answer = sender.submit(last_job)
            wait([answer], self._scene.rng.uniform(0, _LATEST_PRESS_S))
            while is_open:
                outcomes[contests.close()] += 1
                is_open = (
                    wait([answer], _PAUSE_S).not_done and _only_reads(name) and contests.open()
                )
            return answer.result(), times_s

    def _note(self, label):
        self._ledger.note(label, self._scene.process.pid)


def _during_contests(call):
    """Moves a call to the game of contests, unless it needs another game or none."""
    needs_any_game = call.kind == "hands-down" and call.kind not in call.name
    if needs_any_game or call.route.startswith(_ALSO_IN_PLAY):
        return replace(call, kind=KIND)
    return call


def _only_reads(name):
    """A request that changes the table could do so while the next contest is being opened."""
    return name.startswith(("GET", "POST /api/speech", "POST /api/house-rules", "POST /api/forms"))


@contextmanager
def _screens_page(scene):
    """Keeps a socket open, so that the table has views to build."""

    def answer_pings():
        with suppress(ConnectionClosed):
            for text in socket:
                if text.startswith('{"type": "ping"'):
                    pong = {"type": "pong", "time_ms": 1000 * time.monotonic()}
                    socket.send(json.dumps(json.loads(text) | pong))

    with connect(scene.socket_url, proxy=None, max_size=None) as socket:
        socket.send('{"type": "hello"}')
        threading.Thread(target=answer_pings, daemon=True).start()
        yield
