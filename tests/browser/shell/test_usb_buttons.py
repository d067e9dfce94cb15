"""USB buttons by the Gamepad API, which a script stands in for."""

from playwright.sync_api import expect

from tests.support.browser import SMALL, assert_fits
from tests.support.large_print import assert_reads_well

GAMEPADS = """() => {
  const id = "Logitech Buzz(tm) Controller V1 (Vendor: 054c Product: 0002)";
  const buttons = Array.from({ length: 20 }, () => ({ pressed: false }));
  window.pad = { index: 0, id, buttons, connected: true };
  navigator.getGamepads = () => [pad, null];
}"""
PRESS = """async (index) => {
  for (const pressed of [true, false]) {
    pad.buttons[index].pressed = pressed;
    await new Promise((done) => setTimeout(done, 150));
  }
}"""


def test_a_buzz_set_sits_learns_and_is_missed(table):
    screen = table.screen(SMALL)
    screen.evaluate(GAMEPADS)
    table.daemon.wait_for(lambda view: view["buttons"]["yellow_is_next"])
    screen.wait_for_timeout(500)  # until a contact may act
    for handset, index in enumerate((0, 5, 10), 1):
        screen.evaluate(PRESS, index)
        expect(screen.get_by_text(f"Buzz! {handset}", exact=True)).to_be_visible()

    screen.get_by_text("Buzz! 3", exact=True).click()
    assert_fits(screen)
    screen.get_by_role("button", name="Change", exact=True).click()
    expect(screen.get_by_text("Player 3, press your button")).to_be_visible()
    screen.evaluate(PRESS, 14)
    expect(screen.get_by_text("Buzz! 3 blue", exact=True)).to_be_visible()

    table.call("POST", "/api/games", {"kind": "hands-down"})
    screen.evaluate("pad.connected = false")
    expect(screen.get_by_text("Waiting for the USB buttons of Player 1").first).to_be_visible()
    screen.get_by_role("button", name="Use keys instead").click()
    table.daemon.wait_for(lambda view: [seat["key"] for seat in view["seats"]] == [1, 2, 3])


def test_the_screen_says_why_a_wireless_set_is_not_found(table):
    screen = table.screen(SMALL)
    screen.get_by_role("button", name="Simulated unit").click()
    screen.get_by_role("button", name="USB buttons").click()
    expect(screen.get_by_text("A wireless Buzz! set needs Linux")).to_be_visible()
    assert_fits(screen)


def test_with_no_unit_yellow_is_next_until_another_button_is_learned(table):
    table.call("PUT", "/api/sim/cable", {"plugged": False})
    screen = table.screen(SMALL)
    screen.evaluate(GAMEPADS)
    expect(screen.get_by_text("Tap yellow")).to_be_visible()

    screen.get_by_role("button", name="Buzz! set").click()
    expect(screen.get_by_text("Every yellow button, until you choose one.")).to_be_visible()
    assert_fits(screen)
    assert_reads_well(screen, "usb-buttons")
    screen.get_by_role("button", name="Learn a button").click()
    expect(screen.get_by_text("Hold down the button for NEXT")).to_be_visible()
    screen.evaluate(PRESS, 4)
    expect(screen.get_by_text("That was only a tap").first).to_be_visible()
    screen.evaluate("pad.buttons[4].pressed = true")
    expect(screen.get_by_text("Tap NEXT")).to_be_visible()
    table.call("DELETE", "/api/buttons/0")
    expect(screen.get_by_text("Tap yellow")).to_be_visible()
