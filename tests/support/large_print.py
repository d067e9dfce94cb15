"""Holds a page to the bar for weak eyes, on a small phone either way up."""

import os
from pathlib import Path

UPRIGHT = {"width": 360, "height": 640}
ON_ITS_SIDE = {"width": 640, "height": 360}
LEAST_PX = 14

HARDEST = [(UPRIGHT, 100), (UPRIGHT, 200), (ON_ITS_SIDE, 200)]
EVERY_WAY = [*HARDEST, (ON_ITS_SIDE, 100), (UPRIGHT, 150)]

_PRINT_FAULTS = Path(__file__).with_name("print_faults.js").read_text()
# Chromium applies a size from its debugging protocol only to a page that is styled afresh.
_RESTYLE = """() => {
  const root = document.documentElement;
  root.style.display = "none";
  root.getBoundingClientRect();
  root.style.display = "";
}"""
_TWO_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


def set_text_size(page, percent):
    """Changes the browser's own text size, as a device's settings do."""
    session = page.context.new_cdp_session(page)
    session.send("Page.setFontSizes", {"fontSizes": {"standard": 16 * percent // 100}})
    page.evaluate(_RESTYLE)
    in_force = "document.documentElement.style.getPropertyValue('--device-text')"
    page.wait_for_function(f"() => {in_force} == {percent / 100}")
    page.evaluate(_TWO_FRAMES)


def set_menu_size(page, percent):
    """Changes the size that the menu offers, without opening the menu."""
    page.evaluate("(size) => { localStorage['slaptable.text-size'] = size; }", percent / 100)
    page.evaluate("dispatchEvent(new Event('resize'))")
    page.evaluate(_TWO_FRAMES)


def print_faults(page, percent=100):
    """Lists small, cut, broken or overlaid text, sideways scrolling, and a paddle out of view."""
    return page.evaluate(_PRINT_FAULTS, LEAST_PX * percent / 100)


def each_way(page, ways=HARDEST):
    """Lays the page out at each size of window and text in turn, and then puts it back."""
    before = page.viewport_size
    for size, percent in ways:
        page.set_viewport_size(size)
        set_text_size(page, percent)
        yield size, percent
    page.set_viewport_size(before)
    set_text_size(page, 100)


def assert_reads_well(page, name, ways=HARDEST):
    """Checks the page each way. With PICTURES set to a folder, it leaves screenshots there."""
    faults = []
    for size, percent in each_way(page, ways):
        way = f"{name}-{size['width']}x{size['height']}-{percent}"
        faults += [f"{way}: {fault}" for fault in print_faults(page, percent)]
        if folder := os.environ.get("PICTURES"):
            page.screenshot(path=Path(folder, f"{way}.png"))
    assert not faults, "\n".join(faults)
