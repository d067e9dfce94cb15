import json
import signal

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, SMALL, assert_fits
from tests.support.daemon import PHONE_HOST
from tests.support.large_print import assert_reads_well

MARKUP = "<img src onerror=x>"


def seated(phone, name):
    expect(phone.get_by_role("heading", name=f"You’re in, {name}", exact=True)).to_be_visible()


def test_a_phone_scans_joins_and_keeps_its_seat_through_a_reload_and_a_restart(table):
    phone = table.phone()
    assert not phone.evaluate("isSecureContext")
    assert_fits(phone)
    phone.get_by_label("Your name").fill(MARKUP)
    phone.get_by_role("button", name="Take a seat").tap()
    seated(phone, MARKUP)
    expect(phone.locator("img")).to_have_count(0)
    assert_fits(phone)

    phone.reload()
    seated(phone, MARKUP)
    table.daemon.kill()
    expect(phone.locator(".notice")).to_contain_text("Lost touch")
    assert_reads_well(phone, "lobby")
    table.daemon.start()
    expect(phone.locator(".notice")).to_have_count(0)
    assert table.daemon.wait_for(lambda view: view["seats"][0]["online"])


def test_a_phone_that_opens_the_bare_address_is_asked_for_the_code(table):
    table.seat("Ana", "Ben")
    phone = table.page(PHONE)
    phone.goto(table.phone_url.removesuffix("play"))
    phone.get_by_label("Table code").fill("ZZZZZZ")
    phone.keyboard.press("Enter")
    expect(phone.get_by_role("alert")).to_contain_text("not this table's code")
    assert_fits(phone)
    assert_reads_well(phone, "code")
    phone.get_by_label("Table code").fill(f" {table.code.lower()}")
    phone.keyboard.press("Enter")
    phone.get_by_role("button", name="Ben").click()
    seated(phone, "Ben")

    table.call("DELETE", "/api/places/2/phone")
    phone.get_by_role("button", name="Ana").click()
    seated(phone, "Ana")
    phone.get_by_role("button", name="Menu").click()
    assert_reads_well(phone, "seat-menu")
    phone.get_by_role("button", name="Give up this seat").click()
    expect(phone.get_by_label("Your name")).to_be_visible()
    assert not any(seat["phone"] for seat in table.daemon.view()["seats"])


def test_a_phone_has_its_seat_again_after_the_demo(table):
    phone = table.phone()
    phone.get_by_label("Your name").fill("Ana")
    phone.keyboard.press("Enter")
    seated(phone, "Ana")
    screen = table.screen(SMALL)
    screen.get_by_role("button", name="Demo").click()
    expect(phone.get_by_role("alert").filter(has_text="Your seat is kept")).to_be_visible()
    screen.get_by_role("button", name="End the demo").click()
    seated(phone, "Ana")


def test_a_host_makes_a_new_code_and_only_seated_phones_stay(table):
    host, guest, ben = table.phone("Ana"), table.phone(), table.phone()
    ben.get_by_label("Your name").fill("Ben")
    ben.keyboard.press("Enter")
    seated(ben, "Ben")
    old = table.code
    host.get_by_role("button", name="Choose a game").click()
    host.wait_for_selector(".places")
    host.get_by_role("button", name="Menu").click()
    host.get_by_role("dialog").get_by_role("button", name="Join with a phone").click()
    host.get_by_role("button", name="Make a new code").click()
    expect(guest.get_by_role("alert")).to_contain_text("new code")
    expect(host.get_by_role("dialog").locator(".join-code")).to_have_text(table.code)
    assert table.code != old
    assert_fits(host, may_scroll=True)
    assert_reads_well(host, "invitation")
    guest.get_by_label("Table code").fill(table.code)
    guest.keyboard.press("Enter")
    expect(guest.get_by_label("Your name")).to_be_visible()

    table.call("POST", "/api/sim/demo")  # Ben has only the old code to wait with
    expect(ben.get_by_label("Table code")).to_be_visible()
    expect(ben.get_by_text("Your seat is kept")).to_be_visible()
    table.call("DELETE", "/api/game")
    seated(ben, "Ben")


@pytest.mark.parametrize("lost", ["request", "answer"])
def test_whatever_a_phone_asks_survives_a_dead_connection_and_is_done_once(table, lost):
    table.seat("Ana", bot="casual")
    phone, tried = table.phone(), set()

    def lose_the_first_try(route):
        key = route.request.headers.get("idempotency-key")
        if route.request.method == "GET" or key in tried:
            return route.continue_()
        tried.add(key)
        if lost == "answer":
            url = route.request.url.replace(PHONE_HOST, "127.0.0.1")
            host = {"Host": f"{PHONE_HOST}:{table.daemon.port}"}
            headers = {**route.request.headers, **host}
            body = route.request.post_data
            assert table.daemon.api.request(
                route.request.method, url, headers=headers, content=body
            ).is_success
        return route.abort("connectionreset")

    phone.route("**/api/**", lose_the_first_try)
    phone.get_by_label("Your name").fill("Ben")
    phone.keyboard.press("Enter")
    seated(phone, "Ben")
    phone.get_by_role("button", name="Menu").click()
    phone.get_by_role("button", name="Give up this seat").click()
    phone.get_by_role("button", name="Be the scoreboard").click()
    phone.wait_for_selector(".places")
    phone.evaluate(
        """async () => {
          const { table } = await import("/static/shell/table.js");
          await table.api("POST", "/api/places/1/swap", { other: 2 });
          await table.api("PATCH", "/api/places/3", { name: "Cy" });
        }"""
    )
    assert [seat["name"] for seat in table.daemon.view()["seats"]] == ["Ben", "Ana", "Cy"]
    assert (len(tried), phone.locator(".toast.bad").count()) == (5, 0)


def test_a_page_that_has_lost_touch_sends_no_tap_to_land_later(table):
    phone = table.phone()
    phone.get_by_label("Your name").fill("Ana")
    table.daemon.process.send_signal(signal.SIGSTOP)
    try:
        phone.evaluate("dispatchEvent(new Event('online'))")  # sooner than by the silence
        expect(phone.locator(".notice")).to_contain_text("Lost touch")
        phone.keyboard.press("Enter")
        expect(phone.locator(".toast")).to_contain_text("that did nothing")
    finally:
        table.daemon.process.send_signal(signal.SIGCONT)
    expect(phone.locator(".notice")).to_have_count(0)
    assert table.daemon.view()["seats"] == []


def test_a_silent_socket_is_replaced_and_so_is_that_of_a_waking_phone(table):
    """A locked phone's socket dies without closing."""
    view = {**table.daemon.view(), "you": {"role": "guest", "place": None, "seat": None}}
    phone = table.page(PHONE)
    phone.clock.install()
    phone.route_web_socket(
        "**/api/socket", lambda socket: socket.on_message(lambda _: socket.send(json.dumps(view)))
    )
    phone.goto(f"{table.phone_url}#{table.code}")
    expect(phone.get_by_label("Your name")).to_be_visible()
    phone.evaluate(
        """async () => {
          const { table } = await import("/static/shell/table.js");
          table.addEventListener("online", () => document.title++);
          document.title = 0;
        }"""
    )
    phone.clock.pause_at(phone.evaluate("Date.now()") / 1000 + 7)
    expect(phone).to_have_title("1")
    phone.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(phone).to_have_title("2")
    phone.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))")
    expect(phone).to_have_title("3")


def test_a_phone_names_the_seat_that_it_slapped_and_is_told_when_it_loses_it(table):
    for place in (1, 3):
        table.call("PATCH", f"/api/places/{place}", {})
    phone = table.phone()
    phone.get_by_label("Your name").fill("Ana")
    assert_fits(phone)
    assert_reads_well(phone, "joining")
    phone.get_by_role("button", name="I slapped paddle 3").click()
    seated(phone, "Ana")
    assert [seat["name"] for seat in table.daemon.view()["seats"]] == ["Player 1", "Ana"]
    table.call("PATCH", "/api/places/3", {"bot": "casual"})
    expect(phone.get_by_role("alert")).to_have_text("A bot has taken over your seat.")
    phone.get_by_label("Your name").fill("Ben")
    phone.get_by_role("button", name="Take a new seat").click()
    seated(phone, "Ben")
    assert [seat["place"] for seat in table.daemon.view()["seats"]] == [1, 2, 3]


def test_the_screen_names_the_host_and_takes_the_role_back(table):
    phone, screen = table.phone("Ana"), table.screen(SMALL)
    phone.get_by_role("button", name="Choose a game").click()
    screen.get_by_role("button", name="Ana runs the table").click()
    assert_fits(screen)
    phone.wait_for_selector(".places")
    screen.get_by_role("button", name="Take it back").click()
    seated(phone, "Ana")
