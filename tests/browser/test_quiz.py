from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, SMALL, TV, assert_fits
from tests.support.large_print import assert_reads_well, print_faults, set_menu_size

NAMES = ("Ana", "Grandpa Joe", "Cy", "Di", "Wilhelmina", "Flo", "Gus")


@pytest.mark.parametrize("size", [TV, SMALL], ids=["TV", "small"])
def test_a_question_is_opened_buzzed_missed_and_won(table, size):
    table.seat(*NAMES)
    phone, screen = table.phone("Ben"), table.screen(size)
    table.start("quiz", target=1)
    expect(screen.get_by_role("heading", name="Question 1")).to_be_visible()
    screen.get_by_role("button", name="Open the question").click()
    expect(phone.get_by_role("heading", name="Buzz!")).to_be_visible()
    phone.get_by_role("button", name="Buzz!").tap()
    expect(screen.get_by_role("heading", level=1)).to_contain_text("Ben buzzed first")
    for page in (screen, phone):
        assert_fits(page)

    screen.get_by_role("button", name="Wrong").click()
    expect(phone.get_by_role("button", name="Locked out")).to_be_disabled()
    assert_fits(screen)
    for percent in (200, 150, 100):
        set_menu_size(screen, percent)
        assert print_faults(screen, 90) == []  # A Pi's display has text of 13 px.
    screen.get_by_role("button", name="Ana: plus 1").click()
    expect(phone.get_by_role("heading", level=1)).to_contain_text("Ana wins")
    assert_fits(screen)


def test_on_a_phone_that_runs_the_quiz_the_buzz_covers_nothing(table):
    table.seat(*NAMES)
    phone = table.phone("Christopher")
    table.start("quiz")
    screen = table.screen(PHONE)
    screen.get_by_role("button", name="Open the question").click()
    expect(screen.get_by_role("heading", name="Buzz!")).to_be_visible()
    screen.keyboard.press("2", delay=50)
    parts = (".headline", ".quiz-spotlight .badge", ".quiz-clock", ".quiz-rulings")
    expect(screen.locator(".quiz-clock")).to_be_visible()
    boxes = [screen.locator(part).bounding_box() for part in parts]
    assert all(upper["y"] + upper["height"] <= lower["y"] for upper, lower in pairwise(boxes))
    assert_fits(screen, may_scroll=True)
    assert_reads_well(screen, "quiz-screen")
    screen.get_by_role("button", name="Wrong").click()
    expect(phone.locator(".headline")).to_contain_text("was wrong")
    assert_reads_well(phone, "quiz-seat")
    screen.get_by_role("button", name="End the quiz").click()
    expect(screen.get_by_role("button", name="Rematch")).to_be_visible()
    assert_reads_well(screen, "quiz-end")


def test_the_clocks_bar_stands_still_in_a_pause_and_through_a_reload(table):
    def share_left():
        bar = screen.locator(".quiz-clock i")
        return bar.bounding_box()["width"] / screen.locator(".quiz-clock").bounding_box()["width"]

    table.seat("Ana", "Ben")
    table.start("quiz", answer_s=20)
    screen = table.screen()
    screen.get_by_role("button", name="Open the question").click()
    expect(screen.get_by_role("heading", name="Buzz!")).to_be_visible()
    screen.keyboard.press("2", delay=50)
    table.daemon.wait_for(lambda view: (view["game"]["waited_ms"] or 0) > 1500)
    table.call("POST", "/api/menu", {"key": "open"})
    left = 1 - table.daemon.view()["game"]["waited_ms"] / 20_000
    screen.reload()
    screen.wait_for_timeout(700)
    assert share_left() == pytest.approx(left, abs=0.01)
    table.call("POST", "/api/menu", {"key": "close"})
    screen.wait_for_timeout(700)
    assert share_left() < left - 0.01
