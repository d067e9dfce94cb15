"""Every gesture of NEXT, at every moment around a change of what it means, in each game."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from random import Random

import pytest

from slaptable.table.actions import host_actions
from slaptable.table.menus import steps
from slaptable.testing import NEXT, Refusal, VirtualTable
from tests.suites import sample
from tests.support.table import request

NAMES = ("Ana", "Ben", "Cy")
CLOSED_MS = {"tap": 100, "hold": 1000, "chord": 1000}
DECIDED_MS = {"tap": 100, "hold": 800}  # from NEXT going down


def seated(kind=None, *actions, **options):
    def prepare(table):
        table.seat(*NAMES)
        if kind:
            table.start(kind, **options)
        for action in actions:
            table.act({"type": action})

    return prepare


def buzzed(**options):
    def prepare(table):
        seated("quiz", "open", **options)(table)
        table.slap({2: 0})

    return prepare


def burst(table):
    seated("free-referee")(table)
    table.slap({1: 0, 2: 50, 3: 100})


def dealt(table):
    table.phones = [table.join(name) for name in NAMES]
    table.start("hands-down-dealt")


def acting(action, **fields):
    return lambda table: table.act({"type": action, **fields})


def buzz(table):
    table.pulse(3, 60)


def stranger_asks(table):
    with suppress(Refusal):
        request(table, host_actions.let_in, "192.0.2.1")


@dataclass
class Case:
    prepare: Callable
    change: Callable
    changed: str  # the gestures whose meaning it changes
    gestures: str = "tap hold chord"


SCORE = {"round": 1, "team": 1, "entry": {"cards": 100}, "overrule": True}
CASES = {
    # A buzz during a hold of NEXT is the chord, and an answer's ruling has none.
    "quiz: a buzz": Case(seated("quiz", "open"), buzz, "tap", "tap"),
    "quiz: opened": Case(seated("quiz", "skip"), acting("open"), "tap hold"),
    "quiz: corrected": Case(seated("quiz", "skip"), acting("adjust", team=1, by=1), "hold"),
    "quiz: wrong": Case(buzzed(), acting("wrong"), "tap hold", "tap hold"),
    "quiz: won": Case(buzzed(target=1), acting("right"), "tap hold", "tap hold"),
    "hands down: a pass": Case(seated("hands-down", "pass"), acting("pass"), "tap hold"),
    "hands down: an undo": Case(seated("hands-down", "pass", "pass"), acting("undo"), "tap hold"),
    "dealt: paused": Case(dealt, lambda t: t.act({"type": "pause"}, t.phones[0]), "tap"),
    "free referee: cleared": Case(burst, acting("clear"), "tap hold"),
    "score pad: saved": Case(seated("hand-and-foot"), acting("score", **SCORE), "hold"),
    "a game: a stranger asks": Case(seated("hands-down", "pass"), stranger_asks, "chord"),
    "menus: a stranger asks": Case(seated(), stranger_asks, "tap hold", "tap hold"),
    "menus: moved by a remote": Case(
        seated(), lambda table: request(table, steps.press_key, "down"), "hold", "tap hold"
    ),
}


@pytest.fixture
def new_table(tmp_path):
    folders = (tmp_path / str(number) for number in count())
    return lambda: VirtualTable(next(folders))


def outcome(table):
    table.wait(1500)
    view = table.view()
    game, menu = view["game"], view["menu"]
    return game and (game["version"], game["state"]), menu["says"], view["asking"]


def make(table, gesture, after_ms):
    table.pulse(NEXT, CLOSED_MS[gesture], after_ms)
    if gesture == "chord":
        table.pulse(1, 60, after_ms + 100)


def play(table, case, gesture=None, late_ms=None):
    """NEXT goes down `late_ms` after the change."""
    with table:
        case.prepare(table)
        table.wait(500)
        if gesture:
            make(table, gesture, 800 + late_ms)
        table.wait(800)
        case.change(table)
        table.wait(max(0, late_ms or 0))
        return outcome(table), table.view()["notice"]


@pytest.mark.sampled
@pytest.mark.parametrize("name", CASES)
def test_a_gesture_does_what_the_screen_said_or_nothing(new_table, name):
    case, chance = CASES[name], Random(name)
    without_it, _ = play(new_table(), case)
    for gesture in case.gestures.split():
        at_leisure, _ = play(new_table(), case, gesture, 2000)
        # A chord counts from its start, since its slap must not open a contest meanwhile.
        earliest_ms = 10 - DECIDED_MS.get(gesture, 10)
        anywhere = (chance.uniform(earliest_ms, 390) for _ in range(sample(5) - 1))
        for late_ms in (*anywhere, 390, 410):
            got, notice = play(new_table(), case, gesture, late_ms)
            if gesture in case.changed and late_ms < 400:
                assert got == without_it, (gesture, late_ms)
                assert "just changed" in notice["text"], (gesture, late_ms)
            else:
                assert got == at_leisure, (gesture, late_ms)


@pytest.mark.sampled
@pytest.mark.parametrize("by_next", [False, True])
@pytest.mark.parametrize("kind", ["quiz", "hands-down"])
def test_no_press_in_a_contest_is_dropped_for_coming_soon_after_a_change(new_table, kind, by_next):
    chance = Random(kind)
    for late_ms in (5, *(chance.uniform(5, 400) for _ in range(sample(10)))):
        with new_table() as table:
            seated(kind)(table)
            if by_next:
                table.pulse(NEXT, 60)
                table.wait(90)  # when its release is stamped
            else:
                table.act({"type": "open" if kind == "quiz" else "pass"})
            table.pulse(NEXT, 60, after_ms=late_ms + 200)
            table.slap({2: late_ms, 1: late_ms + 50, 3: late_ms + 100})
            (verdict,) = table.verdicts()
            assert verdict.order == ((2,) if kind == "quiz" else (2, 1, 3))


def test_a_tap_for_nobody_knows_scores_nothing_when_a_phones_buzz_is_shown_late(slaptable_table):
    table = slaptable_table
    table.seat("Ana")
    phone = table.join("Ben")
    table.start("quiz")
    table.press_next()
    table.tap(phone)
    table.pulse(NEXT, 60, after_ms=500)  # 200 ms after the screen showed it
    table.wait(2000)
    assert (table.state()["phase"], table.view()["interrupted"]) == ("answering", False)


def test_a_second_tap_made_while_the_link_holds_back_the_first_does_not_pass_again(slaptable_table):
    table = slaptable_table
    seated("hands-down")(table)
    table.stall(700)
    table.pulse(NEXT, 60, after_ms=1)
    table.pulse(NEXT, 60, after_ms=500)
    table.wait(2000)
    assert table.state()["turn"] == 2


@pytest.mark.parametrize(("late_ms", "takes"), [(-50, False), (200, False), (420, True)])
def test_a_paddle_does_not_answer_a_question_that_an_undo_has_only_just_brought_back(
    slaptable_table, late_ms, takes
):
    table = slaptable_table
    seated("hands-down")(table)
    table.slap({1: 0, 2: 200, 3: 200.5})
    table.slap({2: 0})
    table.wait(1000)
    table.stall(200)
    table.pulse(3, 60, 100 + late_ms)
    table.wait(100)
    table.act({"type": "undo"})
    table.wait(1000)
    assert (table.state()["phase"] == "play") == takes


def test_a_hold_does_not_unseat_somebody_who_sat_down_during_it(slaptable_table):
    table = slaptable_table
    table.choose("Players", "Sit or leave")
    table.pulse(NEXT, 1000)
    table.wait(300)
    table.change_place(1, name="Cy")
    table.wait(1000)
    assert [seat["name"] for seat in table.view()["seats"]] == ["Cy"]


def test_quick_taps_in_a_list_each_count(slaptable_table):
    for after_ms in (0, 250, 500):
        slaptable_table.pulse(NEXT, 60, after_ms)
    slaptable_table.wait(1000)
    assert slaptable_table.view()["menu"]["page"]["highlight"] == 3


def test_the_kits_next_counts_at_once_and_a_table_can_switch_the_rule_off(slaptable_table):
    table = slaptable_table
    seated("quiz", "open")(table)
    table.pulse(2, 60)
    table.wait(100)
    table.press_next()
    table.change_settings(reaction_ms=0)
    table.act({"type": "skip"})
    table.pulse(NEXT, 60, after_ms=50)
    table.wait(500)
    state = table.state()
    assert (state["teams"][1]["score"], state["question"], state["phase"]) == (1, 3, "open")


@pytest.mark.parametrize(("late_ms", "undoes"), [(0, True), (70, True), (200, False)])
def test_a_verdict_that_is_hardly_late_dates_from_its_last_press(slaptable_table, late_ms, undoes):
    """Otherwise a replay, which is never late, would differ from the game."""
    table = slaptable_table
    seated("hands-down")(table)
    table.wait(1000)
    for paddle, after_ms in ((1, 1), (2, 150), (3, 300)):
        table.pulse(paddle, 60, after_ms)
    table.pulse(NEXT, 1000, after_ms=300 + 420)
    table.wait(299)
    table.stall(late_ms)
    table.wait(3000)
    assert (table.state()["undone"] == "verdict") == undoes
