"""Hands Down from the deal to the winner, with nothing but mock pins at the real table."""

from contextlib import closing
from queue import SimpleQueue
from random import Random

import pytest

from slaptable.catalog import installed
from slaptable.inputs.events import NEXT, Horizon, Lost
from slaptable.inputs.header.unit import with_header
from slaptable.store.store import Store
from slaptable.table.actions import game_actions, seat_actions
from slaptable.table.loop import Heard, Loop
from slaptable.table.table import Table
from slaptable.traces.recording import Recording
from tests.support.mock_pi import NO_MICROCONTROLLER, MockPi
from tests.support.recording import judged, replayed_verdicts

SLOWEST = 3


class PiTable:
    def __init__(self, store):
        self.pi = MockPi()
        self.unit = with_header(None, NO_MICROCONTROLLER, lambda: self.pi)
        self.inside = Table(store, installed().kinds, lambda: self.pi.now_us)
        self._loop = Loop(self.inside, self.unit)
        self._readings = SimpleQueue()
        self.heard = []
        self.unit.start(self._readings.put)
        self.catch_up()

    def state(self):
        return self.inside.match.game.view(None)

    def verdict(self):
        return self.state()["contest"]["verdict"]

    def hear_one_reading(self):
        events = self._readings.get(timeout=60)
        assert not any(isinstance(event, Lost) for event in events)
        self.heard += events
        self._loop.run_once([Heard(events)], self.pi.now_us)
        return max(event.time_us for event in events if isinstance(event, Horizon))

    def catch_up(self):
        while self.hear_one_reading() < self.pi.now_us:
            pass

    def push(self, offsets_us):
        """Press with bounce and let go. The last one's edges arrive first, on their own."""
        start_us = self.pi.now_us
        for number, offset_us in offsets_us.items():
            self.pi.rattle(number, True, start_us + offset_us)
        self.pi.deliver(max(offsets_us, key=offsets_us.get))
        self.pi.now_us += 100_000
        self.hear_one_reading()
        self.pi.deliver()
        self.catch_up()
        for number in offsets_us:
            self.pi.rattle(number, False, self.pi.now_us)
        self.pi.deliver()
        self.pi.now_us += 500_000 if NEXT in offsets_us else 5_000_000
        self.catch_up()


@pytest.fixture
def table(tmp_path):
    with Store(tmp_path) as store:
        table = PiTable(store)
        yield table
        table.unit.stop()


def slap(table, chance, turn, rivals):
    """Everyone lands within a few ms, each just outside the tie window of the one before."""
    order = [turn, *sorted(rivals, key=lambda seat: (seat == SLOWEST, chance.random()))]
    offsets_us = {seat: 4_001 * place for place, seat in enumerate(order)}
    table.push(offsets_us)
    verdict = table.verdict()
    assert (verdict["kind"], verdict["last"]) == ("slap", order[-1:])
    assert {at["seat"]: at["offset_us"] for at in verdict["landings"]} == offsets_us
    if table.state()["phase"] == "play":
        assert table.pi.lamps == {order[-1]}


def test_a_stamp_that_a_busy_kernel_moved_makes_a_tie_and_so_does_its_trace(table, tmp_path):
    for place in (1, 2, 3):
        seat_actions.change_place(table.inside, place, {})
    game_actions.start(table.inside, "hands-down", {})
    table.pi.now_us += 2_000_000
    table.catch_up()
    table.push({1: 0, 3: 50_100, 2: 50_000 + 1_900})
    assert table.verdict()["last"] == [2, 3]

    path = tmp_path / "game.csv"
    with closing(Recording(path)) as recording:
        recording.hear(table.heard)
    assert [each["last"] for each in judged(path, players=3)] == [[2, 3]]
    assert replayed_verdicts(path, players=3) == [table.verdict()]


def test_a_whole_game_on_mock_pins_with_edges_out_of_order(table):
    chance = Random(1)
    for place in (1, 2, 3, 4):
        seat_actions.change_place(table.inside, place, {})
    game_actions.start(table.inside, "hands-down", {})
    table.pi.now_us += 2_000_000
    table.catch_up()

    table.push({2: 0, 4: 700})  # seat 1 fakes
    assert table.verdict()["caught"] == [2, 4]
    for _ in range(200):
        state = table.state()
        cards = {player["seat"]: player["cards"] for player in state["players"]}
        turn = state["turn"]
        if state["phase"] == "take":
            table.push({state["claims"][0]["among"][0]: 0})
        elif state["phase"] != "play":
            break
        elif cards[turn] >= 2:
            slap(table, chance, turn, [seat for seat in cards if cards[seat] and seat != turn])
        else:
            table.push({NEXT: 0})

    assert (state["pile"], sum(player["pairs"] for player in state["players"])) == (0, 20)
    winner = max(state["players"], key=lambda player: player["points"])["seat"]
    if state["phase"] == "tiebreak":
        table.push({winner: 0})
    assert (table.state()["phase"], table.state()["winners"]) == ("over", [winner])
    assert table.pi.lamps == {winner}
