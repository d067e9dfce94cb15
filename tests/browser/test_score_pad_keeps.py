"""The pad loses nothing that was entered, and the sheet hides nothing."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, SHORT_PHONE, SMALL, assert_fits
from tests.support.pad_page import (
    button,
    card,
    enter_rounds,
    figure,
    heading,
    line,
    saved,
    tap,
    type_round,
)

US, THEM = "Ana & Cy", "Ben & Di"


@pytest.fixture(autouse=True)
def seated(table):
    table.seat("Ana", "Ben", "Cy", "Di")


def entry(table, number=1):
    return table.daemon.view()["game"]["state"]["entries"][number - 1][0]["entry"]


def test_two_devices_correct_one_score(table):
    table.start("hand-and-foot", rules="six-rounds")
    enter_rounds(table, *[({"books": 500, "cards": 200, "left": -20}, 0)] * 5)
    screen, phone = table.screen(SMALL), table.phone(place=1)

    def correct(page, total, name, digits):
        button(page, "Sheet").click()
        button(page, f"Correct round 4 for {US}: {total}").click()
        line(page, name).click()
        page.keyboard.type(digits)

    correct(screen, 680, "Cards", "250")
    expect(line(screen, "Round")).to_contain_text("new total 3,450")
    correct(phone, 680, "Left over", "35")
    for page in (screen, phone):
        expect(figure(page, "Cards")).to_have_text("250")
        button(page, "Save").click()
        saved(page)
    assert (entry(table, 4)["cards"], entry(table, 4)["left"]) == (250, -35)

    correct(screen, 715, "Books", "800")
    correct(phone, 715, "Books", "1000")
    button(screen, "Save").click()
    expect(phone.get_by_role("alert")).to_contain_text("Books: theirs is 800")
    expect(button(phone, "Save")).to_have_count(0)
    button(phone, "Take theirs").click()
    expect(figure(phone, "Books")).to_have_text("800")


def test_tiles_and_typing_add_up_and_enter_after_a_click_goes_to_the_next_line(table):
    table.start("hand-and-foot", rules="six-rounds")
    screen = table.screen(SMALL)
    tap(screen, f"Enter score for {US}", "Save")
    expect(screen.get_by_role("alert")).to_contain_text("Nothing has been entered.")
    tap(screen, "Change it", "Red books: one more")
    screen.keyboard.press("Enter")
    tap(screen, "1", "2", "0")
    screen.keyboard.press("Enter")
    tap(screen, "Count", "Red 3: one more", "Type")
    expect(screen.get_by_text("This is added to the 300 counted.")).to_be_visible()
    tap(screen, "Plus", "8", "5")
    expect(line(screen, "Left over")).to_have_text("Left over1×300 + 85\u2212385")
    for key in ("Shift+Tab", "Tab", "Enter"):
        screen.keyboard.press(key)
    expect(line(screen, "Left over")).to_contain_text("855")
    tap(screen, "Erase", "Save")
    expect(button(screen, f"Change score for {US}")).to_have_text("235")


def test_figures_outlast_an_undo_and_a_reload_until_they_are_dropped(table):
    table.start("hand-and-foot")
    scores = {"books": {"clean": 1}, "added": {"books": 300}, "cards": 200}
    enter_rounds(table, (scores, 0), (scores,))
    table.daemon.act({"type": "undo"}).raise_for_status()
    phone = table.phone(place=1)
    tap(phone, f"Enter score for {US}")
    expect(line(phone, "Books")).to_have_text("Books1×500 + 300800")
    tap(phone, "Next: Cards")
    phone.set_viewport_size(SHORT_PHONE)
    expect(phone.get_by_role("group", name="Keypad")).to_be_in_viewport(ratio=0.99)
    assert_fits(phone, may_scroll=True)
    tap(phone, "2", "5", "0", "Save")
    expect(button(phone, f"Change score for {US}")).to_contain_text("1,050")

    correct = ("Sheet", f"Correct round 1 for {US}: 1000")
    tap(phone, *correct, "Next: Cards", "9", "0")
    phone.reload()
    tap(phone, correct[0])
    expect(button(phone, correct[1])).to_contain_text("editing")
    tap(phone, correct[1])
    expect(figure(phone, "Cards")).to_have_text("90")
    tap(phone, "Start again")
    expect(figure(phone, "Cards")).to_have_text("200")


def test_an_undone_score_stays_dropped_and_an_unsaved_one_is_shown(table):
    table.start("hand-and-foot")
    phone = table.phone(place=1)
    score = {"type": "score", "round": 1, "team": 1, "entry": {"cards": 235}, "overrule": True}
    for action in (score, {"type": "undo"}):
        table.daemon.act(action).raise_for_status()
    expect(phone.locator(".stage")).to_have_attribute("data-version", "2")
    enter = phone.locator(".hf-enter")
    enter.tap()
    tap(phone, "Start again", "Close")
    enter.tap()
    expect(figure(phone, "Cards")).not_to_have_text("235")
    tap(phone, "Clean books: one more", "Close")
    expect(enter).to_have_text("Not saved yet")


def test_a_draft_in_the_shape_of_an_earlier_release_opens_whole(table):
    table.start("hand-and-foot")
    base = {"went_out": False, "books": {}, "cards": {}, "left": {}, "bonus": {}, "extra": ""}
    marks = base | {"books": {"clean": 1}, "cards": "100+20", "left": "35", "extra": "50"}
    screen = table.screen(SMALL)
    screen.evaluate(
        "kept => localStorage['slaptable.hand-and-foot.draft-1-1-1'] = JSON.stringify(kept)",
        {"base": base, "marks": marks},
    )
    tap(screen, f"Enter score for {US}")
    expect(figure(screen, "Round")).to_have_text("635")


def test_a_pad_that_was_closed_takes_in_later_claims_and_outlives_the_network(table):
    table.start("hand-and-foot")
    screen = table.screen(SMALL)
    button(screen, f"Enter score for {US}").click()
    button(screen, "Clean books: one more").click()
    button(screen, "Close").click()
    button(screen, "Cy grabbed exactly").click()
    button(screen, f"Enter score for {US}").click()
    screen.keyboard.type("\n100")
    expect(figure(screen, "Round")).to_have_text("700")

    screen.route("**/api/game/questions", lambda route: route.abort())
    screen.keyboard.type("+50\n35\n\n")
    expect(button(screen, "Save")).to_be_disabled()
    for name, shown in {"Books": "500", "Cards": "150", "Left over": "\u221235"}.items():
        expect(figure(screen, name)).to_have_text(shown)
    for part in (screen.get_by_text("No answer"), screen.get_by_role("button", name="Save")):
        expect(part).to_be_in_viewport(ratio=1)
    expect(line(screen, "Round")).to_be_in_viewport(ratio=0.99)
    screen.unroute("**/api/game/questions")
    expect(figure(screen, "Round")).to_have_text("715")
    assert table.daemon.view()["game"]["version"] == 1
    screen.keyboard.press("Enter")
    saved(screen)


def test_a_keyboard_does_everything(table):
    table.start("hand-and-foot")
    screen = table.screen(SMALL)
    button(screen, f"Enter score for {US}").press("Enter")
    for kind in ("Dirty", "Clean", "Clean"):
        button(screen, f"{kind} books: one more").press("Space")
    screen.keyboard.press("Backspace")
    expect(figure(screen, "Books")).to_have_text("800")
    screen.keyboard.type("-9")
    for _ in range(2):
        screen.keyboard.press("Backspace")
    expect(line(screen, "Books")).to_contain_text("1×500 + 1×300800")

    screen.keyboard.press("Delete")
    screen.keyboard.type("-900\n340\n\n")
    expect(line(screen, "Bonus")).to_have_attribute("aria-pressed", "true")
    screen.keyboard.type("o200")
    expect(line(screen, "Bonus")).to_have_text("Bonusgoing out + 200300")
    screen.keyboard.press("Enter")
    expect(screen.get_by_role("alert")).to_contain_text("books never count against")
    button(screen, "Save anyway").press("Enter")
    expect(button(screen, f"Change score for {US}")).to_have_text("\u2212260")


def test_a_familys_own_line_is_offered_to_the_other_team(table):
    table.start("hand-and-foot")
    ana, ben = table.phone(place=1), table.phone(place=2)
    for phone, team in ((ana, US), (ben, THEM)):
        button(phone, f"Enter score for {team}").tap()
        line(phone, "Bonus").tap()
    button(ana, "Your own line").tap()
    ana.get_by_label("What for").fill("<i>Perfect cut")
    ana.get_by_label("Points").fill("150")
    assert_fits(ana)
    button(ana, "Add the line").tap()
    expect(figure(ana, "Bonus")).to_have_text("150")
    button(ana, "Save").tap()
    button(ben, "<i>Perfect cut: one more").tap()
    button(ben, "Save").tap()
    expect(card(ben, THEM)).to_contain_text("150")
    assert entry(table)["own"] == [{"label": "<i>Perfect cut", "points": 150}]


def test_the_sheet_shows_the_newest_round_who_started_and_what_does_not_count(table):
    screen = table.screen(SMALL)
    button(screen, "Hand and Foot: Real cards").click()
    screen.get_by_role("group", name="Who starts").get_by_role("button", name="Cy").click()
    button(screen, "Start").click()
    expect(screen.get_by_text("Cy starts.")).to_be_visible()
    enter_rounds(table, *[(1000, 900)] * 8, (500, {"went_out": True}))
    button(screen, "Sheet").click()
    newest = screen.get_by_role("row").filter(has=button(screen, f"Correct round 9 for {US}: 500"))
    expect(newest).to_be_in_viewport(ratio=0.95)
    expect(newest).to_contain_text("Cy first")
    expect(newest).to_contain_text("min 120")
    expect(screen.get_by_text("earlier")).to_be_visible()

    for size in (SMALL, PHONE):
        screen.set_viewport_size(size)
        chip = newest.get_by_text("out", exact=True).bounding_box()
        theirs = newest.get_by_text("100", exact=True).bounding_box()
        assert 0 < theirs["x"] - chip["x"] - chip["width"] < 10

    table.daemon.act({"type": "correct", "round": 8, "team": 1, "entry": {"bonus": 3000}})
    expect(newest.get_by_text("does not count")).to_have_count(2)
    button(screen, "Result").click()
    expect(heading(screen, f"{US} win!")).to_be_visible()


def test_a_host_with_a_seat_keeps_the_score_for_everybody(table):
    table.start("hand-and-foot")
    phone = table.phone(place=1)
    token = phone.evaluate("localStorage['slaptable.token']")
    asked = table.daemon.api.post("/api/host", headers={"Authorization": f"Bearer {token}"})
    phone.evaluate("token => localStorage['slaptable.token'] = token", asked.json()["token"])
    phone.reload()
    for team, subtotal in ((THEM, 300), (US, 120)):
        type_round(phone, team, 0, subtotal, 0)
    expect(card(phone, THEM)).to_contain_text("300")
    assert_fits(phone, may_scroll=True)
