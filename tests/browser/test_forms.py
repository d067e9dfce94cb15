"""One declaration, on the paddles, the screen, the host's phone and the API."""

from playwright.sync_api import expect

from tests.support.browser import LAPTOP, Table, assert_fits
from tests.support.daemon import LAN_FLAGS, Daemon
from tests.support.plugins import environment_with, write_the_guides_game

SETTINGS = "class Settings(TypedDict):\n"
NEW_FIELD = '    lives: Annotated[int, Number("Lives", 1, 5, default=2, remembered=True)]\n'


def choose(table, *labels):
    """Works the paddles' menus as a remote does."""
    for label in labels:
        entries = table.daemon.view()["menu"]["page"]["entries"]
        key = next(entry["key"] for entry in entries if entry["label"] == label)
        table.call("POST", "/api/menu", {"key": "choose", "entry": key})


def settings(table):
    """Those of the game on the table, which is then put aside."""
    game = table.daemon.wait_for(lambda view: view["game"])["game"]
    table.call("DELETE", "/api/game")
    return table.call("GET", f"/api/games/{game['id']}")["settings"]


def test_one_new_field_is_set_from_the_paddles_the_screen_and_the_api(browser, tmp_path):
    snap = write_the_guides_game(tmp_path / "snap")
    rules = snap / "snap/rules.py"
    rules.write_text(rules.read_text().replace(SETTINGS, SETTINGS + NEW_FIELD))
    with (
        Daemon(tmp_path / "data", *LAN_FLAGS, env=environment_with(tmp_path, snap)) as daemon,
        Table(browser, daemon) as table,
    ):
        table.seat("Ana", "Ben")
        choose(table, "Rules and who starts", "Snap", "Lives", "4", "Start")
        assert settings(table) == {"lives": 4, "target": 3}

        screen = table.screen(LAPTOP)
        screen.get_by_role("button", name="Snap: Play", exact=True).click()
        expect(screen.get_by_role("group", name="Lives")).to_have_text("4")
        screen.get_by_label("Lives: more").click()
        expect(screen.get_by_label("Lives: more")).to_be_disabled()
        assert_fits(screen)
        screen.get_by_role("button", name="Start").click()
        assert settings(table)["lives"] == 5

        table.start("snap", lives=1)
        assert settings(table)["lives"] == 1
        table.start("snap")
        assert settings(table)["lives"] == 2
        refused = daemon.api.post("/api/games", json={"kind": "snap", "options": {"lives": 6}})
        assert refused.json()["error"] == "'lives' must be a whole number from 1 to 5."
        form = next(k["form"] for k in table.call("GET", "/api/kinds") if k["kind"] == "snap")
        assert [(each["name"], each["label"], each["max"]) for each in form] == [
            ("lives", "Lives", 5),
            ("target", "Points to win", 20),
        ]
        schemas = table.call("GET", "/api/openapi.json")["components"]["schemas"]
        assert schemas["snap.Options"]["properties"]["lives"]["maximum"] == 5


def test_the_start_form_keeps_its_answers_through_a_swap_and_a_visit_to_the_rules(table):
    table.seat("Ana", "Ben", "Cy", "Di")
    screen = table.screen(LAPTOP)
    screen.get_by_role("button", name="Hand and Foot: Real cards").click()
    screen.get_by_label("Name of team 1").press_sequentially("Otters")
    screen.get_by_role("group", name="Who starts").get_by_role("button", name="Ben").click()
    screen.get_by_role("group", name="Ana’s partner").get_by_role("button", name="Ben").click()
    expect(screen.get_by_label("Name of team 2")).to_have_attribute("placeholder", "Cy & Di")

    screen.get_by_role("link", name="Make your own rules").click()
    expect(screen.get_by_role("dialog")).to_have_count(0)
    table.call("POST", "/api/house-rules/saved", {"rules": {"extends": "sevens", "name": "Lake"}})
    screen.get_by_role("link", name="Table", exact=True).click()
    screen.get_by_role("button", name="Lake").click()
    screen.get_by_role("button", name="Start").click()
    played = settings(table)
    assert (played["rules"]["name"], played["team_names"][0]) == ("Lake", "Otters")
    assert table.daemon.view()["seats"][played["first"] - 1]["name"] == "Ben"

    another_device = table.screen(LAPTOP)
    another_device.get_by_role("button", name="Hand and Foot: Play bots").click()
    expect(another_device.locator(".hf-rule-choices [aria-pressed=true]")).to_have_text("Lake")
