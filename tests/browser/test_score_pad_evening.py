"""An evening with real cards as families play it, and its pages in large print."""

import re
from operator import itemgetter

from playwright.sync_api import expect

from tests.support.browser import SMALL, assert_fits
from tests.support.large_print import assert_reads_well
from tests.support.pad_page import button, card, enter_rounds, heading, restart, type_round

FIVE = ("Grandma", "Grandpa", "Christopher", "Ana", "Ben")
THREE = "Grandma & Christopher & Ben"
# Each round has books, cards and what was left over, for each team.
ROUNDS = [
    [(1400, 345, 35), (1100, 420, 20)],
    [(800, 260, 110), (1300, 295, 5)],
    [(1900, 510, 0), (600, 180, 545)],
    [(300, 95, 600), (2400, 685, 15)],
]


def host_phone(table, place):
    phone = table.phone(place=place)
    token = phone.evaluate("localStorage['slaptable.token']")
    asked = table.daemon.api.post("/api/host", headers={"Authorization": f"Bearer {token}"})
    phone.evaluate("token => localStorage['slaptable.token'] = token", asked.json()["token"])
    phone.reload()
    return phone


def test_five_play_in_two_teams_replace_one_stop_at_bedtime_and_play_one_more(table):
    table.seat(*FIVE)
    screen = table.screen(SMALL)
    button(screen, "Hand and Foot: Real cards").click()
    button(screen, "Teams of 3 and 2").click()
    expect(screen.get_by_label("Name of team 1")).to_have_attribute("placeholder", THREE)
    assert_reads_well(screen, "pad-start")
    button(screen, "Start").click()

    def play(scores, pair):
        for team, subtotals in zip((THREE, pair), scores, strict=True):
            type_round(screen, team, *subtotals)

    for scores in ROUNDS[:2]:
        play(scores, "Grandpa & Ana")
    phone = host_phone(table, place=1)
    button(phone, "Change players").tap()
    assert_reads_well(phone, "pad-players")
    button(phone, "Drop Ana").tap()
    expect(card(screen, "Grandpa")).to_be_visible()
    button(phone, "Undo Ana’s leaving").tap()
    button(phone, "Change players").tap()
    button(phone, "Replace Grandpa").tap()
    phone.get_by_label("Name", exact=True).fill("Margaret")
    assert_reads_well(phone, "pad-replace")
    button(phone, "Replace").tap()
    expect(button(screen, "Undo Grandpa’s replacement")).to_be_enabled()
    assert_fits(screen)
    play(ROUNDS[2], "Margaret & Ana")

    button(phone, "End the game").tap()
    expect(heading(screen, f"{THREE} win!")).to_be_visible()
    expect(button(phone, "Undo the end of the game")).to_be_enabled()
    assert_reads_well(phone, "pad-end")
    restart(table, screen, phone)
    button(screen, re.compile("Back to the result")).click()
    button(screen.get_by_role("main"), "One more round").click()
    expect(heading(screen, "Round 4, one more to finish")).to_be_visible()
    play(ROUNDS[3], "Margaret & Ana")
    expect(heading(screen, "Grandpa & Ana & Margaret win!")).to_be_visible()

    who_played = ["Grandpa played rounds 1 to 2.", "Margaret played rounds 3 to 4."]
    button(screen, "Print or save").click()
    for words in who_played:
        expect(screen.locator(".hf-printed")).to_contain_text(words)
    assert_reads_well(screen, "pad-keepsake")
    screen.keyboard.press("Escape")
    button(screen, "Another game").click()
    screen.evaluate("location.hash = '#/history/1'")
    sheet = screen.get_by_role("region", name="Scores")
    expect(sheet).to_contain_text(" ".join(who_played))
    by_team = zip(*ROUNDS, strict=True)
    totals = [sum(books + cards - left for books, cards, left in team) for team in by_team]
    expect(sheet.locator("tfoot td")).to_contain_text([f"{total:,}" for total in totals])

    three, pair = ("Grandma", "Christopher", "Ben"), ("Grandpa", "Ana", "Margaret")
    expected = {
        name: (1, int(total == max(totals)), total, total)
        for team, total in zip((three, pair), totals, strict=True)
        for name in team
    }
    standings = table.call("GET", "/api/standings?game=hand-and-foot")
    figures = itemgetter("games", "wins", "total", "average")
    assert {row["name"]: figures(row) for row in standings} == expected
    screen.evaluate("location.hash = '#/players'")
    rows = screen.get_by_role("table", name="Players").locator("tbody tr")
    for name, (*_, total) in expected.items():
        expect(rows.filter(has_text=name)).to_contain_text(f"{total:,}")


def test_the_pages_of_four_teams_read_well(table):
    table.seat(*FIVE, "Josephine", "Margaret", "Di")
    table.start("hand-and-foot", rules="six-rounds")
    enter_rounds(table, *[[{"books": 1400, "cards": 345, "left": -35}] * 4] * 4)
    phone = host_phone(table, place=1)
    expect(heading(phone, "Round 5 of 6")).to_be_visible()
    assert_reads_well(phone, "pad-deal")
    table.daemon.act({"type": "ask", "seat": 3})
    expect(heading(phone, "May Christopher go out?")).to_be_visible()
    assert_reads_well(phone, "pad-asking")
    table.daemon.act({"type": "score", "round": 5, "team": 2, "entry": {"total": 2345}})
    expect(heading(phone, "Scoring round 5")).to_be_visible()
    assert_reads_well(phone, "pad-scoring")
    for name, shown in (("Sheet", ".hf-rounds"), ("Race", ".hf-main .chart"), ("Rules", "dialog")):
        button(phone, name).tap()
        expect(phone.locator(shown)).to_be_visible()
        assert_reads_well(phone, f"pad-{name}")
