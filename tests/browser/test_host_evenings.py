"""Evenings run from a phone or tablet on the network. The table's screen is only looked at."""

import os
import time

import pytest
from playwright.sync_api import expect

from slaptable.appliance import SERVICE_MARK
from tests.support.browser import PHONE, SMALL, TABLET, Table, assert_fits
from tests.support.daemon import Daemon
from tests.support.own_network import own_address
from tests.support.phone_player import Player
from tests.support.programs import FakePrograms

HASTY = {"slap_timeout_ms": 300, "fake_window_ms": 100, "rearm_ms": 0}
LONGEST_S = 200


@pytest.fixture
def programs(tmp_path):
    with pytest.MonkeyPatch.context() as patch:
        programs = FakePrograms(tmp_path / "bin", patch)
        programs.add("systemctl")
        programs.environment = {**os.environ, SERVICE_MARK: "1"}
    return programs


@pytest.fixture
def table(browser, tmp_path, programs):
    """The installed service, whose only `systemctl` is a stand-in."""
    own_address()
    flags = ("--lan", "--sim", "--pace", "0.05")
    with (
        Daemon(tmp_path / "data", *flags, env=programs.environment) as daemon,
        Table(browser, daemon) as table,
    ):
        table.call("PATCH", "/api/settings", HASTY)
        daemon.wait_for(lambda view: view["unit"]["state"] == "ready")
        yield table


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def device(table, url, size=PHONE):
    page = table.page(size, has_touch=True, is_mobile=True)
    page.goto(url)
    return page


def joined(table, name):
    phone = device(table, table.daemon.view()["join"]["url"])
    phone.get_by_label("Your name").fill(name)
    tap(phone, "Take a seat")
    expect(phone.get_by_role("heading", name=f"You’re in, {name}", exact=True)).to_be_visible()
    return phone


def play_hands_down(table, host, phones):
    tap(host, "Hands Down: On phones")
    shorter = host.get_by_role("button", name="Deck: less")
    for _ in range(10):
        if shorter.is_enabled():
            shorter.click()
    assert_fits(host, may_scroll=True)
    tap(host, "Deal")
    for phone in phones:
        phone.wait_for_selector(".contest-phone")
    players, deadline = [Player(phone) for phone in phones], time.monotonic() + LONGEST_S
    while not (game := table.daemon.view()["game"])["over"]:
        assert time.monotonic() < deadline, game
        for player in players:
            player.follow_the_advice(wants_to_fake=False)
        phones[0].wait_for_timeout(30)


def test_a_pi_and_a_tv_are_run_from_one_of_the_phones(table, programs):
    tv = table.screen(SMALL)
    ana, ben = joined(table, "Ana"), joined(table, "Ben")
    tap(ana, "Choose a game")
    expect(tv.get_by_role("button", name="Ana runs the table")).to_be_visible()
    expect(ben.get_by_text("Ana chooses the game.")).to_be_visible()
    play_hands_down(table, ana, [ana, ben])
    expect(tv.get_by_role("button", name="Rematch")).to_be_visible()

    tap(ana, "Another game")
    tap(ana, "Hand and Foot: On phones")
    for seated in (3, 4):
        tap(ana, "Add a bot")
        expect(ana.locator(".hands .seat-line")).to_have_count(seated)
    ana.get_by_role("group", name="Ana’s partner").get_by_role("button", name="Ben").click()
    table.daemon.wait_for(lambda view: view["seats"][2]["name"] == "Ben")
    tap(ana, "Deal")
    for page in (tv, ana, ben):
        page.wait_for_selector("[data-kind=hand-and-foot-dealt]")
    assert table.daemon.view()["game"]["state"]["teams"][0]["name"] == "Ana & Ben"

    ana.wait_for_url("**/play")
    tap(ana, "Menu")
    tap(ana, "Join with a phone")
    expect(ana.get_by_alt_text("QR code for joining")).to_be_visible()
    tap(ana, "Close")
    tap(ana, "Run the table")
    ana.wait_for_url("**/")
    tap(ana, "Menu")
    tap(ana, "Switch off")
    ana.get_by_role("dialog", name="Switch off?").get_by_role("button", name="Switch off").click()
    table.daemon.wait_for(lambda _: "systemctl --no-ask-password poweroff" in programs.calls)


def test_a_pi_with_no_screen_is_joined_by_next_and_run_from_its_scoreboard(table):
    tablet = device(table, f"http://{own_address()}:{table.daemon.port}/", TABLET)
    tap(tablet, "The table has no screen")
    expect(tablet.get_by_role("dialog")).to_contain_text("Press NEXT")
    assert_fits(tablet)
    table.daemon.agree_by_next()
    expect(tablet.get_by_alt_text("QR code for joining")).to_be_visible()

    phones = [joined(table, name) for name in ("Ana", "Ben")]
    play_hands_down(table, tablet, phones)
    tap(tablet, "Another game")
    tap(tablet, "Hand and Foot: Real cards")
    tap(tablet, "Start")
    tablet.wait_for_selector("[data-kind=hand-and-foot]")

    tap(tablet, "Menu")
    tablet.get_by_role("dialog").get_by_role("link", name="History").click()
    tap(tablet, "Save a copy")
    expect(tablet.get_by_role("link", name="Backup")).to_have_count(0)
    with tablet.expect_download() as download:
        tablet.get_by_role("link", name="Games", exact=True).click()
    assert "Ana" in download.value.path().read_text()
    tap(tablet, "Close")

    tap(phones[1], "Menu")
    tap(phones[1], "Run the table")
    expect(tablet.locator(".notice")).to_contain_text("Let Ben run the table?")
    tap(tablet, "Yes")
    phones[1].wait_for_url("**/")
    expect(tablet.get_by_role("alert")).to_contain_text("no longer runs the table")
