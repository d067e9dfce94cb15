"""The dealt game's pages before and after a round, and its teacher."""

from playwright.sync_api import expect

from tests.support.browser import SMALL, TV, assert_fits
from tests.support.dealt_games import Record, stacked
from tests.support.dealt_seat import button, press
from tests.support.large_print import assert_reads_well

NAMES = ("Grandma", "Grandpa", "Christopher", "Di")


def test_people_read_the_count_say_that_they_are_ready_stop_and_play_on(take_up):
    record = Record("classic", NAMES, teams=4).played_until(lambda view: view["phase"] == "scored")
    state = record.game.view(None)
    table = take_up(record)
    screen, grandma, grandpa = table.screen(SMALL), table.phone(place=1), table.phone(place=2)
    for place in (3, 4):
        table.call("PATCH", f"/api/places/{place}", {"bot": "casual"})
    expect(button(screen, "Next round")).to_be_visible()
    assert_fits(screen, may_scroll=True)
    for tab in ("Round", "Sheet", "Race", "Boards"):
        press(grandma, tab)
        assert_reads_well(grandma, f"scored-{tab}")
    laid = sum(len(meld["cards"]) for team in state["teams"] for meld in team["melds"])
    threes = sum(len(team["red_threes"]) for team in state["teams"])
    left = sum(seat["cards"] + seat["foot"] for seat in state["seats"])
    expect(grandma.locator(".hfd-slips > span")).to_have_count(laid + threes + left)

    press(grandma, "Next round")
    expect(grandma.get_by_text("You are ready")).to_be_visible()
    expect(screen.get_by_text("Waiting for Grandpa.")).to_be_visible()
    expect(button(grandma, "Boards")).to_have_attribute("aria-pressed", "true")

    press(screen, "End the game")
    expect(button(grandma, "One more round")).to_be_visible()
    assert_reads_well(grandma, "ended")
    press(grandpa, "Undo ending the game")
    press(grandpa, "Next round")

    press(grandma, "Scores", "Boards")
    expect(grandma.locator(".hfd-slips > span")).to_have_count(laid + threes + left)
    assert table.daemon.view()["game"]["state"]["round"] == 2
    assert_reads_well(grandma, "scores-dialog")
    screen.set_viewport_size(TV)
    press(screen, "Scores", "End the game", "Finish that round")
    expect(screen.get_by_text("Round 2").first).to_be_visible()


def test_the_deal_reads_well(take_up):
    rules = {"extends": "ten-thousand", "deal": {"shown": "both"}}
    table = take_up(Record(rules, NAMES))
    phone = table.phone(place=1)
    expect(button(phone, "Press and hold to cut")).to_be_visible()
    assert_reads_well(phone, "grab")
    button(phone, "Press and hold to cut").dispatch_event("click")
    expect(phone.get_by_text("Waiting for Grandpa")).to_be_visible()
    assert_reads_well(phone, "grabbed")
    for place in (2, 3, 4):
        table.call("PATCH", f"/api/places/{place}", {"bot": "casual"})
    expect(phone.get_by_role("heading", name="Choose your hand")).to_be_visible()
    assert_reads_well(phone, "choose")


def test_the_teacher_says_each_thing_once_through_a_reload_until_it_is_asked_again(take_up):
    table = take_up(stacked("six-rounds", ["4 5 6 7 8 9 10 J Q K A"], stock="4 5"))
    phone = table.phone(place=1)
    for place in (2, 3, 4):
        table.call("PATCH", f"/api/places/{place}", {"bot": "casual"})
    phone.reload()
    lesson = phone.get_by_role("note", name="Lesson")
    expect(lesson).to_contain_text("The aim.")
    press(phone, "Next")
    phone.reload()
    expect(lesson).to_contain_text("Hand and foot.")
    press(phone, "Draw 2")
    expect(lesson).to_contain_text("Melds.")
    press(phone, "Next", "Next")
    expect(lesson).to_contain_text("Round 1: 60")
    assert_reads_well(phone, "lesson-opening")
    press(phone, "No lessons")
    phone.reload()
    press(phone, "Scores")
    expect(lesson).to_have_count(0)
    phone.get_by_role("switch", name="Teach me the rules").click()
    press(phone, "Close")
    expect(lesson).to_contain_text("Melds.")
