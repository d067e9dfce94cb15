"""The Wi-Fi dialog, on a table whose adapters and NetworkManager are stand-ins."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import SMALL, Table, assert_fits
from tests.support.daemon import LAN_FLAGS, Daemon
from tests.support.large_print import assert_reads_well
from tests.support.pi_network import fake_pi_network


@pytest.fixture
def table(browser, tmp_path, monkeypatch):
    manager = fake_pi_network(tmp_path, monkeypatch)
    with Daemon(tmp_path / "games", "--sim", *LAN_FLAGS) as daemon, Table(browser, daemon) as table:
        table.manager = manager
        yield table


def open_wifi(screen):
    screen.get_by_role("button", name="Menu").click()
    screen.get_by_role("button", name="Wi-Fi").click()
    return screen.get_by_role("dialog", name="Wi-Fi")


def test_the_switch_shows_the_password_first_and_then_the_code(table):
    screen = table.screen(SMALL)
    dialog = open_wifi(screen)
    switch = dialog.get_by_role("switch")
    expect(switch).not_to_be_checked()
    expect(dialog).to_contain_text(table.manager.state["profile"]["802-11-wireless-security.psk"])

    table.manager.change(starts=False)
    switch.click()
    expect(screen.get_by_text("Supplicant took too long").first).to_be_visible()
    expect(switch).not_to_be_checked()
    assert "status of 503" in table.errors.pop()

    table.manager.change(starts=True)
    switch.click()
    expect(dialog.get_by_alt_text("QR code for the table’s Wi-Fi")).to_be_visible()
    assert table.manager.state["up"]
    assert_fits(screen)
    assert_reads_well(screen, "wifi")

    guest = {"X-Table-Code": table.code}
    assert table.daemon.api.get("/api/network", headers=guest).status_code == 403


def test_another_adapter_can_be_chosen_and_is_remembered(table):
    dialog = open_wifi(table.screen(SMALL))
    expect(dialog.locator(".invitation")).to_contain_text("10.42.0.1")
    dialog.get_by_role("button", name="192.168.1.20 (eth0)").click()
    expect(dialog.get_by_role("button", name="10.42.0.1 (wlan0)")).to_be_visible()
    table.daemon.restart()
    assert "192.168.1.20" in table.daemon.wait_for(lambda view: view["join"])["join"]["url"]


def test_the_paddles_menu_switches_it_too(table):
    screen = table.screen(SMALL)
    for entry in ("Join with a phone", "Wi-Fi", "Use the table’s own"):
        table.call("POST", "/api/menu", {"key": "choose", "entry": entry})
    expect(screen.get_by_alt_text("QR code for the table’s Wi-Fi")).to_be_visible()
    assert table.manager.state["up"]
    assert_fits(screen)
    assert_reads_well(screen, "wifi-by-paddles")
    screen.get_by_role("button", name="Use the home’s").click()
    expect(screen.get_by_alt_text("QR code for the table’s Wi-Fi")).to_have_count(0)
    assert not table.manager.state["up"]
