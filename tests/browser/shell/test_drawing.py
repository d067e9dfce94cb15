"""The shared drawing code, on a page with no table behind it."""

import pytest
from playwright.sync_api import expect

from slaptable.web.app import STATIC

BLANK = '<html class="on-seat"><link rel="stylesheet" href="/css/base.css"><div id="app"></div>'


@pytest.fixture
def page(browser):
    def serve(route):
        path = route.request.url.removeprefix("http://table.test/")
        if path:
            route.fulfill(path=STATIC / path)
        else:
            route.fulfill(body=BLANK, content_type="text/html")

    page = browser.new_page()
    page.route("**/*", serve)
    page.goto("http://table.test/")
    page.evaluate(
        """async () => {
          for (const name of ["dom", "widgets", "chart", "format"]) {
            Object.assign(window, await import(`/lib/${name}.js`));
          }
          window.show = (...content) => patch(app, content);
        }"""
    )
    yield page
    page.close()


def test_patching_keeps_the_elements_that_stay(page):
    outcome = page.evaluate(
        """() => {
          const item = (key) => h("li", { key }, key);
          const draw = (warn, keys) =>
            show(warn && h("p", null, "!"), h("p.pulse"), h("ul", null, keys.map(item)));
          draw(false, ["a", "b", "c"]);
          const [animation] = document.getAnimations();
          const c = app.querySelector("li:last-child");
          draw(true, ["c", "d", "a", "a"]);
          return [app.textContent, c === app.querySelector("li"),
                  document.getAnimations()[0] === animation];
        }"""
    )
    assert outcome == ["!cdaa", True, True]


def test_attributes_and_styles_come_and_go(page):
    outcome = page.evaluate(
        """() => {
          const props = { disabled: true, "aria-pressed": false, style: { "--x": 0 } };
          show(h("button.a", { ...props, class: ["b", false] }, 0));
          const before = app.innerHTML;
          show(h("button", { disabled: false }, "<b>"), h("svg", null, h("circle")));
          return [before, app.firstChild.outerHTML,
                  app.querySelector("circle") instanceof SVGElement];
        }"""
    )
    assert outcome == [
        '<button disabled="" aria-pressed="false" class="a b" style="--x: 0;">0</button>',
        '<button style="">&lt;b&gt;</button>',
        True,
    ]


def test_a_redraw_leaves_typing_alone(page):
    draw = "([warn, value]) => show(warn && h('p', null, '!'), h('input', { value }))"
    page.evaluate(draw, [False, ""])
    page.locator("input").press_sequentially("An")
    page.evaluate(draw, [True, ""])
    page.keyboard.type("a")
    expect(page.locator("input")).to_have_value("Ana")
    page.evaluate(draw, [True, "Ben"])
    expect(page.locator("input")).to_have_value("Ben")


def test_a_dialog_closes_on_escape_and_gives_the_focus_back(page):
    page.evaluate(
        """() => {
          let open = false;
          const question = () => dialog({ title: "Sure?", onclose: () => (open = false) }, "Text");
          mount(app, () => [button("Ask", () => (open = true)), open && question()], reportError);
        }"""
    )
    page.get_by_text("Ask").click()
    expect(page.get_by_role("dialog", name="Sure?")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_have_count(0)
    expect(page.get_by_text("Ask")).to_be_focused()


def test_a_chart_has_round_rows_and_reads_out_its_figures(page):
    draw = (
        "points => show(lineChart({ title: 'Race', series: [{ name: 'Ana', place: 1, points }] }))"
    )
    page.evaluate(draw, [[1, -300], [2, 1700]])
    expect(page.locator(".chart-row")).to_have_text(["0", "500", "1,000", "1,500", "2,000"])
    expect(page.get_by_role("listitem")).to_have_text("Ana. 1: −300; 2: 1,700")
    for points in ([], [[1, 0]], [[1, -300]]):
        page.evaluate(draw, points)
        assert "NaN" not in page.inner_html("#app")
        assert "Infinity" not in page.inner_html("#app")


def luminance(colour):
    channels = (value / 255 for value in bytes.fromhex(colour.removeprefix("#")))
    red, green, blue = (
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def test_text_has_aa_contrast_on_felt_on_paper_and_on_every_place(page):
    page.add_style_tag(url="/css/widgets.css")
    inks = ["--ink", "--muted", "--accent", "--good", "--bad"]
    pairs = [("felt", ink, "--felt-lit") for ink in inks]
    pairs += [("paper", ink, "--cream") for ink in inks]
    pairs += [(f"place-{place}", "--dark", "--seat") for place in range(1, 9)]
    for surface, *names in pairs:
        colours = page.evaluate(
            """([surface, names]) => {
              app.className = surface;
              return names.map((name) => getComputedStyle(app).getPropertyValue(name));
            }""",
            [surface, names],
        )
        darker, lighter = sorted(map(luminance, colours))
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, (surface, names)
