"""The pages name what is damaged, show the rest, and let it be cleared away."""

import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from tests.support.browser import SMALL, assert_fits
from tests.support.large_print import assert_reads_well


def spoil(table, change):
    with closing(sqlite3.connect(table.daemon.data_dir / "slaptable.db")) as sql:
        sql.executescript(change)


def test_history_names_a_damaged_game_and_bins_it(table):
    table.seat("Ana", "Ben")
    for _game in range(3):
        table.start("hands-down")
        table.daemon.act({"type": "pass"}).raise_for_status()
    spoil(table, "UPDATE games SET seats = '[' WHERE id = 1")
    spoil(table, "UPDATE games SET final_view = '[' WHERE id = 2")
    page = table.screen(SMALL, "#/history")
    tickets = page.locator(".past-ticket h2")
    expect(tickets).to_have_text(["Hands Down", "Hands Down", "Game 1 cannot be read"])
    assert_fits(page)
    page.get_by_role("button", name="Put in the bin").click()
    expect(tickets).to_have_count(2)
    assert_reads_well(page, "binned")
    page.get_by_role("button", name="Undo").click()
    expect(tickets).to_have_count(3)

    tickets.nth(1).click()
    expect(page.get_by_role("heading", name="Game 2 cannot be read")).to_be_visible()
    page.get_by_role("button", name="Put in the bin").click()
    expect(tickets).to_have_text(["Hands Down", "Game 1 cannot be read"])
    assert "503" in table.errors.pop()  # of game 2


def test_damaged_rules_are_named_where_they_would_be_chosen(table):
    table.seat("Ana", "Ben")
    for name in ("Lake house", "Cabin"):
        rules = {"extends": "six-rounds", "name": name}
        table.call("POST", "/api/house-rules/saved", {"rules": rules})
    rules = table.call("POST", "/api/forms/start", {"kind": "hand-and-foot"})["fields"][0]
    chosen = next(offer["id"] for offer in rules["offers"] if offer["label"] == "Lake house")
    table.call("POST", "/api/games", {"kind": "hand-and-foot", "answers": {"rules": chosen}})
    table.call("DELETE", "/api/game")
    spoil(table, "UPDATE documents SET body = substr(body, 9) WHERE name = 'lake house'")
    page = table.screen(SMALL)
    page.locator(".box", has_text="Hand and Foot").get_by_role("button", name="Real cards").click()
    expect(page.get_by_role("dialog").get_by_role("alert")).to_have_text(
        ["Lake house is not on offer.", "The rules “lake house” are damaged."]
    )
    assert_fits(page)

    page.get_by_role("link", name="Make your own rules").click()
    damaged = page.get_by_role("region", name="Damaged: lake house")
    expect(page.get_by_role("region", name="Cabin")).to_be_visible()
    assert_fits(page)
    damaged.get_by_role("button", name="Take off the list").click()
    expect(damaged).to_have_count(0)
