"""A phone that goes away, comes back or is replaced, as the other phones see it."""

from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.large_print import assert_reads_well, each_way

DEALT = "hand-and-foot-dealt"


def tap(page, *names):
    for name in names:
        page.get_by_role("button", name=name).first.tap()


def holds_a_hand(page, name):
    expect(page.locator(".bar-title")).to_contain_text(name)
    expect(page.locator(".stage")).to_have_attribute("data-kind", DEALT)


def host_of(table, name):
    phone = table.phone(name)
    tap(phone, "Choose a game", "My seat")
    expect(phone.get_by_role("button", name="Run the table")).to_be_visible()
    return phone


def stage_tops(page):
    return [page.locator(".stage").bounding_box()["y"] for _ in each_way(page)]


def test_a_host_lends_an_absent_players_seat_to_a_bot_and_gives_it_back(table):
    host, player, absent = host_of(table, "Grandma"), *map(table.phone, ("Grandpa", "Christopher"))
    table.start(DEALT)
    holds_a_hand(host, "Grandma")
    tops = stage_tops(host)
    absent.goto(table.phone_url.replace("play", "api/health"))
    tap(player, "Christopher is away")
    expect(player.get_by_role("dialog")).to_contain_text("Grandma, who runs the table")
    expect(host.locator(".away-sign")).to_be_visible()
    assert stage_tops(host) == tops
    # The game's own page has its own tests.
    host.locator(".stage").evaluate("(stage) => { stage.style.visibility = 'hidden' }")
    assert_reads_well(host, "away-sign")
    tap(host, "Sort it out")
    assert_reads_well(host, "away-dialog")
    tap(host, "Let a bot play for Christopher")
    expect(host.get_by_role("button", name="Give it back to Christopher")).to_be_visible()
    tap(host, "Close")
    expect(player.locator(".away-sign")).to_have_count(0)

    absent.goto(table.phone_url)
    expect(absent.get_by_role("button", name="Take my seat back")).to_be_visible()
    assert_reads_well(absent, "take-back")
    tap(absent, "Take my seat back")
    expect(host.locator(".notice")).to_contain_text("Christopher is back")
    assert_reads_well(host, "is-back")
    tap(host, "Yes")
    holds_a_hand(absent, "Christopher")

    game_id = table.daemon.view()["game"]["id"]
    table.call("POST", "/api/actions/start-again")
    tap(host, "Menu", "Undo starting again")
    table.daemon.wait_for(lambda view: view["game"]["id"] == game_id)
    absent.goto(f"{table.phone_url}#{table.code}")
    tap(absent, "Menu", "Give up this seat")
    expect(absent.get_by_role("alert")).to_contain_text("given up")
    absent.reload()
    tap(absent, "Take my seat back")
    holds_a_hand(absent, "Christopher")


def test_a_hosts_new_phone_gets_the_hand_for_one_yes_or_by_pairing(table):
    old = host_of(table, "Christopher")
    table.seat("Bolt", bot="casual")
    table.start(DEALT)
    old.close()
    new = table.phone()
    assert_reads_well(new, "new-phone")
    tap(new, "This is Christopher’s new phone")
    table.daemon.wait_for(lambda view: view["asking"])
    table.call("POST", "/api/host/consent", {"agree": True})
    holds_a_hand(new, "Christopher")
    new.close()
    table.daemon.wait_for(lambda view: not view["host"]["online"])

    paired = table.page(PHONE, has_touch=True, is_mobile=True)
    paired.goto(f"{table.phone_url}?{table.call('POST', '/api/host/pairing')['url'].split('?')[1]}")
    expect(paired.get_by_role("dialog")).to_be_visible()
    assert_reads_well(paired, "pairing")
    tap(paired, "Yes, I am Christopher")
    holds_a_hand(paired, "Christopher")

    tap(paired, "Menu", "Bots’ pace", "Instant")
    table.daemon.wait_for(lambda view: view["settings"]["bot_pace"] == "instant")
    assert_reads_well(paired, "pace")
