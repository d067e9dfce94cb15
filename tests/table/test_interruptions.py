"""Whatever breaks into a game is said, and makes its last move old news."""

import pytest

from slaptable.sim.board import SimulatedBoard
from slaptable.testing import NEXT, VirtualTable
from tests.support.table import suspend


@pytest.fixture
def table(slaptable_table):
    slaptable_table.seat("Ana", "Ben", "Cy")
    slaptable_table.start("hands-down")
    return slaptable_table


def said(table):
    view = table.view()
    return view["notice"] and view["notice"]["kind"], view["interrupted"]


def test_a_contest_cut_short_by_a_crash_is_void_and_the_verdict_before_it_is_not_its_own(table):
    table.slap({1: 0, 2: 200, 3: 300})
    assert (said(table), table.lamps) == ((None, False), {3})
    table.pulse(1, closed_ms=80)
    table.wait(200)
    table.restart()
    table.wait(1500)
    assert (said(table), table.lamps) == (("void", True), {1})
    table.slap({1: 0, 3: 200, 2: 300})
    assert (said(table), table.lamps) == ((None, False), {2})


class BesideASleepingComputer(SimulatedBoard):
    def live_through(self, sleep_s, taps_s):
        """The computer hears none of that time, and its clock does not count it."""
        for paddle, after_s in taps_s.items():
            self.switch(paddle, True, self.now_us + after_s * 1e6)
            self.switch(paddle, False, self.now_us + after_s * 1e6 + 80_000)
        self.run(self.now_us + sleep_s * 1_000_000)
        self.now_us -= sleep_s * 1_000_000
        self._booted_us -= sleep_s * 1_000_000
        self._sent_us -= sleep_s * 1_000_000
        self._plan()


@pytest.mark.parametrize("first_tap_s", [1.5, 30, 57])
def test_taps_made_while_the_computer_slept_are_void(tmp_path, first_tap_s):
    board = BesideASleepingComputer()
    with VirtualTable(tmp_path, board=board) as table:
        table.seat("Ana", "Ben", "Cy")
        table.start("hands-down")
        table.wait(1000)
        pass_and_slap = {NEXT: 0, 2: 1.5, 1: 1.6, 3: 1.7}
        board.live_through(60, {each: first_tap_s + s for each, s in pass_and_slap.items()})
        table.wait(3000)
        assert (table.view()["game"]["version"], said(table)) == (0, ("void", True))
        assert "held up" in table.view()["notice"]["text"]
        table.slap({1: 0, 3: 200, 2: 300})
        assert (said(table), table.lamps) == ((None, False), {2})


@pytest.mark.parametrize("read_bytes", [256, 1_000_000])
@pytest.mark.parametrize("kind", [None, "hands-down", "hand-and-foot", "quiz"])
def test_a_unit_that_nobody_waits_for_does_nothing_after_a_suspension(tmp_path, kind, read_bytes):
    with VirtualTable(tmp_path) as table:
        table.join("Ana"), table.join("Ben")
        if kind:
            table.start(kind)
        table.wait(1000)
        before = table.view()
        for paddle, after_ms in ((NEXT, 3000), (3, 5000), (NEXT, 8000)):
            table.pulse(paddle, 80, after_ms)
        suspend(table, 10, read_bytes)
        table.wait(2000)
        after = table.view()
        assert "held up" in after["notice"]["text"]
        assert (after["seats"], after["menu"]) == (before["seats"], before["menu"])
        assert not kind or after["game"]["version"] == 0
        table.press_next()
        assert table.view()["next"] != after["next"]


def test_unplugging_during_a_question_is_said(table):
    table.slap({1: 0, 2: 200, 3: 200})
    assert table.state()["phase"] == "take"
    table.unplug()
    assert said(table) == ("void", True)
    assert "unplugged" in table.view()["notice"]["text"]


def test_a_finished_game_has_no_presses_to_lose(table):
    table.act({"type": "fix", "hands": [1, 0, 0], "pairs": [20, 0, 0]})
    table.unplug()
    assert table.view()["notice"] is None
    table.restart()
    assert table.view()["notice"] is None


def test_starting_again_says_what_became_of_the_game_and_going_on_with_it_is_no_news(table):
    table.press_next()
    replaced = table.view()["game"]["id"]
    table.rematch()
    assert said(table) == (None, False)
    assert table.view()["news"]["text"].startswith("Started again.")
    table.resume(replaced)
    assert (said(table), table.state()["turn"]) == ((None, True), 2)


def test_resuming_the_game_on_the_table_says_that_its_contest_is_void(table):
    table.pulse(1, closed_ms=80)
    table.wait(200)
    table.resume(1)
    assert said(table) == ("void", True)
