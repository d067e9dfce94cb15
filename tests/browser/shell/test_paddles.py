"""The frame around a game: simulated switches, keys, notices and the paddle check."""

from dataclasses import asdict

from playwright.sync_api import expect

from slaptable.table.seating.settings import Settings
from tests.support.browser import SMALL, assert_fits
from tests.support.large_print import assert_reads_well


def free_referee(table, *names):
    table.call("PATCH", "/api/settings", {"rearm_ms": 50})
    table.seat(*names)
    table.start("free-referee")
    screen = table.screen(SMALL)
    armed(table)
    return screen


def armed(table):
    table.daemon.wait_for(lambda view: view["referee"]["state"] == "armed")


def read_the_hint(screen, words):
    expect(screen.locator(".next-hints")).to_contain_text(words)
    screen.wait_for_timeout(Settings.reaction_ms + 100)


def landings(table, number):
    def contest(view):
        return view["game"]["state"]["contest"] or {}

    view = table.daemon.wait_for(lambda view: contest(view).get("number") == number)
    return contest(view)["verdict"]["landings"]


def order(table, number):
    return [landing["seat"] for landing in landings(table, number)]


def test_keys_and_on_screen_paddles_work_the_simulated_switches(table):
    screen = free_referee(table, "Ana", "Ben")
    screen.get_by_role("button", name="Paddle 2").click(delay=50)
    screen.keyboard.press("1", delay=50)
    assert [(one["seat"], one["uncertainty_us"]) for one in landings(table, 1)] == [(2, 0), (1, 0)]
    expect(screen.get_by_role("button", name="Paddle 2").locator(".lamp.on")).to_be_visible()
    read_the_hint(screen, "Clear")
    screen.keyboard.press("n", delay=50)
    expect(screen.locator(".lamp.on")).to_have_count(0)


def test_a_stuck_paddle_is_named_and_its_seat_moves_to_another(table):
    screen = free_referee(table, "Ana", "Ben")
    screen.keyboard.press("1", delay=50)
    screen.keyboard.down("2")
    expect(screen.locator(".notice")).to_contain_text("Ben’s paddle is held down")
    expect(screen.locator(".announcements")).to_contain_text("Ben’s paddle is held down")
    screen.get_by_role("button", name="Change paddle").click()
    screen.get_by_role("dialog").get_by_label("Paddle 5").click()
    screen.get_by_label("Handicap for Ben: more").click()
    assert_fits(screen)
    screen.get_by_role("button", name="Done").click()
    expect(screen.locator(".notice")).to_have_count(0)
    table.daemon.wait_for(lambda view: view["seats"][1]["handicap_ms"] == 25)
    armed(table)
    screen.keyboard.press("5", delay=50)
    screen.keyboard.press("1", delay=50)
    assert order(table, 2) == [2, 1]


def test_without_the_unit_play_goes_on_with_keys(table):
    screen = free_referee(table, "Ana", "Ben")
    screen.get_by_role("button", name="Unplug").click()
    expect(screen.locator(".notice")).to_contain_text("void. Waiting for the paddles.")
    assert_fits(screen)
    assert_reads_well(screen, "notice")
    screen.get_by_role("button", name="Use keys instead").click()
    expect(screen.get_by_role("button", name="Key 2")).to_be_visible()
    armed(table)
    screen.keyboard.press("2")
    screen.keyboard.press("1", delay=50)
    assert sorted(order(table, 1)) == [1, 2]
    assert all(landing["uncertainty_us"] for landing in landings(table, 1))

    read_the_hint(screen, "Undo")
    screen.keyboard.down("n")
    table.daemon.wait_for(lambda view: view["game"]["state"]["contest"] is None)
    screen.keyboard.up("n")
    screen.get_by_role("button", name="Plug in").click()
    expect(screen.get_by_role("button", name="Paddle 2")).to_contain_text("Ben")


def test_the_check_walks_the_paddles_and_gives_remedies(table):
    screen = table.screen(SMALL)
    screen.get_by_role("button", name="Simulated unit").click()
    screen.get_by_role("button", name="Check the paddles").click()
    for paddle in "123456":
        expect(
            screen.get_by_role("heading", name=f"Slap paddle {paddle}", exact=True)
        ).to_be_visible()
        expect(screen.locator(".strip-key:has(.lamp.on) kbd")).to_have_text(paddle)
        if paddle == "3":
            screen.get_by_role("button", name="Nothing happens").click()
        else:
            screen.keyboard.press(paddle, delay=50)
    expect(screen.get_by_role("heading", name="Press NEXT", exact=True)).to_be_visible()
    screen.keyboard.press("n", delay=50)
    expect(screen.get_by_role("heading", name="Nearly there", exact=True)).to_be_visible()
    expect(screen.locator(".check-switch").first).to_contain_text("ms bounce")
    expect(screen.locator(".findings li", has_text="Paddle 3")).to_contain_text("spare paddle")
    assert_fits(screen)
    assert_reads_well(screen, "check")
    screen.get_by_role("button", name="Done").click()
    expect(screen.get_by_label("Name for the red circle")).to_have_value("")


def test_the_menu_changes_sound_and_timings_and_starts_again(table):
    table.seat("Ana")
    table.start("free-referee")
    first = table.daemon.view()["game"]["id"]
    screen = table.screen(SMALL)
    screen.get_by_role("button", name="Menu").click()
    screen.get_by_role("switch", name="Sound").click()
    screen.get_by_role("button", name="Timings").click()
    screen.get_by_label("Slap or fake: more").click()
    view = table.daemon.wait_for(lambda view: view["settings"]["slap_window_ms"] == 450)
    assert not view["settings"]["sound"]
    screen.get_by_role("button", name="Back to the usual").click()
    view = table.daemon.wait_for(lambda view: view["settings"]["slap_window_ms"] != 450)
    assert view["settings"] == asdict(Settings(sound=False, announcer=False))
    screen.get_by_role("button", name="Done").click()
    screen.get_by_role("button", name="Menu").click()
    screen.get_by_role("button", name="Start again").click()
    table.daemon.wait_for(lambda view: view["game"]["id"] != first)
    expect(screen.get_by_role("dialog")).to_have_count(0)
