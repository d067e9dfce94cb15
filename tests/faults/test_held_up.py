"""The real daemon, stopped in mid-contest as a laptop that is swapping would be."""

import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial

import httpx
import pytest

from slaptable.clock import now_us
from slaptable.sim import SimulatedUnit
from slaptable.testing import NEXT
from tests.support.audience import Audience
from tests.support.daemon import PATIENCE_S, Daemon

pytestmark = pytest.mark.slow


@contextmanager
def stopped(daemon):
    daemon.process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        daemon.process.send_signal(signal.SIGCONT)


def press(phones, gaps_s):
    for phone, gap_s in zip(phones.clients, gaps_s, strict=True):
        time.sleep(gap_s)
        phone.send({"type": "press", "time_ms": now_us() / 1000})


def test_phones_presses_that_the_table_read_late_are_void_and_are_played_again(tmp_path):
    with Daemon(tmp_path, "--lan") as daemon:
        hellos = [{"token": daemon.join(name)} for name in ("Ana", "Ben", "Cy")]
        daemon.begin("hands-down")
        with Audience(daemon.port, hellos) as phones:
            phones.wait_for(lambda view: view["referee"]["state"] == "armed")
            phones.listen(0.5)
            with stopped(daemon):
                press(phones, (0, 0.2, 0.15))
                time.sleep(2)
            view = phones.wait_for(lambda view: view["notice"])
            assert "held up" in view["notice"]["text"]
            view = phones.wait_for(lambda view: view["referee"]["state"] == "armed")
            assert view["game"]["version"] == 0
            press(phones, (0, 0.2, 0.15))
            view = phones.wait_for(lambda view: view["game"]["version"])
            assert view["game"]["state"]["contest"]["verdict"]["last"] == [3]


def test_a_tap_made_while_the_table_was_suspended_counts_for_nothing(tmp_path):
    with (
        closing(SimulatedUnit()) as unit,
        Daemon(tmp_path / "data", "--port", unit.on_pty(tmp_path / "unit")) as daemon,
    ):
        daemon.wait_for(lambda view: view["unit"]["state"] == "ready")
        daemon.seat("Ana", "Ben")
        daemon.begin("hands-down")
        key = {"gesture": "tap", "meaning": daemon.view()["next"]["tap"]}
        taps = {
            "/api/game/actions": {"game": 1, "after": 0, "action": {"type": "pass"}},
            "/api/game/next": {},
            "/api/game/rematch": None,
            "/api/menu": {"key": "open"},
        }
        post = partial(httpx.post, timeout=PATIENCE_S, trust_env=False, verify=False)
        with ThreadPoolExecutor() as pages:
            with stopped(daemon):
                time.sleep(4)
                unit.tap(NEXT)
                sent = [pages.submit(post, daemon.url + path, json=taps[path]) for path in taps]
                time.sleep(1.5)
            assert [answer.result().json()["kind"] for answer in sent] == ["stale"] * len(taps)
        assert daemon.api.post("/api/next", json=key).json()["kind"] == "stale"
        view = daemon.wait_for(lambda view: view["notice"])
        assert ("held up" in view["notice"]["text"], view["game"]["version"]) == (True, 0)
