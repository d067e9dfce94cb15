from datetime import datetime

from playwright.sync_api import expect

from tests.support.browser import LAPTOP, PHONE, SMALL, TV, assert_fits

MARKUP = "<img src onerror=x>"
TOO_LONG = "Maximiliana-Josephine"


def names(view):
    return [seat["name"] for seat in view["seats"]]


def test_players_sit_by_typing_or_slapping_and_start_a_game(table):
    screen = table.screen(SMALL)
    expect(screen.get_by_role("button", name="Simulated unit")).to_be_visible()
    screen.get_by_label("Hands Down: Real cards").click()
    expect(screen.locator(".toast")).to_contain_text("needs 2 or more players")

    screen.keyboard.press("4", delay=50)
    expect(screen.get_by_label("Name for the green diamond")).to_have_value("Player 4")
    screen.get_by_label("Name for the red circle").click()
    screen.keyboard.type("Ana 3\nana 3\n")
    expect(screen.locator(".toast").last).to_contain_text("already called")
    expect(screen.get_by_label("Name for the blue square")).to_have_value("ana 3")

    screen.get_by_label("Name for the blue square").fill(MARKUP)
    screen.get_by_role("button", name="Free referee").click()
    screen.get_by_role("button", name="Start").click()
    expect(screen.locator(".stage[data-kind=free-referee]")).to_contain_text(MARKUP)
    expect(screen.locator("img")).to_have_count(0)
    assert names(table.daemon.view()) == ["Ana 3", MARKUP, "Player 4"]


def test_a_name_that_is_too_long_is_kept_whole_and_the_limit_is_named(table):
    screen, phone = table.screen(SMALL), table.phone()
    at_a_place = screen.get_by_label("Name for the red circle")
    for page, field in ((screen, at_a_place), (phone, phone.get_by_label("Your name"))):
        field.press_sequentially(TOO_LONG)
        expect(page.locator(".toast")).to_contain_text("20 characters at most")
        field.press("Enter")
        expect(field).to_have_attribute("aria-invalid", "true")
        expect(field).to_have_value(TOO_LONG)

    screen.get_by_role("button", name="Free referee").click()
    expect(screen.locator(".toast")).to_contain_text("Change the name at the red circle first")
    at_a_place.press("Escape")
    expect(at_a_place).to_have_value("")
    phone.keyboard.press("Backspace")
    phone.keyboard.press("Enter")
    assert names(table.daemon.wait_for(lambda view: view["seats"])) == [TOO_LONG[:-1]]


def test_a_unit_that_cannot_be_used_says_why(open_table, tmp_path):
    (tmp_path / "not-a-port").touch()
    table = open_table("--port", tmp_path / "not-a-port")
    unit = table.daemon.wait_for(lambda view: view["unit"]["state"] == "failed")["unit"]
    screen = table.screen(SMALL)
    expect(screen.locator(".notice")).to_contain_text(unit["message"].replace("`", ""))


def test_a_full_table_and_its_dialogs_fit_every_screen(table):
    table.seat(*(f"Wilhelmina Woolwic {place}" for place in range(1, 9)))
    screen = table.screen()
    expect(screen.get_by_label("Hand and Foot: Play bots")).to_be_visible()
    for size in (TV, LAPTOP, PHONE, SMALL):
        screen.set_viewport_size(size)
        assert_fits(screen, may_scroll=size is PHONE)
    for item in ("Seats and handicaps", "Join with a phone", "Timings"):
        screen.get_by_role("button", name="Menu").click()
        assert_fits(screen)
        screen.get_by_role("dialog").get_by_role("button", name=item).click()
        expect(screen.get_by_role("dialog", name=item)).to_be_visible()
        assert_fits(screen)
        screen.keyboard.press("Escape")


def test_a_dealt_game_waits_until_every_hand_has_a_phone_or_a_bot(table):
    table.seat("Ana", "Ben")
    screen = table.screen(SMALL)
    screen.get_by_label("Hands Down: On phones").click()
    expect(screen.get_by_role("dialog").get_by_alt_text("QR code")).to_have_js_property(
        "complete", True
    )
    screen.get_by_label("Let a bot play for Ben").click()
    screen.get_by_label("Who plays for Ben").select_option("expert")
    screen.get_by_role("button", name="Add a bot").click()
    expect(screen.get_by_role("button", name="Deal", exact=True)).to_be_disabled()
    assert_fits(screen)

    table.call("POST", "/api/join", {"name": "Ana"})
    screen.get_by_role("button", name="Deal", exact=True).click()
    view = table.daemon.wait_for(lambda view: view["game"])
    assert [seat["bot"] for seat in view["seats"]] == [None, "expert", "casual"]

    expect(screen.locator(".notice")).to_contain_text("Ana’s phone is away")
    screen.get_by_role("button", name="Sort it out").click()
    screen.get_by_role("button", name="Play here").click()
    expect(screen.locator(".bar .name-tag")).to_have_text("Ana")
    assert table.daemon.view()["seats"][0]["online"]


def test_two_clicks_deal_either_game_against_bots_and_one_leads_back(table):
    table.seat("Ana", "Ben")
    screen = table.screen(LAPTOP)
    for title, kind in (("Hands Down", "hands-down"), ("Hand and Foot", "hand-and-foot")):
        screen.get_by_label(f"{title}: Play bots").click()
        screen.get_by_role("button", name="Play", exact=True).click()
        expect(
            screen.locator(f".stage[data-kind={kind}-dealt] button:enabled").first
        ).to_be_visible()
        assert [bool(seat["bot"]) for seat in table.daemon.view()["seats"]] == [0, 1, 1, 1]
        screen.get_by_label("Back to the table").click()
        expect(screen.get_by_label("Name for the blue square")).to_have_value("Ben")


def test_a_game_put_aside_waits_for_another_evening(open_table):
    table = open_table()  # no unit, and no history
    screen = table.screen(SMALL)
    expect(screen.get_by_role("button", name="No paddles")).to_be_visible()
    for key in "12":
        screen.keyboard.press(key)
    table.daemon.wait_for(lambda view: len(view["seats"]) == 2)
    table.start("hands-down")
    table.call("POST", "/api/game/next", {})
    game = table.daemon.view()["game"]
    expect(screen.get_by_role("button", name="Key 2")).to_be_visible()
    screen.get_by_role("button", name="Menu").click()
    screen.get_by_role("button", name="Put the game aside").click()
    screen.get_by_role("button", name="Unfinished").click()
    expect(screen.get_by_role("dialog")).to_contain_text("Player 1: 0 · Player 2: 0")
    assert_fits(screen)
    screen.get_by_role("button", name="Go on").click()
    expect(screen.locator(".stage")).to_have_attribute("data-version", str(game["version"]))
    assert table.daemon.view()["game"] == game


def test_the_latest_free_referee_waits_among_unfinished_games_with_its_date(open_table):
    table = open_table()  # with no history
    table.seat("Ana", "Ben")
    moves = {"hands-down": {"type": "pass"}, "free-referee": {"type": "spotlight", "on": "last"}}
    for kind, move in moves.items():
        table.start(kind)
        table.daemon.act(move).raise_for_status()
        table.call("DELETE", "/api/game")
    assert len(table.call("GET", "/api/games?over=false")["games"]) == 2
    screen = table.screen(SMALL)
    screen.get_by_role("button", name="Unfinished").click()
    expect(screen.get_by_role("dialog").locator("h3")).to_contain_text(
        ["Free referee", "Hands Down"]
    )
    expect(screen.get_by_role("dialog")).to_contain_text(f"{datetime.now():%b} ")


def test_a_double_tap_leaves_open_the_dialog_that_it_opened(table):
    screen = table.screen(SMALL)
    screen.get_by_role("button", name="Menu").click()
    screen.get_by_role("button", name="Timings").wait_for()
    screen.mouse.down(click_count=2)
    screen.mouse.up(click_count=2)
    screen.get_by_role("button", name="Timings").click()
    expect(screen.get_by_role("dialog", name="Timings")).to_be_visible()


def test_the_other_pages_open(table):
    screen = table.screen(SMALL)
    for title in ("History", "Players", "House rules"):
        link = screen.get_by_role("link", name=title, exact=True)
        link.click()
        expect(link).to_have_attribute("aria-current", "page")
        expect(screen.locator(".stage.route")).not_to_be_empty()
    screen.get_by_role("link", name="Table", exact=True).click()
    expect(screen.get_by_label("Name for the red circle")).to_be_visible()
