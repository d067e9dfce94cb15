"""The standings and the dates of games, with the table in New York and the browser in Tokyo."""

import os
import re
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from slaptable.testing import VirtualTable
from tests.support import past
from tests.support.browser import LAPTOP, PHONE, Table
from tests.support.daemon import LAN_FLAGS, Daemon
from tests.support.large_print import assert_reads_well
from tests.support.pad_page import button
from tests.support.table import inside

ZONE = "America/New_York"
LAST_YEAR = datetime.now(ZoneInfo(ZONE)).year - 1
# The first game began just before midnight on New Year's Eve, when it was January in UTC.
GAMES = [
    (f"{LAST_YEAR + 1}-01-01T04:45Z", ("Grandma", "Christopher", "Grandpa", "Ana"), 10_900, 500),
    ("2024-03-10T07:30Z", ("Grandma", "Grandpa", "Christopher", "Ana"), 700, 10_100),
]


@pytest.fixture
def table(browser, tmp_path):
    with VirtualTable(tmp_path) as earlier:
        for number, (started_at, names, *totals) in enumerate(GAMES, 1):
            past.reseat(earlier, *names)
            earlier.start("hand-and-foot")
            past.score_round(earlier, *({"bonus": total} for total in totals))
            inside(earlier).store.games.redate(number, started_at)
        earlier.put_aside()
    daemon = Daemon(tmp_path, *LAN_FLAGS, env={**os.environ, "TZ": ZONE})
    with daemon, Table(browser, daemon) as table:
        yield table


def column(page, number, label="Players"):
    return page.get_by_role("table", name=label).locator(f"tbody tr > :nth-child({number})")


def test_standings_sort_print_and_follow_a_date_that_another_device_corrects(table):
    screen = table.screen(LAPTOP, "#/players", timezone_id="Asia/Tokyo")
    expect(column(screen, 1)).to_have_text(["Grandpa", "Grandma", "Ana", "Christopher"])
    expect(column(screen, 5)).to_have_text(["10,500", "5,800", "5,300", "600"])
    expect(column(screen, 1, "Partnerships").first).to_have_text("Grandma & Grandpa")
    for heading, first in (("Player", "Ana"), ("Total", "Grandpa"), ("Total", "Christopher")):
        screen.get_by_role("columnheader", name=heading).first.click()
        expect(column(screen, 1).first).to_have_text(first)
    screen.get_by_label("Dates").select_option("Any two dates")
    screen.get_by_label("To", exact=True).fill("2024-03-10")
    expect(screen.get_by_role("heading")).to_have_text("Hand and Foot · Up to March 10, 2024")
    expect(column(screen, 4)).to_have_text(["700", "700", "10,100", "10,100"])
    screen.get_by_label("Dates").select_option("This year")
    expect(screen.get_by_text("No finished game")).to_be_visible()
    screen.get_by_label("Dates").select_option("Last year")
    expect(column(screen, 4)).to_have_text(["500", "500", "10,900", "10,900"])

    phone = table.screen(PHONE, "#/history", timezone_id="Asia/Tokyo")
    expect(phone.locator(".past-ticket").last).to_contain_text(f"Dec 31, {LAST_YEAR}")
    phone.locator(".past-ticket").last.click()
    button(phone, "Print or save").click()
    saved = phone.get_by_role("link", name="Save picture")
    expect(saved).to_have_attribute("download", f"hand-and-foot-{LAST_YEAR}-12-31-game-1.png")
    expect(phone.locator(".hf-printed")).to_contain_text(f"December 31, {LAST_YEAR}")
    phone.keyboard.press("Escape")
    button(phone, "Change date").click()
    assert_reads_well(phone, "new-date")
    field = phone.get_by_label("Date", exact=True)
    field.fill(str(date.today() + timedelta(days=3)))
    assert field.evaluate("field => field.validity.rangeOverflow")
    field.fill(f"{LAST_YEAR + 1}-01-01")
    button(phone, "Save").click()
    expect(phone.locator(".past-heading")).to_contain_text("Jan 1, 11:45 PM")
    expect(screen.get_by_text("No finished game")).to_be_visible()
    button(phone, f"Undo: back to Dec 31, {LAST_YEAR}").click()
    expect(column(screen, 4)).to_have_count(4)

    screen.emulate_media(media="print")
    assert screen.locator("body").inner_text().startswith(f"Hand and Foot · {LAST_YEAR}")
    screen.locator(".record-sheet").evaluate("""sheet => {
      const body = sheet.querySelector("tbody");
      for (let n = 6; n < 60; n++) body.append(body.firstChild.cloneNode(true));
      sheet.style.setProperty("--rows", 60);
    }""")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", screen.pdf(format=paper))) == 1

    phone.evaluate("location.hash = '#/players'")
    phone.get_by_label("Dates").select_option("Any two dates")
    expect(column(phone, 1)).to_have_count(4)
    assert_reads_well(phone, "standings")
    phone.get_by_role("link", name="Christopher", exact=True).click()
    expect(phone.locator(".record-tiles dt")).to_have_text(["Hand and Foot", "Best round"])
    expect(phone.locator(".chart")).to_have_count(0)
