"""Names, merges and latecomers, on the screen and on phones."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import LAPTOP, PHONE, Table, assert_fits
from tests.support.daemon import LAN_FLAGS, Daemon
from tests.support.large_print import assert_reads_well


@pytest.fixture
def table(browser, tmp_path):
    with Daemon(tmp_path, "--sim", *LAN_FLAGS) as daemon, Table(browser, daemon) as table:
        yield table


def names(table):
    return [seat["name"] for seat in table.daemon.view()["seats"] if not seat["left"]]


def click(page, *labels):
    for label in labels:
        page.get_by_role("button", name=label).first.click()


def type_name(page, name):
    page.get_by_role("dialog").get_by_label("Name", exact=True).fill(name)
    assert_fits(page)
    page.keyboard.press("Enter")


def test_names_are_corrected_and_people_come_and_go_in_a_quiz(table):
    table.seat("Aan", "Bne", "Cy")
    ben = table.phone(place=2)
    table.start("quiz", teams=2)
    click(ben, "Menu", "Change my name")
    type_name(ben, "Ben")
    screen = table.screen(LAPTOP)
    click(screen, "Menu", "Seats and handicaps", "Change Aan’s seat")
    click(screen, "Correct it")
    type_name(screen, "Ana")

    dee = table.phone()
    dee.get_by_label("Your name").fill("Ben")
    click(dee, "Take a seat")
    expect(dee.get_by_text("Add an initial").first).to_be_visible()
    dee.get_by_label("Your name").fill("Dee")
    click(dee, "Take a seat")
    expect(screen.locator(".quiz-team").nth(1)).to_contain_text("BenDee")

    click(screen, "Menu", "Seats and handicaps", "Change Cy’s seat", "Leave this game")
    expect(screen.locator(".quiz-team").first).not_to_contain_text("Cy")
    click(screen, "Menu", "Seats and handicaps", "Add a player")
    type_name(screen, "Eve")
    expect(screen.locator(".quiz-team").first).to_contain_text("AnaEve")
    assert names(table) == ["Ana", "Ben", "Dee", "Eve"]


def test_the_host_renames_and_merges_people_and_takes_the_merge_back(table):
    for name in ("Grandma", "Roes"):
        table.call("PATCH", "/api/places/1", {"name": name})
        table.call("PATCH", "/api/places/2", {"name": "Ben"})
        table.start("quiz")
        table.call("DELETE", "/api/game")
    screen = table.screen(LAPTOP, "#/players")
    screen.get_by_role("link", name="Roes").click()
    click(screen, "Rename")
    type_name(screen, "Rose")
    expect(screen.get_by_role("heading", name="Rose")).to_be_visible()
    screen.get_by_role("link", name="All players").click()
    screen.get_by_role("link", name="Grandma").click()
    click(screen, "Merge with")
    assert_reads_well(screen, "merge")
    click(screen, "Ben")
    expect(screen.get_by_text("they are two people").first).to_be_visible()
    click(screen, "Rose")
    expect(screen.get_by_role("heading", name="Rose")).to_be_visible()
    assert_fits(screen)
    assert len(table.call("GET", "/api/players")) == 2
    phone = table.screen(PHONE, f"#{screen.url.split('#')[1]}")
    assert phone.get_by_role("heading", name="Rose").bounding_box()["width"] > 100
    assert_fits(phone, may_scroll=True)
    click(phone, "separate again")
    expect(screen.get_by_role("button", name="separate again")).to_have_count(0)
    assert len(table.call("GET", "/api/players")) == 3


def test_a_phone_has_one_seat_in_two_tabs_and_keeps_it_when_it_becomes_the_scoreboard(table):
    one = table.phone()
    other = one.context.new_page()
    other.goto(f"{table.phone_url}#{table.code}")
    expect(other.get_by_label("Your name")).to_be_visible()
    one.get_by_label("Your name").fill("Ana")
    click(one, "Take a seat")
    expect(other.get_by_role("heading", name="You’re in, Ana")).to_be_visible()
    other.close()
    click(one, "Menu", "Give up this seat")
    table.daemon.wait_for(lambda view: not view["seats"][0]["phone"])
    click(one, "Take a seat")
    expect(one.get_by_role("heading", name="You’re in, Ana")).to_be_visible()

    table.call("POST", "/api/solo", {"kind": "hands-down-dealt", "name": "Ben"})
    expect(one.get_by_text("Your seat is kept")).to_be_visible()
    click(one, "Be the scoreboard")
    table.daemon.wait_for(lambda view: view["host"])
    table.call("DELETE", "/api/game")
    assert table.daemon.view()["host"]["place"] == 1
