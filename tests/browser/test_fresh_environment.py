"""Games are added to and taken from an installed wheel, far from the checkout."""

import shutil
import subprocess

import pytest
from playwright.sync_api import expect

from tests.support.browser import SMALL, Table, assert_fits
from tests.support.daemon import LAN_FLAGS, Daemon
from tests.support.plugins import SPOONS
from tests.support.wheels import CHECKOUT, built, install, uv


@pytest.fixture(scope="module")
def wheels(tmp_path_factory):
    return built(tmp_path_factory.mktemp("wheels"), CHECKOUT, SPOONS)


@pytest.fixture
def env(wheels, tmp_path, monkeypatch):
    """Holds Slaptable and Spoons. It is the one that a `Daemon` runs."""
    env = tmp_path / "env"
    install(env, *wheels)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("tests.support.cli.SLAPTABLE", [env / "bin/slaptable"])
    monkeypatch.setattr("tests.support.cli.may_fork", lambda options: False)
    return env


def slap(table, screen, *paddles):
    """On the simulated unit's switches, in this order."""
    table.daemon.wait_for(lambda view: view["referee"]["state"] == "armed")
    version = table.daemon.view()["game"]["version"]
    for paddle in paddles:
        screen.keyboard.press(str(paddle), delay=60)
    table.daemon.wait_for(lambda view: view["game"]["version"] > version)


def test_spoons_is_played_kept_and_exported_and_waits_while_it_is_uninstalled(env, wheels, browser):
    with Daemon("data", "--sim", *LAN_FLAGS) as daemon, Table(browser, daemon) as table:
        daemon.wait_for(lambda view: view["unit"]["state"] == "ready")
        table.seat("Ana", "Ben")
        screen = table.screen(SMALL)
        expect(screen.get_by_role("heading", name="Spoons")).to_be_visible()
        assert_fits(screen)
        screen.get_by_role("button", name="Spoons: Play").click()
        screen.get_by_role("button", name="PIG").click()
        screen.get_by_role("button", name="Start").click()
        expect(screen.locator(".headline")).to_contain_text("Pass the cards")
        slap(table, screen, 1, 2)
        expect(screen.locator(".headline")).to_contain_text("Ben gets a letter")
        assert_fits(screen)

        daemon.stop()
        uv("pip", "uninstall", "--python", env, "slaptable-spoons")
        daemon.start()
        assert daemon.view()["game"] is None
        screen.goto(f"http://localhost:{daemon.port}/#/history")
        screen.reload()
        expect(screen.locator(".past-ticket")).to_contain_text("Not installed")
        assert "not installed" in daemon.api.post("/api/games/1/resume").json()["error"]

        daemon.stop()
        uv("pip", "install", "--python", env, *wheels)
        daemon.start()
        screen.locator(".past-ticket").click()
        screen.get_by_role("button", name="Go on").click()
        expect(screen.get_by_label("Ben has 1 of 3 letters")).to_be_visible()
        slap(table, screen, 1, 2)

        daemon.restart()
        screen.reload()
        expect(screen.get_by_label("Ben has 2 of 3 letters")).to_be_visible()
        slap(table, screen, 1, 2)
        expect(screen.locator(".headline")).to_contain_text("Ana wins!")
        screen.goto(f"http://localhost:{daemon.port}/#/history/1")
        expect(screen.locator(".past-result")).to_contain_text("Ana wins!")

    export = [env / "bin/slaptable", "export", "--data", "data"]
    assert b",spoons,,1,1,Ana,,Ana,3,1," in subprocess.check_output(export)


@pytest.mark.parametrize(
    ("gone", "kept", "title"),
    [
        ("hands-down", "hand-and-foot", "Hand and Foot"),
        ("hand-and-foot", "hands-down", "Hands Down"),
    ],
)
def test_without_one_built_in_game_the_table_plays_the_other(env, browser, gone, kept, title):
    (site,) = env.glob("lib/*/site-packages")
    for package in ("slaptable/games", "slaptable_engine"):
        shutil.rmtree(site / package / gone.replace("-", "_"))
    (listing,) = site.glob("slaptable-*.dist-info/entry_points.txt")
    lines = [line for line in listing.read_text().splitlines() if not line.startswith(gone)]
    listing.unlink()  # it may be a link into uv's cache
    listing.write_text("\n".join(lines))

    subprocess.run([env / "bin/slaptable", "simulate", kept, "--games", "1"], check=True)
    with Daemon("data", "--sim", *LAN_FLAGS) as daemon, Table(browser, daemon) as table:
        assert table.call("GET", "/api/catalog")["failures"] == []
        table.seat("Ana", "Ben")
        screen = table.screen()
        expect(screen.locator(".box h2")).to_have_text([title, "Spoons"])
        for kind, name in (("free-referee", "Free referee"), (kept, title)):
            table.start(kind)
            expect(screen.get_by_role("banner")).to_contain_text(name)
            expect(screen.get_by_role("button", name="Undo").first).to_be_visible()
        table.call("DELETE", "/api/game")
        screen.get_by_role("button", name=f"{title}: Play bots").click()
        screen.get_by_role("dialog").get_by_role("button", name="Play", exact=True).click()
        daemon.wait_for(lambda view: view["game"] and view["game"]["kind"] == f"{kept}-dealt")
        screen.wait_for_selector(".on-seat .stage .card")
