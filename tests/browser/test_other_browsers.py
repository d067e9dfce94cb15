"""A whole game in large print in WebKit and in Firefox, and the table screen afterwards."""

import time

import pytest

from tests.support.browser import LAPTOP
from tests.support.daemon import PATIENCE_S, Daemon
from tests.support.other_browsers import firefox, webkit

BRISK = {"slap_timeout_ms": 1500, "fake_window_ms": 400, "rearm_ms": 0}
LONGEST_S = 240
NOTE_ERRORS = """() => {
  window.errors = [];
  addEventListener("error", ({ message }) => errors.push(message));
  addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));
}"""
IS_SHOWN = """(selector) => {
  const element = document.querySelector(selector);
  return element?.offsetHeight > 0 && getComputedStyle(element).visibility === "visible";
}"""
# Where a player who follows the page's advice would tap.
NEXT_TAP = """() => {
  const target = document.querySelector(".hd-landed")
    ? document.querySelector(".paddle:enabled:not(.down)")
    : document.querySelector(".contest-moves .primary:enabled, .hd-backs button");
  const box = target?.getBoundingClientRect();
  return box && [Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)];
}"""


def wait_for(page, selector):
    deadline_s = time.monotonic() + PATIENCE_S
    while not page.evaluate(IS_SHOWN, selector):
        assert time.monotonic() < deadline_s, page.evaluate("() => document.body.innerText")
        time.sleep(0.1)


@pytest.mark.parametrize("engine", [webkit, firefox])
def test_a_game_against_a_bot_is_played_to_its_end(engine, tmp_path):
    with Daemon(tmp_path, "--pace", "0.05") as daemon, engine(LAPTOP) as page:
        daemon.api.patch("/api/settings", json=BRISK).raise_for_status()
        solo = {"kind": "hands-down-dealt", "players": 2, "options": {"highest_card": 3}}
        token = daemon.api.post("/api/solo", json=solo).raise_for_status().json()["token"]
        page.open(daemon.url)
        page.evaluate("(token) => { localStorage['slaptable.token'] = token; }", token)
        page.evaluate("() => { localStorage['slaptable.text-size'] = 1.5; }")
        page.open(f"{daemon.url}/play")
        page.evaluate(NOTE_ERRORS)

        deadline_s = time.monotonic() + LONGEST_S
        while not daemon.view()["game"]["over"]:
            assert time.monotonic() < deadline_s, page.evaluate("() => document.body.innerText")
            if target := page.evaluate(NEXT_TAP):
                page.click(*target)
            time.sleep(0.1)
        wait_for(page, ".celebration")
        assert page.evaluate("() => errors") == []
        contests = daemon.api.get("/api/games/1").json()["contests"]
        assert any(at["seat"] == 1 for each in contests for at in each["verdict"]["landings"])

        page.open(f"{daemon.url}/#/history/1")
        wait_for(page, ".finish-lane")
        (tmp_path / "history.png").write_bytes(page.picture())
