"""Games from other packages, on the start screen and in play."""

from playwright.sync_api import expect

from tests.support.browser import SMALL, Table, assert_fits
from tests.support.daemon import LAN_FLAGS, Daemon
from tests.support.large_print import assert_reads_well
from tests.support.plugins import SPOONS, environment_with, write_the_guides_game


def test_plug_ins_share_the_start_screen_and_a_broken_one_is_named(browser, tmp_path):
    snap = write_the_guides_game(tmp_path / "snap")
    environment = environment_with(tmp_path, snap, SPOONS, broken="json:dumps")
    with (
        Daemon(tmp_path / "data", "--sim", *LAN_FLAGS, env=environment) as daemon,
        Table(browser, daemon) as table,
    ):
        table.seat("Ana", "Ben")
        screen, phone = table.screen(SMALL), table.phone("Cy")
        expect(screen.locator(".box h2")).to_contain_text(["Hands Down", "Snap", "Spoons"])
        assert_fits(screen)
        assert_reads_well(screen, "many-games")
        screen.get_by_role("button", name="broken did not load").click()
        expect(screen.get_by_role("dialog")).to_contain_text("must name a slaptable.games.Manifest")
        screen.keyboard.press("Escape")

        screen.get_by_role("button", name="Snap: Play", exact=True).click()
        form = screen.get_by_role("dialog")
        expect(form).to_contain_text("Points to win")
        form.get_by_role("button", name="Start").click()
        for page in (screen, phone):
            expect(page.locator(".stage .card")).to_have_count(2)
            assert_fits(page)

        table.call("DELETE", "/api/game")
        screen.get_by_role("button", name="Spoons: Play", exact=True).click()
        word = screen.get_by_role("group", name="The word").get_by_role("button").last
        word.click()
        chosen = word.inner_text()
        screen.get_by_role("button", name="Start").click()
        assert daemon.wait_for(lambda view: view["game"])["game"]["state"]["word"] == chosen
        daemon.wait_for(lambda view: view["referee"]["state"] == "armed")
        expect(phone.locator(".headline")).to_contain_text("Pass the cards")
        phone.locator(".paddle").tap()
        expect(screen.locator(".headline")).to_contain_text("Ana and Ben get a letter")
        for page in (screen, phone):
            assert_fits(page)
        assert_reads_well(phone, "spoons")
