"""Hands Down from the deal to the winner, with nothing but mock pins at the real table."""

from queue import SimpleQueue
from random import Random

import pytest

from slaptable.pi.header import with_header
from slaptable.unit.events import NEXT, Horizon, Lost
from tests.support.mock_pi import NO_MICROCONTROLLER, MockPi
from tests.support.table import Evening

SLOWEST = 3


class PiEvening(Evening):
    def __init__(self, folder):
        self.pi = MockPi()
        super().__init__(folder, with_header(None, NO_MICROCONTROLLER, lambda: self.pi))
        self._readings = SimpleQueue()
        self.unit.start(self._readings.put)
        self.catch_up()

    def hear_one_reading(self):
        events = self._readings.get(timeout=60)
        assert not any(isinstance(event, Lost) for event in events)
        self.hear(events)
        return max(event.time_us for event in events if isinstance(event, Horizon))

    def catch_up(self):
        while self.hear_one_reading() < self.pi.now_us:
            pass
        self.now_us = self.pi.now_us
        self.table.tick(self.now_us)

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
        self.pi.now_us += 50_000 if NEXT in offsets_us else 5_000_000
        self.catch_up()


@pytest.fixture
def evening(tmp_path):
    with PiEvening(tmp_path) as evening:
        yield evening
        evening.unit.stop()


def slap(evening, chance, turn, rivals):
    """Everyone lands within a few ms, each just outside the tie window of the one before."""
    order = [turn, *sorted(rivals, key=lambda seat: (seat == SLOWEST, chance.random()))]
    offsets_us = {seat: 1_001 * place for place, seat in enumerate(order)}
    evening.push(offsets_us)
    verdict = evening.verdicts()[-1]
    assert (verdict["kind"], verdict["last"]) == ("slap", order[-1:])
    assert {at["seat"]: at["offset_us"] for at in verdict["landings"]} == offsets_us
    if evening.state()["phase"] == "play":
        assert evening.pi.lamps == {order[-1]}


def test_a_whole_game_on_mock_pins_with_edges_out_of_order(evening):
    chance = Random(1)
    evening.seat("Ana", "Ben", "Cy", "Di")
    evening.table.start("hands-down", {})
    evening.pi.now_us += 2_000_000
    evening.catch_up()

    evening.push({2: 0, 4: 700})  # Ana fakes
    assert evening.verdicts()[-1]["caught"] == [2, 4]
    for _ in range(200):
        state = evening.state()
        cards = {player["seat"]: player["cards"] for player in state["players"]}
        turn = state["turn"]
        if state["phase"] == "take":
            evening.push({state["claims"][0]["among"][0]: 0})
        elif state["phase"] != "play":
            break
        elif cards[turn] >= 2:
            slap(evening, chance, turn, [seat for seat in cards if cards[seat] and seat != turn])
        else:
            evening.push({NEXT: 0})

    assert (state["pile"], sum(player["pairs"] for player in state["players"])) == (0, 20)
    winner = max(state["players"], key=lambda player: player["points"])["seat"]
    if state["phase"] == "tiebreak":
        evening.push({winner: 0})
    assert (evening.state()["phase"], evening.state()["winners"]) == ("over", [winner])
    assert evening.pi.lamps == {winner}
