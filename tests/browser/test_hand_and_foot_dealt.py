"""Whole rounds of dealt Hand and Foot, on phones beside bots and alone on a laptop."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import LAPTOP, SMALL, assert_fits
from tests.support.dealt_games import Record
from tests.support.dealt_player import Player
from tests.support.dealt_table import table_with
from tests.support.large_print import assert_reads_well


def figures(numbers):
    return [f"{number:,}".replace("-", "\N{MINUS SIGN}") for number in numbers]


def needs_a_person(view):
    """No bot may be awaited too, since it could move under the finger."""
    state = view["game"]["state"]
    return state["phase"] == "scored" or max(state["waiting_for"]) <= 2


# The benchmark `taps` plays a round of every other preset through the pages too.
@pytest.fixture
def dealt_table(browser, tmp_path):
    """Dealt from a seed. Hints and expert bots use no luck, so the round always goes one way."""
    names = ("Ana", "Ben", "Robin", "Sam", "Tess", "Uma")  # six share the work of going out
    record = Record("hand-knee-foot", names, teams=2)
    record.played_until(lambda view: view["phase"] not in ("grab", "choose"))
    with table_with(browser, tmp_path, [record], "--pace", "0.001") as table:
        yield table


def test_phones_play_a_whole_round_beside_bots_through_a_reload_and_a_restart(dealt_table):
    table = dealt_table
    ana, ben = (Player(table.daemon, table.phone(place=place)) for place in (1, 2))
    for place in range(3, 7):
        table.call("PATCH", f"/api/places/{place}", {"bot": "expert"})
    assert not ana.page.evaluate("isSecureContext")

    mishaps = [(6, ana.page.reload), (12, table.daemon.restart)]
    for moves in range(2000):
        state = table.daemon.wait_for(needs_a_person)["game"]["state"]
        if state["phase"] == "scored":
            break
        if mishaps and moves == mishaps[0][0]:
            mishaps.pop(0)[1]()
            for seat in (1, 2):
                table.daemon.wait_for(lambda view, seat=seat: view["seats"][seat - 1]["online"])
        player = ana if 1 in state["waiting_for"] else ben
        player.follow_hint(by_button=player is ben)

    assert (state["phase"], mishaps) == ("scored", [])
    assert any(team["cards"] > 0 for team in state["last_round"]["teams"])
    for page in (ana.page, ben.page):
        totals = figures(sorted(state["sheet"]["totals"], reverse=True))
        expect(page.locator(".hfd-standing > b")).to_have_text(totals)
        page.get_by_role("button", name="Next round").tap()
    expect(ana.page.get_by_text("Round 2").first).to_be_attached()


def test_from_the_table_screen_a_first_move_against_bots_takes_three_clicks(table):
    page = table.screen(LAPTOP)
    page.get_by_role("button", name="Hand and Foot: Play bots").click()
    expect(page.get_by_role("button", name="Ten thousand")).to_be_visible()
    page.get_by_role("button", name="Play", exact=True).click()
    page.get_by_role("button", name="Press and hold to cut").click(delay=1600)

    grabbed = table.daemon.wait_for(lambda view: view["game"]["state"]["seats"][0]["grabbed"])
    assert grabbed["game"]["state"]["seats"][0]["grabbed"] >= 22 - 3  # luck blurs a cut by three
    page.get_by_role("button", name="Left pile").click()
    expect(page.get_by_role("heading", name="Your turn")).to_be_visible()
    cards = page.get_by_role("group", name="Your hand").locator(".card")
    expect(page.get_by_role("note", name="Lesson")).to_be_visible()
    expect(page.locator(".hfd-board")).to_have_count(2)
    assert_fits(page)
    assert_reads_well(page, "lesson")
    expect(cards).to_have_count(11)  # The page draws only once the lessons are out of the way.
    page.get_by_role("button", name="No lessons").click()
    expect(cards).to_have_count(13)


def test_the_last_round_ends_in_a_winner_and_a_rematch(browser, tmp_path):
    rules = {"extends": "classic", "game": {"rounds": 2}, "opening": {"minimums": [50]}}
    record = Record(rules, team_names=["<img src=x onerror=alert(1)>", "Owls"])
    record.played_until(lambda view: view["phase"] == "over")
    sheet = record.game.view(None)["sheet"]
    last = record.entries.pop()
    with table_with(browser, tmp_path, [record]) as table:
        screen, phone = table.screen(SMALL), table.phone(place=last.actor)
        table.daemon.act(last.action, Player(table.daemon, phone).token).raise_for_status()
        winner = record.opening.settings["team_names"][sheet["winners"][0] - 1]
        for page in (screen, phone):
            expect(page.get_by_role("heading", name=f"{winner} win!")).to_be_visible()
            expect(page.locator(".hfd-standing > b")).to_have_text(
                figures(sorted(sheet["totals"], reverse=True))
            )
            expect(page.locator("img")).to_have_count(0)
            assert_fits(page)

        phone.get_by_role("button", name="Scores").tap()
        expect(phone.locator(".hf-figure b")).to_have_text(
            figures(score["total"] for scores in sheet["rounds"] for score in scores)
        )
        phone.get_by_role("button", name="Boards").tap()
        expect(phone.locator(".hfd-counted")).to_have_count(2)
        phone.get_by_role("button", name="Close", exact=True).tap()

        for place in {1, 2, 3, 4} - {last.actor}:
            table.call("POST", "/api/join", {"place": place})
        phone.get_by_role("button", name="Rematch").tap()
        expect(screen.get_by_text("Round 1 of 2")).to_be_visible()
        expect(screen.locator(".hfd-total")).to_have_text(["0", "0"])
