"""Presses from the unit, from phones and from keys, on their way to a verdict."""

import pytest

from slaptable.errors import Forbidden
from slaptable.table.viewer import GUEST, SCREEN
from slaptable.unit.events import Edge, Held, Horizon, Lost
from slaptable_engine import IllegalMove
from tests.support.table import UNIT_AHEAD_US, Evening, viewer


@pytest.fixture
def evening(tmp_path):
    with Evening(tmp_path) as evening:
        evening.plug()
        evening.seat("Ana", "Ben", "Cy")
        evening.begin("hands-down")
        yield evening


def referee(evening):
    return evening.view()["referee"]


def order(verdict):
    return [landing["seat"] for landing in verdict["landings"]]


def test_the_last_paddle_loses_by_the_gap_that_the_unit_measured(evening):
    evening.slap({1: 0, 3: 200, 2: 212.345})
    (verdict,) = evening.verdicts()
    assert (verdict["last"], verdict["margin_us"]) == ([2], 12_345)
    assert evening.unit.lamps == {2}


def test_a_handicap_is_taken_off_the_time(evening):
    evening.table.change_place(2, {"handicap_ms": 100})
    evening.slap({1: 0, 3: 200, 2: 250})
    assert evening.verdicts()[0]["last"] == [3]


def test_changed_times_are_used_from_the_next_contest(evening):
    evening.table.change_settings({"tie_us": 20_000})
    evening.slap({1: 0, 3: 200, 2: 212})
    assert evening.verdicts()[0]["last"] == [2, 3]


def test_a_stalled_link_delays_the_verdict_and_does_not_change_it(evening):
    evening.switch(1, True)
    stamp_us = evening.now_us + UNIT_AHEAD_US
    evening.plugged = False  # nothing is heard for far longer than the slap's timeout
    evening.wait(10_000)
    assert evening.verdicts() == []
    late = [Edge(2, True, stamp_us + 300_000), Edge(3, True, stamp_us + 200_000)]
    evening.hear([*late, Horizon(stamp_us + 400_000, evening.now_us)])
    (verdict,) = evening.verdicts()
    assert (order(verdict), verdict["absent"]) == ([1, 3, 2], [])


def test_a_slap_that_a_stalled_link_holds_past_a_pass_is_void_and_no_fake(evening):
    stamp_us = evening.now_us + UNIT_AHEAD_US
    evening.plugged = False
    evening.wait(500)
    evening.act({"type": "pass"})
    evening.plugged = True
    evening.hear([Edge(1, True, stamp_us + 1000), Edge(1, False, stamp_us + 80_000)])
    evening.wait(5000)
    assert evening.verdicts() == []
    assert "void" in evening.view()["notice"]["text"]
    evening.slap({2: 0, 1: 100, 3: 150})
    assert evening.verdicts()[0]["last"] == [3]


def test_nobody_can_pass_or_undo_while_a_contest_is_open(evening):
    evening.switch(2, True)
    with pytest.raises(IllegalMove, match="Wait for the verdict"):
        evening.act({"type": "pass"})


def test_presses_while_the_table_rests_count_for_nothing(evening):
    for paddle in (1, 2, 3):
        evening.switch(paddle, True)
    for paddle in (1, 2, 3):
        evening.switch(paddle, False)
    evening.wait(900)
    evening.slap({2: 0})
    assert len(evening.verdicts()) == 1
    assert referee(evening)["state"] != "contest"


@pytest.mark.parametrize(
    ("reason", "words"),
    [("unplugged", "unplugged"), ("reset", "restarted"), ("overflow", "more than it could")],
)
def test_a_loss_voids_the_open_contest_says_so_and_play_goes_on(evening, reason, words):
    evening.switch(1, True)
    evening.switch(2, True)
    evening.hear([Lost(reason)])
    notice = evening.view()["notice"]
    assert notice["kind"] == "void"
    assert words in notice["text"]
    evening.wait(5000)
    assert evening.verdicts() == []
    evening.slap({1: 0, 2: 100, 3: 150})
    assert evening.verdicts()[0]["last"] == [3]
    assert evening.view()["notice"] is None


def test_the_tail_of_a_contest_that_began_while_the_unit_was_away_is_not_a_fake(evening):
    evening.unplug()
    assert referee(evening)["state"] == "waiting"
    evening.wait(3000)
    evening.plug()
    evening.slap({2: 100, 3: 150})
    assert evening.verdicts() == []


def test_a_paddle_found_down_is_no_press_and_is_named(evening):
    evening.unplug()
    evening.plug()
    evening.hear([Held(frozenset({2}))])
    evening.wait(5000)
    assert evening.verdicts() == []
    assert (referee(evening)["state"], referee(evening)["stuck"]) == ("resting", (2,))


def test_a_seat_moves_off_a_stuck_paddle_in_mid_game(evening):
    evening.hear([Held(frozenset({2}))])
    evening.table.change_place(2, {"paddle": 6})
    evening.wait(1100)
    evening.slap({1: 0, 3: 100, 6: 150})
    assert evening.verdicts()[0]["last"] == [2]
    assert evening.unit.lamps == {6}


@pytest.mark.parametrize(
    "interrupt",
    [lambda table: table.change_place(2, {"paddle": 6}), lambda table: table.check_paddle(1)],
    ids=["a seat moves", "a check begins"],
)
def test_whatever_interrupts_a_contest_voids_it_and_says_so(evening, interrupt):
    evening.switch(1, True)
    interrupt(evening.table)
    assert evening.view()["notice"]["kind"] == "void"
    evening.table.check_paddle(None)
    evening.wait(5000)
    assert evening.verdicts() == []


def test_a_contest_on_keys_that_a_check_voided_stays_void(evening):
    for place in (1, 2, 3):
        evening.table.change_place(place, {"paddle": None})
    evening.table.tap(SCREEN, 2, evening.now_us, 0)
    evening.wait(400)
    evening.table.check_paddle(1)
    evening.wait(5000)
    evening.unplug()
    assert evening.view()["game"]["version"] == 0


def test_the_paddle_check_pauses_play(evening):
    evening.table.check_paddle(3)
    evening.slap({1: 0, 3: 50})
    assert evening.unit.lamps == {3}
    assert [switch["presses"] for switch in evening.view()["check"]["paddles"][:3]] == [1, 0, 1]
    evening.table.check_paddle(None)
    evening.wait(1100)
    assert evening.verdicts() == []
    assert referee(evening)["state"] == "armed"


def test_next_passes_and_holding_it_undoes(evening):
    evening.next()
    assert (evening.state()["turn"], evening.unit.lamps) == (2, {2})
    evening.next(held_ms=1500)
    assert evening.state()["turn"] == 1


def test_a_tie_is_settled_by_pressing_that_players_paddle(evening):
    evening.slap({1: 0, 2: 200, 3: 200.5})
    assert evening.state()["phase"] == "take"
    evening.slap({3: 0})
    assert [player["cards"] for player in evening.state()["players"]] == [4, 4, 3]
    assert len(evening.verdicts()) == 1


def test_muting_silences_the_piezo(evening):
    evening.unit.tunes.clear()
    evening.slap({1: 0, 2: 100, 3: 150})
    assert len(evening.unit.tunes) == 1
    evening.table.change_settings({"sound": False})
    evening.slap({1: 0, 2: 100, 3: 150})
    assert len(evening.unit.tunes) == 1


class TestPhonesBesidePaddles:
    @pytest.fixture
    def phone(self, evening):
        evening.table.change_place(3, {"paddle": None})
        phone = viewer(evening.join("Cy"))
        evening.wait(1100)
        return phone

    def test_a_press_that_arrives_last_keeps_the_time_of_its_stamp(self, evening, phone):
        evening.switch(1, True)
        evening.wait(200)
        tapped_us = evening.now_us
        evening.wait(40)
        evening.switch(2, True)
        evening.wait(200)
        evening.table.tap(phone, None, tapped_us, 5_000)
        evening.wait(400)
        (verdict,) = evening.verdicts()
        assert (order(verdict), verdict["last"]) == ([1, 3, 2], [2])
        assert [landing["uncertainty_us"] for landing in verdict["landings"]] == [0, 5_000, 0]

    def test_a_phone_is_waited_for_only_until_every_seat_has_been_heard(self, evening, phone):
        evening.switch(1, True)
        evening.wait(20)
        evening.table.tap(phone, None, evening.now_us, 5_000)
        evening.wait(20)
        assert evening.verdicts() == []
        evening.switch(2, True)
        assert evening.verdicts()[0]["last"] == [2]

    def test_the_tie_window_widens_to_the_phones_uncertainty(self, evening, phone):
        evening.switch(1, True)
        evening.wait(200)
        evening.switch(2, True)
        evening.wait(4)
        evening.table.tap(phone, None, evening.now_us, 5_000)
        evening.wait(400)
        assert evening.verdicts()[0]["last"] == [2, 3]

    def test_a_press_meant_for_the_last_turn_is_dropped(self, evening, phone):
        tapped_us = evening.now_us
        evening.wait(50)
        evening.act({"type": "pass"})
        evening.table.tap(phone, None, tapped_us, 5_000)
        evening.wait(2000)
        assert evening.verdicts() == []

    def test_nobody_presses_for_another_seat(self, evening, phone):
        for presser in (phone, GUEST):
            with pytest.raises(Forbidden):
                evening.table.tap(presser, 2, evening.now_us, 0)
        evening.table.tap(SCREEN, 2, evening.now_us, 0)  # Ben has a paddle, so no key
        assert referee(evening)["pressed"] == ()
