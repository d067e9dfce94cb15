"""The entry pad: a round as its total, the rules' own lines, and large print."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import SMALL
from tests.support.large_print import assert_reads_well
from tests.support.pad_page import button, card, enter_rounds, figure, line, saved, tap

US, THEM = "Grandma & Christopher", "Grandpa & Di"
OWN_LINES = [
    {"label": "Ten books", "points": 1000},
    {"label": "Unfinished wild meld", "points": -2000},
    {"label": "Dirty wild book", "points": 1300},
]


@pytest.fixture(autouse=True)
def seated(table):
    table.seat("Grandma", "Grandpa", "Christopher", "Di")


def written(table, number=1, team=1):
    return table.daemon.view()["game"]["state"]["entries"][number - 1][team - 1]


def test_a_round_is_typed_as_its_total_and_corrected_into_lines_and_back(table):
    table.start("hand-and-foot")
    table.daemon.act({"type": "grab", "seat": 1}).raise_for_status()
    screen = table.screen(SMALL)

    def enter(name, keys):
        tap(screen, name)
        screen.keyboard.type(keys)
        saved(screen)

    enter(f"Enter score for {US}", "2345\n")
    expect(screen.get_by_role("row", name="Books")).to_have_text("Books…")
    enter(f"Enter score for {THEM}", "-300\n\n")
    assert [written(table, team=team)["entry"]["total"] for team in (1, 2)] == [2345, -300]
    assert not written(table)["overruled"]

    tap(screen, "Sheet", f"Correct round 1 for {US}: 2345")
    line(screen, "Books").click()
    tap(screen, "Clean books: one more")
    screen.keyboard.type("\n200\n\n\n")
    saved(screen)
    assert written(table)["score"] == dict(books=500, cards=200, left=0, bonus=0, total=700)
    tap(screen, f"Correct round 1 for {US}: 700")
    screen.keyboard.press("ArrowUp")
    screen.keyboard.type("2400\n")
    expect(card(screen, US)).to_contain_text("2,400")
    assert written(table)["score"]["total_only"]


def test_every_state_reads_well_in_large_print(table):
    rules = {"extends": "hand-knee-foot", "bonus": {"own_lines": OWN_LINES}}
    table.start("hand-and-foot", rules=rules)
    enter_rounds(table, (10_500, 900))
    phone = table.phone(place=1)
    tap(phone, f"Enter score for {US}")
    assert_reads_well(phone, "pad-books")
    tap(phone, "Clean books: one more", "Clean books of 7s: one more", "Next: Cards", *"1235")
    assert_reads_well(phone, "pad-keypad")
    tap(phone, "Next: Left over", "Count", "Next: Bonus", *["Unfinished wild meld: one more"] * 2)
    expect(figure(phone, "Bonus")).to_have_text("\u22124,000")
    assert_reads_well(phone, "pad-bonus")
    tap(phone, "Your own line")
    assert_reads_well(phone, "pad-own-line")
    tap(phone, "Cancel")
    phone.get_by_role("switch", name="We went out").click()
    tap(phone, "Save")
    expect(phone.get_by_role("alert")).to_contain_text("still needs")
    assert_reads_well(phone, "pad-doubts")

    tap(phone, "Close", f"Enter score for {US}", "Start again")
    phone.reload()
    tap(phone, f"Enter score for {US}")
    line(phone, "Round").click()
    tap(phone, *"2345")
    assert_reads_well(phone, "pad-total")
    tap(phone, "Bring back")
    expect(figure(phone, "Round")).to_have_text("2,935")
    tap(phone, "Bring back")
    expect(figure(phone, "Round")).to_have_text("2,345")

    theirs = {"type": "score", "round": 2, "team": 1, "entry": {"cards": 200}}
    table.daemon.act(theirs).raise_for_status()
    expect(phone.get_by_role("alert")).to_contain_text("Round: theirs is 200, and yours 2,345.")
    assert_reads_well(phone, "pad-conflict")
    tap(phone, "Keep mine", "Save")
    saved(phone)
    assert written(table, 2)["entry"]["total"] == 2345
