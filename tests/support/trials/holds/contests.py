"""Bursts on the paddles of a scripted unit, each checked against the verdict that is stored."""

import json
import time
from contextlib import suppress
from typing import NamedTuple

from slaptable.clock import now_us
from slaptable.store.folder import reading
from tests.support.daemon import PATIENCE_S

KIND = "free-referee"
RIGHT, ANNOUNCED, WRONG, OVERRUN = "right", "void and announced", "wrong", "overrun"

_WINDOW_MS = 5000
_SETTINGS = {"rearm_ms": 0, "repeat_ms": 0, "tie_us": 0, "jolt_us": 0, "fake_window_ms": _WINDOW_MS}
_GAP_S = 0.0015  # This is longer than any tie that a request may set.


class _Press(NamedTuple):
    """The contact closed between these two times."""

    seat: int
    after_us: int
    before_us: int


class Contests:
    def __init__(self, scene, unit):
        self._scene, self._unit, self._presses = scene, unit, []

    @property
    def age_s(self):
        return (now_us() - self._presses[0].after_us) / 1e6

    def arm(self):
        """Waits until a contest can begin. Returns False if the table's game has none."""
        view = self._scene.view()
        is_paused = view["menu"]["open"] or view["check"] or view["unit"]["state"] != "ready"
        if is_paused or (view["game"] or {}).get("kind") != KIND:
            return False
        if not _SETTINGS.items() <= view["settings"].items():
            self._scene.call("PATCH", "/settings", _SETTINGS)
        if view["referee"]["state"] == "contest":
            self.drop()
        self._before = self._wait_for(lambda view: view["referee"]["state"] == "armed")
        return True

    def open(self):
        """Presses all the paddles but one. Returns False if the table's game has no contest."""
        if not self.arm():
            return False
        self._seats = [seat for seat in self._before["seats"] if not seat["left"]]
        self._scene.rng.shuffle(self._seats)
        self._presses = []
        for seat in self._seats[:-1]:
            self._press(seat)
            time.sleep(_GAP_S)
        self._wait_for(lambda view: view["referee"]["pressed"])
        return True

    def close(self):
        """Presses the last paddle, and returns how the contest came out."""
        self._press(self._seats[-1])
        has_overrun = self.age_s > _WINDOW_MS / 1000 - 0.1
        first = self._presses[0].seat
        after = self._wait_for(lambda view: first not in view["referee"]["pressed"])
        for seat in self._seats:
            self._switch(seat, down=False)
        verdicts = self._stored_verdicts()
        if has_overrun:
            return OVERRUN
        if verdicts:
            return RIGHT if len(verdicts) == 1 and self._is_true(verdicts[0]) else WRONG
        game, notice = after["game"] or {}, after["notice"] or {}
        is_told = notice.get("kind") == "void" and notice != self._before["notice"]
        return ANNOUNCED if is_told or game.get("id") != self._before["game"]["id"] else WRONG

    def drop(self):
        """Ends a contest that a stray press has opened."""
        for key in ("open", "close"):
            self._scene.call("POST", "/menu", {"key": key})

    def _press(self, seat):
        after_us = now_us()
        self._switch(seat, down=True)
        self._presses.append(_Press(seat["seat"], after_us, now_us()))

    def _switch(self, seat, down):
        with suppress(BlockingIOError):  # Nobody reads the line while the unit is lent.
            self._unit.switch([seat["paddle"]], down)

    def _wait_for(self, predicate):
        deadline_s = time.monotonic() + PATIENCE_S
        while True:
            self._unit.beat()
            if predicate(view := self._scene.view()):
                return view
            assert time.monotonic() < deadline_s, f"gave up waiting, at {view}"
            time.sleep(0.002)

    def _stored_verdicts(self):
        game = self._before["game"]
        with reading(self._scene.data_dir) as database, database.read() as sql:
            query = "SELECT action FROM entries WHERE game_id = ? AND number > ?"
            rows = sql.execute(query, (game["id"], game["version"])).fetchall()
        return [action for (text,) in rows if (action := json.loads(text))["type"] == "verdict"]

    def _is_true(self, verdict):
        first, landings = self._presses[0], verdict["landings"]
        ranked = max(landings, key=lambda at: at["offset_us"] - at["handicap_us"])
        return (
            [at["seat"] for at in landings] == [press.seat for press in self._presses]
            and ranked["seat"] in verdict["last"]
            and all(
                press.after_us - first.before_us
                <= at["offset_us"]
                <= press.before_us - first.after_us
                for at, press in zip(landings, self._presses, strict=True)
            )
        )
