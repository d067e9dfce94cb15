"""Presses from the unit, from phones and from keys, on their way to a verdict."""

import pytest

from slaptable.errors import Forbidden
from slaptable.sim import Noise
from slaptable.table.actions.seat_actions import tap
from slaptable.table.seating.viewer import GUEST, SCREEN, Viewer
from slaptable.table.table import Table
from slaptable_engine import IllegalMove
from tests.support.table import request, rig_of


@pytest.fixture
def table(slaptable_table):
    slaptable_table.seat("Ana", "Ben", "Cy")
    slaptable_table.start("hands-down")
    return slaptable_table


def referee(table):
    return table.view()["referee"]


def check_paddle(table, paddle):
    request(table, Table.check_paddle, paddle)


def test_the_last_paddle_loses_by_the_gap_that_the_unit_measured(table):
    table.slap({1: 0, 3: 200, 2: 212.345})
    (verdict,) = table.verdicts()
    assert (verdict.last, verdict.margin_us) == ((2,), 12_345)
    assert table.lamps == {2}


def test_a_handicap_is_taken_off_the_time(table):
    table.change_place(2, handicap_ms=100)
    table.slap({1: 0, 3: 200, 2: 250})
    assert table.verdicts()[0].last == (3,)


def test_changed_times_are_used_from_the_next_contest(table):
    table.change_settings(tie_us=20_000)
    table.slap({1: 0, 3: 200, 2: 212})
    assert table.verdicts()[0].last == (2, 3)


def test_a_stalled_link_delays_the_verdict_and_does_not_change_it(table):
    table.change_settings(slap_timeout_ms=400)
    table.press(1)
    table.wait(20)
    table.stall(650)
    table.press(2, after_ms=300)
    table.press(3, after_ms=200)
    table.wait(600)
    assert table.verdicts() == []
    table.wait(100)
    (verdict,) = table.verdicts()
    assert (verdict.order, verdict.absent) == ((1, 3, 2), ())


def test_a_slap_that_a_stalled_link_holds_past_a_pass_is_void_and_no_fake(table):
    table.stall(600)
    table.pulse(1, closed_ms=80, after_ms=1)
    table.wait(500)
    table.act({"type": "pass"})
    table.wait(5000)
    assert table.verdicts() == []
    assert "void" in table.view()["notice"]["text"]
    table.slap({2: 0, 1: 100, 3: 150})
    assert table.verdicts()[0].last == (3,)


def test_nobody_can_pass_or_undo_while_a_contest_is_open(table):
    table.press(2)
    table.wait(50)
    with pytest.raises(IllegalMove, match="Wait for the verdict"):
        table.act({"type": "pass"})


def test_presses_while_the_table_rests_count_for_nothing(table):
    for paddle in (1, 2, 3):
        table.pulse(paddle, closed_ms=50)
    table.wait(900)
    table.slap({2: 0})
    assert len(table.verdicts()) == 1
    assert referee(table)["state"] != "contest"


def unplug_briefly(table):
    table.unplug()
    table.plug()


def overflow(table):
    line = rig_of(table).to_board
    line.noise = Noise(drop=1)  # with no acknowledgements, the unit's queue fills
    for count in range(12):
        for paddle in (1, 2, 4, 5, 6):
            table.pulse(paddle, closed_ms=10, after_ms=50 * count)
    table.wait(600)
    line.noise = Noise()


@pytest.mark.parametrize(
    ("mishap", "words"),
    [
        (unplug_briefly, "unplugged"),
        (lambda table: rig_of(table).board.reset(), "restarted"),
        (overflow, "more than it could"),
    ],
    ids=["unplugged", "reset", "overflow"],
)
def test_a_loss_voids_the_open_contest_says_so_and_play_goes_on(table, mishap, words):
    table.pulse(1, closed_ms=50)
    table.pulse(2, closed_ms=50)
    table.wait(100)
    mishap(table)
    table.wait(300)
    notice = table.view()["notice"]
    assert notice["kind"] == "void"
    assert words in notice["text"]
    table.wait(5000)
    assert table.verdicts() == []
    table.slap({1: 0, 2: 100, 3: 150})
    assert table.verdicts()[0].last == (3,)
    assert table.view()["notice"] is None


def test_the_tail_of_a_contest_that_began_while_the_unit_was_away_is_not_a_fake(table):
    table.unplug()
    assert referee(table)["state"] == "waiting"
    table.wait(3000)
    table.plug()
    table.slap({2: 100, 3: 150})
    assert table.verdicts() == []


def test_a_paddle_found_down_is_no_press_and_is_named(table):
    table.unplug()
    table.press(2)
    table.plug()
    table.wait(5000)
    assert table.verdicts() == []
    assert (referee(table)["state"], referee(table)["stuck"]) == ("armed", [2])


def test_a_seat_moves_off_a_stuck_paddle_in_mid_game(table):
    table.unplug()
    table.press(2)
    table.plug()
    table.change_place(2, paddle=6)
    table.wait(1100)
    table.slap({1: 0, 3: 100, 6: 150})
    assert table.verdicts()[0].last == (2,)
    assert table.lamps == {6}


@pytest.mark.parametrize(
    "interrupt",
    [lambda table: table.change_place(2, paddle=6), lambda table: check_paddle(table, 1)],
    ids=["a seat moves", "a check begins"],
)
def test_whatever_interrupts_a_contest_voids_it_and_says_so(table, interrupt):
    table.press(1)
    table.wait(50)
    interrupt(table)
    assert table.view()["notice"]["kind"] == "void"
    check_paddle(table, None)
    table.wait(5000)
    assert table.verdicts() == []


def test_a_contest_on_keys_that_a_check_voided_stays_void(table):
    for place in (1, 2, 3):
        table.change_place(place, paddle=None)
    request(table, tap, SCREEN, 2, table.now_us, 0)
    table.wait(400)
    check_paddle(table, 1)
    table.wait(5000)
    table.unplug()
    assert table.view()["game"]["version"] == 0


def test_the_paddle_check_pauses_play(table):
    check_paddle(table, 3)
    table.slap({1: 0, 3: 50})
    assert table.lamps == {3}
    assert [switch["presses"] for switch in table.view()["check"]["paddles"][:3]] == [1, 0, 1]
    check_paddle(table, None)
    table.wait(1100)
    assert table.verdicts() == []
    assert referee(table)["state"] == "armed"


def test_next_passes_and_holding_it_undoes(table):
    table.press_next()
    assert (table.state()["turn"], table.lamps) == (2, {2})
    table.press_next(hold=True)
    assert table.state()["turn"] == 1


def test_a_tie_is_settled_by_pressing_that_players_paddle(table):
    table.slap({1: 0, 2: 200, 3: 200.5})
    assert table.state()["phase"] == "take"
    table.slap({3: 0})
    assert [player["cards"] for player in table.state()["players"]] == [4, 4, 3]
    assert len(table.verdicts()) == 1


@pytest.mark.parametrize("sound", [True, False])
def test_a_verdict_sounds_the_piezo_unless_it_is_muted(table, sound):
    table.change_settings(sound=sound)
    for paddle in (1, 2, 3):
        table.press(paddle, after_ms=50 * paddle)
    table.wait(190)
    assert (len(table.verdicts()), bool(rig_of(table).board.pitch_hz)) == (1, sound)


class TestPhonesBesidePaddles:
    @pytest.fixture
    def phone(self, table):
        table.change_place(3, paddle=None)
        phone = table.join("Cy")
        table.wait(1100)
        return phone

    def test_a_press_that_arrives_last_keeps_the_time_of_its_stamp(self, table, phone):
        table.press(1)
        table.wait(200)
        table.wait(40)
        table.press(2)
        table.wait(200)
        table.tap(phone, ago_ms=240, uncertainty_ms=5)
        table.wait(400)
        (verdict,) = table.verdicts()
        assert (verdict.order, verdict.last) == ((1, 3, 2), (2,))
        # The phone's own 5 ms, and 5 ms for placing the unit's clock.
        assert [landing.uncertainty_us for landing in verdict.landings] == [0, 10_000, 0]

    def test_a_phone_is_waited_for_only_until_every_seat_has_been_heard(self, table, phone):
        table.press(1)
        table.wait(20)
        table.tap(phone, uncertainty_ms=5)
        table.wait(20)
        assert table.verdicts() == []
        table.press(2)
        table.wait(10)
        assert table.verdicts()[0].last == (2,)

    def test_the_tie_window_widens_to_the_phones_uncertainty(self, table, phone):
        table.press(1)
        table.wait(200)
        table.press(2)
        table.wait(4)
        table.tap(phone, uncertainty_ms=5)
        table.wait(400)
        assert table.verdicts()[0].last == (2, 3)

    def test_a_press_meant_for_the_last_turn_is_dropped(self, table, phone):
        table.wait(50)
        table.act({"type": "pass"})
        table.tap(phone, ago_ms=50)
        table.wait(2000)
        assert table.verdicts() == []

    def test_nobody_presses_for_another_seat(self, table, phone):
        for presser in (Viewer.holding(phone), GUEST):
            with pytest.raises(Forbidden):
                request(table, tap, presser, 2, table.now_us, 0)
        request(table, tap, SCREEN, 2, table.now_us, 0)  # Ben has a paddle, so no key
        assert referee(table)["pressed"] == []
