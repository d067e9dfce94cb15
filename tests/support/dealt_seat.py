"""Presses and checks the parts of a seat's page in dealt Hand and Foot."""

from playwright.sync_api import expect


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def press(page, *names):
    for name in names:
        button(page, name).click()


def await_the_draw(page):
    """Cuts short the pause before the page draws by itself."""
    page.wait_for_function(
        """() => {
          document.querySelector(".hfd-drawing")?.getAnimations()[0]?.finish();
          return document.querySelector(".hfd-mark-new");
        }"""
    )


def lift(page, *ranks):
    for rank in ranks:
        page.locator(f"[data-rank='{rank}']").tap()


def expect_melds(page, *labels):
    """Checks the first team's board."""
    melds = page.get_by_role("region", name="Board of Ana & Cy").locator("[data-meld]")
    expect(melds).to_have_count(len(labels))
    for index, label in enumerate(labels):
        expect(melds.nth(index)).to_have_attribute("aria-label", label)


def expect_toast(page, words):
    expect(page.locator(".toast").last).to_contain_text(words)
