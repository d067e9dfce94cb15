"""Saying which board is the unit, on the screen, on the host's phone and by plugging it in."""

from contextlib import ExitStack, closing
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, SMALL, Table, assert_fits
from tests.support.daemon import LAN_FLAGS, Daemon
from tests.support.units import on_pty
from tests.support.usb_bus import CH340, Printer, UsbBus, program_with


@pytest.fixture
def home(browser, tmp_path):
    """A table with no board plugged in yet, a unit and a printer."""
    bus = UsbBus(tmp_path)
    with ExitStack() as stack:
        enter = stack.enter_context
        unit, printer = enter(closing(on_pty("simulated", tmp_path))), enter(Printer())
        flags = (*LAN_FLAGS, "--buttons", "browser")
        daemon = enter(Daemon(tmp_path / "data", *flags, env=bus.environment()))
        table = enter(Table(browser, daemon))
        yield SimpleNamespace(bus=bus, unit=unit, printer=printer, table=table)
        assert printer.is_untouched


def notice(page, words):
    return page.locator("#app").get_by_text(words)


def test_a_no_on_the_screen_and_a_yes_on_the_hosts_phone(home):
    screen, phone = home.table.screen(SMALL), home.table.phone("Ana")
    token = phone.evaluate("localStorage['slaptable.token']")
    home.table.daemon.api.post("/api/host", json={}, headers={"Authorization": f"Bearer {token}"})
    phone.goto(home.table.phone_url.removesuffix("play"))

    home.bus.plug(home.printer.port, CH340, "1-1")
    expect(notice(screen, "Is the board with a CH340 bridge the paddle unit?")).to_be_visible()
    assert_fits(screen)
    screen.get_by_role("button", name="No", exact=True).click()
    expect(notice(phone, "the paddle unit?")).to_be_hidden()

    home.bus.plug(home.unit.port, CH340, "1-2")
    expect(notice(phone, "the paddle unit?")).to_be_visible()
    assert_fits(phone, may_scroll=True)
    assert notice(phone, "the paddle unit?").bounding_box()["height"] < PHONE["height"] / 4
    phone.get_by_role("button", name="Yes", exact=True).click()
    expect(screen.get_by_role("button", name="Paddles ready")).to_be_visible()


def test_with_only_a_tv_the_unit_is_plugged_in_again_and_a_monitor_is_named(home):
    bus, unit, screen = home.bus, home.unit, home.table.screen(SMALL)
    bus.plug(home.printer.port, CH340, "1-1")
    name = bus.plug(unit.port, CH340, "1-2")
    expect(notice(screen, "Which board is the paddle unit?")).to_be_visible()
    screen.get_by_role("button", name="Choose", exact=True).click()
    expect(screen.get_by_role("group", name=name)).to_be_visible()
    assert_fits(screen)
    screen.keyboard.press("Escape")

    for socket in ("1-2", "1-3"):  # the second time in mid-game, and into another socket
        bus.unplug(name)
        unit.unplug()
        expect(notice(screen, "Plug the paddle unit in again")).to_be_visible()
        assert_fits(screen)
        unit.plug()
        name = bus.plug(unit.port, CH340, socket)
        expect(screen.get_by_role("button", name="Paddles ready")).to_be_visible()
        if socket == "1-2":
            home.table.seat("Ana", "Ben")
            home.table.start("quiz")

    with program_with(unit.port, "while True: os.read(port, 99)") as monitor:
        expect(notice(screen, f"(process {monitor.pid})")).to_be_visible()
        assert_fits(screen)
    home.table.daemon.wait_for(lambda view: view["unit"]["state"] == "ready")
