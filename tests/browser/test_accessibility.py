"""axe-core finds nothing serious on any screen."""

import pytest

from tests.support.browser import SMALL
from tests.support.catalog import KINDS
from tests.support.needs import node_package

SERIOUS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
  .filter(({ impact }) => ["serious", "critical"].includes(impact))
  .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 160)}`))"""


@pytest.fixture
def axe():
    return (node_package("axe-core") / "axe.min.js").read_text()


@pytest.fixture
def examine(axe):
    """Notes a page's faults under a name. The test fails at its end if there were any."""
    faults = {}

    def examine(name, page):
        page.wait_for_load_state("networkidle")
        if not page.evaluate("() => Boolean(window.axe)"):
            page.evaluate(axe)
        if found := page.evaluate(SERIOUS):
            faults[name] = found

    yield examine
    assert not faults, "\n".join(f"{name}: {each}" for name in faults for each in faults[name])


def test_the_check_finds_a_button_with_no_name(table, axe):
    screen = table.screen(SMALL)
    screen.evaluate(axe)
    screen.evaluate("() => document.body.append(document.createElement('button'))")
    assert "button-name: <button></button>" in screen.evaluate(SERIOUS)


def test_setting_up(table, examine):
    table.seat("Ana", "Ben")
    screen, guest = table.screen(SMALL), table.phone()
    examine("set-up", screen)
    examine("joining", guest)
    examine("lobby", table.phone("Cy"))
    for entry in (None, "Seats and handicaps", "Join with a phone", "Timings", "Check the paddles"):
        screen.get_by_role("button", name="Menu", exact=True).click()
        if entry:
            screen.get_by_role("dialog").get_by_role("button", name=entry).click()
        examine(entry or "menu", screen)
        screen.keyboard.press("Escape")
    table.call("DELETE", "/api/check")
    table.call("POST", "/api/menu", {"key": "open"})
    screen.wait_for_selector(".paddle-menu")
    examine("the paddles' menu", screen)


def test_every_game_and_the_pages_about_them(table, examine):
    phones = [table.phone(name) for name in ("Ana", "Ben")]
    screen = table.screen(SMALL)
    for kind in KINDS:
        table.start(kind)
        for device, page in (("screen", screen), ("phone", phones[0])):
            page.wait_for_selector(f'.stage[data-kind="{kind}"] *')
            examine(f"{kind} on a {device}", page)
    for route in ("history", "history/1", "players", "house-rules"):
        screen.goto(f"http://localhost:{table.daemon.port}/#/{route}")
        screen.wait_for_selector(".stage.route *")
        examine(route, screen)
