"""`serve --sim --emulated`: the screen's keys and paddles, on the shipped firmware."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import SMALL, assert_fits
from tests.support.menus import slaps_to_play_on
from tests.support.units import emulated_board


@pytest.fixture
def table(open_table):
    emulated_board().close()  # which says so if the emulator is missing
    return open_table("--sim", "--emulated", "--pace", "0.05")


def lit(screen):
    return screen.locator(".strip-key:has(.lamp.on) kbd")


def test_a_whole_game_is_played_from_an_empty_table_on_keys_alone(table):
    wait_for, screen = table.daemon.wait_for, table.screen(SMALL)
    table.call("PATCH", "/api/settings", {"repeat_ms": 0, "rearm_ms": 0})
    expect(screen.get_by_role("button", name="Emulated firmware")).to_be_visible()
    assert table.daemon.view()["unit"]["emulated"] is True
    for key in "123":
        screen.keyboard.press(key, delay=20)
    expect(lit(screen)).to_have_text(["1", "2", "3"])
    assert_fits(screen)
    screen.keyboard.down("n")
    game = wait_for(lambda view: view["game"])["game"]
    screen.keyboard.up("n")
    expect(lit(screen)).to_have_text(["1"])

    while not game["over"]:
        wait_for(lambda view: view["referee"]["state"] in ("armed", "off"))
        seats = list(slaps_to_play_on(game["state"]))
        for key in seats or "n":
            screen.keyboard.press(str(key), delay=20)
        game = wait_for(lambda view, seen=game: view["game"]["version"] > seen["version"])["game"]
        if len(seats) == 3:
            landings = game["state"]["contest"]["verdict"]["landings"]
            assert [landing["seat"] for landing in landings] == seats

    assert sum(player["pairs"] for player in game["state"]["players"]) == 20
    expect(screen.locator(".headline h1")).to_contain_text("win")
    expect(lit(screen)).to_have_text([str(seat) for seat in game["state"]["winners"]])


def test_the_demo_slaps_it_and_its_lamps_go_out_with_its_cable(table):
    screen = table.screen(SMALL)
    screen.get_by_role("button", name="Emulated firmware").click()
    expect(screen.get_by_role("dialog")).to_contain_text("the real firmware")
    screen.keyboard.press("Escape")
    screen.get_by_role("button", name="Unplug").click()
    expect(screen.get_by_role("button", name="Emulated, away")).to_be_visible()
    screen.get_by_role("button", name="Plug in").click()
    expect(screen.get_by_role("button", name="Emulated firmware")).to_be_visible()
    screen.get_by_role("button", name="Demo").click()
    table.daemon.wait_for(lambda view: view["game"] and view["game"]["state"]["contest"])
    table.daemon.wait_for(lambda view: view["unit"]["lamps"])
    screen.get_by_role("button", name="Unplug").click()
    table.daemon.wait_for(lambda view: view["unit"]["lamps"] == [])
    screen.get_by_role("button", name="Plug in").click()
    table.daemon.wait_for(lambda view: view["unit"]["lamps"])
