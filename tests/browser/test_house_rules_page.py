import re
import tomllib

from playwright.sync_api import expect

from slaptable_engine.hand_and_foot.presets import PRESETS
from slaptable_engine.hand_and_foot.rules import KEYS
from tests.support.browser import PHONE, SMALL, assert_fits

NAME = "Zoë's <i>lake</i> / house?"


def test_rules_are_made_in_the_form_saved_and_played(table):
    table.seat("Ana", "Ben")
    page = table.screen(SMALL, "#/house-rules")
    page.get_by_role("region", name="Six rounds").get_by_text("Start from these").click()
    expect(page.locator(".hr-row")).to_have_count(len(KEYS))
    page.get_by_label("Name of these rules").fill(NAME)
    page.get_by_label("Card values: 8").fill("10")
    page.get_by_label("Opening minimums 1").fill("45")
    page.get_by_label("Piles passed", exact=True).select_option("Nothing is passed")
    page.get_by_label("Special books: add a rank").select_option("7")
    page.get_by_label("Special books: 7: clean").fill("1,500")
    page.get_by_label("Wild books needed", exact=True).fill("1")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("alert")).to_contain_text("“Wild books needed” needs a wild book")
    assert_fits(page)
    page.set_viewport_size(PHONE)
    assert_fits(page)
    page.get_by_role("button", name="Wild books needed: back to the usual").click()
    expect(page.get_by_role("alert")).to_be_empty()
    page.get_by_role("button", name="Save").click()

    with page.expect_download() as download:
        page.get_by_role("region", name=NAME).get_by_role("link", name="Export").click()
    assert tomllib.loads(download.value.path().read_text("utf-8")) == {
        "extends": "six-rounds",
        "name": NAME,
        "deal": {"passing": "none"},
        "cards": {"8": 10},
        "opening": {"minimums": [45, 90, 120, 150, 180, 210]},
        "books": {"by_rank": {"7": {"clean": 1500}}},
    }
    page.get_by_role("button", name="Delete").click()
    expect(page.get_by_role("region", name=NAME)).to_have_count(0)
    page.get_by_role("button", name="Undo").click()
    page.get_by_role("region", name=NAME).get_by_role("button", name="Change").click()
    expect(page.get_by_label("Special books: 7: clean")).to_have_value("1500")

    page.evaluate("location.hash = ''")
    page.get_by_role("button", name="Hand and Foot: Real cards").click()
    page.get_by_role("button", name=NAME).click()
    page.get_by_role("button", name="Start", exact=True).click()
    expect(page.get_by_role("region", name="Ana")).to_contain_text("Opens at 45")
    page.get_by_role("button", name="Rules", exact=True).click()
    expect(page.get_by_role("dialog")).to_contain_text("Red book of 7s1,500")


def test_a_file_is_imported_or_refused_with_the_cause(table):
    page = table.screen(SMALL, "#/house-rules")

    def choose(text):
        file = {"name": "ours.toml", "mimeType": "text/plain", "buffer": text.encode("utf-16")}
        page.get_by_label("Import a file").set_input_files(file)

    choose("extends = sevens")
    expect(page.get_by_role("alert")).to_contain_text("ours.toml: line 1")
    choose("#" * 100_000)
    expect(page.get_by_role("alert")).to_contain_text("larger than 32 KiB")
    choose("extends = “sevens”\r\nname = “Ours”\r\n[books]\r\nclean = 1,000")
    expect(page.get_by_label("Clean (red) book", exact=True)).to_have_value("1000")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("region", name="Ours")).to_contain_text("Like sevens")


def test_every_presets_rule_sheet_prints_on_one_page(table):
    page = table.screen(SMALL)
    for preset in PRESETS:
        page.evaluate("preset => location.hash = '#/house-rules/sheet/' + preset", preset)
        title = f"Hand and Foot: {preset.replace('-', ' ')}"
        expect(page.get_by_role("heading", name=title)).to_be_visible()
        expect(page.get_by_role("heading", name="Winning")).to_be_visible()
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1, (preset, paper)
    page.locator(".hr-sheet").evaluate("sheet => sheet.append(sheet.cloneNode(true))")
    assert len(re.findall(rb"/Type /Page\b", page.pdf())) > 1, "printing cuts a long sheet off"
