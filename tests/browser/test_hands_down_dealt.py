"""Dealt Hands Down, with phones on a non-secure origin and with bots."""

import time

from playwright.sync_api import expect

from tests.support.browser import SMALL

BRISK = {"slap_timeout_ms": 500, "fake_window_ms": 400, "rearm_ms": 0}

# Where a player who follows the page's advice would tap, going only by what it shows.
NEXT_TAP = """(wantsToFake) => {
  const named = (text) => [...document.querySelectorAll(".hd-moves button")]
    .find((button) => button.textContent === text);
  const mayFake = wantsToFake && named("Pass")?.matches(".primary") && named("Fake");
  const target = document.querySelector(".hd-landed")
    ? document.querySelector(".paddle:enabled:not(.down)")
    : (mayFake && !mayFake.disabled && mayFake) ||
      document.querySelector(".hd-moves .primary:enabled, .hd-givers button, .hd-backs button");
  const box = target?.getBoundingClientRect();
  return box && [box.x + box.width / 2, box.y + box.height / 2];
}"""


def test_phones_play_a_whole_game_beside_a_bot_through_a_reload_and_a_restart(open_table):
    table = open_table("--sim", "--pace", "0.05")
    phones = [table.phone("Ana"), table.phone("Ben")]
    table.seat("Robin", bot="casual")
    table.call("PATCH", "/api/settings", BRISK)
    table.start("hands-down-dealt")
    assert not phones[0].evaluate("isSecureContext")

    mishaps = {4: phones[0].reload, 9: table.daemon.restart}
    faked = slapped_back = False
    deadline = time.monotonic() + 280
    while not (game := table.daemon.view()["game"])["over"]:
        state = game["state"]
        assert time.monotonic() < deadline, state
        assert state["you"] is None
        faked |= state["turn"] < 3 and state["fakes"] > 0
        if contest := state["contest"]:
            landings = contest["verdict"]["landings"]
            slapped_back |= any(
                at["uncertainty_us"] and at["seat"] != state["turn"] for at in landings
            )
        pairs = sum(player["pairs"] for player in state["players"])
        if mishaps and pairs >= min(mishaps):
            mishaps.pop(min(mishaps))()
        for phone in phones:
            if point := phone.evaluate(NEXT_TAP, not faked):
                phone.touchscreen.tap(*point)
        phones[0].wait_for_timeout(30)

    assert (faked, slapped_back, mishaps) == (True, True, {})
    state = game["state"]
    points = [len(each["laid"]) + 2 * each["cards"] for each in state["players"]]
    assert points[state["winners"][0] - 1] == max(points)
    for seat, page in enumerate([table.screen(SMALL), *phones]):
        expect(page.locator(".hd-points .figure")).to_have_text([str(each) for each in points])
        for winner in state["winners"]:
            name = "you" if winner == seat else ("Ana", "Ben", "Robin")[winner - 1]
            expect(page.locator(".headline h1")).to_contain_text(name, ignore_case=True)


def test_the_demo_slaps_on_the_simulated_switches(open_table):
    table = open_table("--sim", "--pace", "0.05")
    screen = table.screen(SMALL)
    table.call("POST", "/api/sim/demo")
    expect(screen.locator(".finish-last").first).to_be_visible()
    assert all(seat["paddle"] for seat in table.daemon.view()["seats"])
