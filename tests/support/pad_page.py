"""The score pad's page, as a person works it."""

from playwright.sync_api import expect


def button(page, name):
    return page.get_by_role("button", name=name, exact=isinstance(name, str))


def tap(page, *names):
    for name in names:
        button(page, name).click()


def heading(page, name):
    return page.get_by_role("heading", name=name)


def card(page, team):
    return page.get_by_role("region", name=team, exact=True)


def line(page, name):
    return page.locator(".hf-line", has=page.get_by_text(name, exact=True))


def figure(page, name):
    return line(page, name).locator(".figure")


def saved(page):
    expect(page.get_by_role("dialog")).to_have_count(0)


def type_round(screen, team, *subtotals):
    """Books, cards and left over, from a keyboard."""
    button(screen, f"Enter score for {team}").click()
    screen.keyboard.type("".join(f"{subtotal}\n" for subtotal in subtotals) + "\n")
    saved(screen)


def enter_rounds(table, *rounds):
    """Through the API, from round 1. Each is an entry, or just a total, for every team."""
    for number, scores in enumerate(rounds, 1):
        for team, score in enumerate(scores, 1):
            entry = {"bonus": score} if isinstance(score, int) else score
            action = {"type": "score", "round": number, "team": team, "entry": entry}
            table.daemon.act(action | {"overrule": True}).raise_for_status()


def restart(table, *pages):
    table.daemon.kill()
    for page in pages:
        expect(page.locator("#app").get_by_text("Lost touch with the table")).to_be_visible()
    table.daemon.start()
    for page in pages:
        expect(page.locator("#app").get_by_text("Lost touch with the table")).to_have_count(0)
