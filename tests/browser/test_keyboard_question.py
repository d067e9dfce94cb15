"""Whether a keyboard is only paddles: asked on the screen and the host's phone, and changed."""

from playwright.sync_api import expect

from tests.support.browser import SMALL, Table, assert_fits
from tests.support.button_daemon import ButtonDaemon
from tests.support.daemon import LAN_FLAGS
from tests.support.units import wait_until
from tests.support.usb_buttons import KEYBOARD

CTRL = 29
ENCODER = KEYBOARD | {"name": "Baolian industry Co., Ltd USB Arcade Keyboard Encoder"}


def test_the_host_answers_and_the_screen_changes_the_answer(browser, tmp_path):
    with ButtonDaemon(tmp_path, ENCODER, *LAN_FLAGS) as daemon, Table(browser, daemon) as table:
        screen, host = table.screen(SMALL), table.phone("Ana")
        host.get_by_role("button", name="Menu").click()
        host.get_by_role("button", name="Run the table").click()
        daemon.wait_for(lambda view: view["host"])
        daemon.learn(1, CTRL)
        for page in (screen, host):
            expect(page.locator(".notice", has_text="only paddles?")).to_be_visible()
            assert_fits(page, may_scroll=page is host)
        assert not daemon.is_grabbed

        host.get_by_role("button", name="Yes").click()
        wait_until(lambda: daemon.is_grabbed)
        expect(screen.locator(".notice", has_text="only paddles?")).to_be_hidden()

        screen.get_by_role("button", name="Simulated unit").click()
        screen.get_by_role("button", name="USB buttons").click()
        expect(screen.get_by_role("switch")).to_be_checked()
        assert_fits(screen)
        screen.get_by_role("switch").click()
        expect(screen.get_by_role("switch")).not_to_be_checked()
        wait_until(lambda: not daemon.is_grabbed)
