import re
import tomllib
from pathlib import Path

from playwright.sync_api import expect

from slaptable.store.store import Store
from slaptable_engine.hand_and_foot.rules.model import KEYS
from slaptable_engine.hand_and_foot.rules.presets import TITLES
from tests.support.browser import PHONE, SMALL, Table, assert_fits
from tests.support.daemon import LAN_FLAGS, Daemon

NAME = "Zoë's <i>lake</i> / house?"
LETTER_WITHIN_INCH_MARGINS = {"width": 624, "height": 864}


def test_rules_are_made_in_the_form_saved_and_played(table):
    table.seat("Ana", "Ben")
    page = table.screen(SMALL, "#/house-rules")
    page.get_by_role("region", name="Six rounds").get_by_text("Start from these").click()
    expect(page.locator(".hr-row")).to_have_count(len(KEYS))
    page.get_by_label("Name of these rules").fill(NAME)
    page.get_by_label("Card values: 7").press("Enter")
    page.keyboard.type("10")
    page.get_by_label("Opening minimums 1").fill("45")
    page.get_by_label("Piles passed", exact=True).select_option("Nothing is passed")
    page.get_by_label("Special books: add a rank").select_option("7")
    page.get_by_label("Special books: 7: clean").fill("1,500")
    page.get_by_role("button", name="Add a line").click()
    page.get_by_label("Your own lines 1: what for").fill("Unfinished wild meld")
    page.get_by_label("Your own lines 1: points").fill("-2,000")
    page.get_by_label("Wild books needed", exact=True).fill("1")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_role("alert")).to_contain_text("“Wild books needed” needs a wild book")
    assert_fits(page)
    page.set_viewport_size(PHONE)
    assert_fits(page)
    page.get_by_role("button", name="Wild books needed: back to the usual").click()
    expect(page.get_by_role("alert")).to_be_empty()
    page.get_by_role("button", name="Save", exact=True).click()

    with page.expect_download() as download:
        page.get_by_role("region", name=NAME).get_by_role("link", name="Export").click()
    assert tomllib.loads(download.value.path().read_text("utf-8")) == {
        "extends": "six-rounds",
        "name": NAME,
        "deal": {"passing": "none"},
        "cards": {"8": 10},
        "opening": {"minimums": [45, 90, 120, 150, 180, 210]},
        "books": {"by_rank": {"7": {"clean": 1500}}},
        "bonus": {"own_lines": [{"label": "Unfinished wild meld", "points": -2000}]},
    }
    page.get_by_role("button", name="Delete").click()
    expect(page.get_by_role("region", name=NAME)).to_have_count(0)
    page.reload()
    page.get_by_role("button", name=f"Bring back {NAME}").click()
    expect(page.locator(".toast")).to_be_visible()
    page.emulate_media(media="print")
    expect(page.locator(".toast")).to_be_hidden(timeout=500)
    page.emulate_media(media="screen")
    page.get_by_role("region", name=NAME).get_by_role("button", name="Change").click()
    expect(page.get_by_label("Special books: 7: clean")).to_have_value("1500")

    page.evaluate("location.hash = ''")
    page.get_by_role("button", name="Hand and Foot: Real cards").click()
    page.get_by_role("button", name=NAME).click()
    page.get_by_role("button", name="Start", exact=True).click()
    expect(page.get_by_role("region", name="Ana")).to_contain_text("Opens at 45")
    page.get_by_role("button", name="Rules", exact=True).click()
    expect(page.get_by_role("dialog")).to_contain_text("Red book of 7s1,500")


def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def saved(table):
    return {each["name"]: each["rules"] for each in table.call("GET", "/api/house-rules")["saved"]}


def test_answers_find_rules_that_are_kept_unsaved_through_a_reload_and_a_visit_elsewhere(table):
    page = table.screen(SMALL, "#/house-rules")
    click(page, "Find your rules")
    for answer in ("After 6 rounds", "The top 5", "2 and 2"):
        click(page, answer)
    found = page.get_by_role("region", name="Your rules")
    expect(found).to_contain_text("Six rounds, with 2 differences")
    expect(found).to_contain_text("Clean (red) books needed2 (was 0)")
    expect(found).to_contain_text("2 red books and 2 black books")
    assert_fits(page)
    click(page, "Use these")

    page.get_by_label("Name of these rules").fill("Cabin")
    page.get_by_label("Add a round").select_option("From round 3")
    page.get_by_label("From round 3: change a rule").select_option("Cards drawn")
    page.get_by_label("From round 3: Cards drawn", exact=True).fill("4")
    page.get_by_label("Card values: 8").fill("")
    expect(page.get_by_role("alert")).to_contain_text("“Card values: 8” must be a whole number")
    page.reload()
    expect(page.get_by_text("Unsaved")).to_be_visible()
    page.get_by_label("Card values: 8").fill("10")
    expect(page.locator("#hr-differences")).to_contain_text("From round 3: Cards drawn4 (was 2)")
    page.evaluate("location.hash = ''")
    page.evaluate("location.hash = '#/house-rules'")
    page.get_by_role("region", name="Unsaved: Cabin").get_by_text("Carry on").click()
    click(page, "Save")

    page.get_by_role("region", name="Cabin", exact=True).get_by_text("Change", exact=True).click()
    rules = saved(table)["Cabin"]
    assert (rules["cards"]["8"], rules["from_round"]) == (10, {"3": {"turn": {"draw": 4}}})
    expect(page.get_by_label("Name of these rules")).to_have_value("Cabin")
    expect(page.get_by_text("Unsaved")).to_have_count(0)
    page.get_by_label("Card values: 8").fill("15")
    click(page, "All rules")
    click(page, "Discard the changes")
    click(page, "Change")
    expect(page.get_by_label("Card values: 8")).to_have_value("10")


def test_a_draft_that_only_spells_what_it_was_opened_on_is_asked_if_that_has_changed(table):
    page = table.screen(SMALL, "#/house-rules")
    for name, dirty in (("Kept", 300), ("Changed", 200)):
        rules = {"extends": "classic", "name": name}
        table.call("POST", "/api/house-rules/saved", {"rules": rules})
        page.goto(f"{page.url.split('#')[0]}#/house-rules/edit/{name}")
        page.reload()
        page.get_by_label("Clean (red) book", exact=True).fill("600")
        page.evaluate(
            """() => {
              const [draft] = JSON.parse(localStorage["slaptable.hand-and-foot.drafts"]);
              draft.opened = JSON.stringify(draft.opened).replaceAll('"', "");
              localStorage["slaptable.hand-and-foot.drafts"] = JSON.stringify([draft]);
            }"""
        )
        change = {"rules": rules | {"books": {"dirty": dirty}}, "replaces": name}
        table.call("POST", "/api/house-rules/saved", change)
        page.reload()
        click(page, "Save")
        if name == "Changed":
            click(page, "Keep both")
        expect(page.get_by_role("region", name=name, exact=True)).to_be_visible()
        books = saved(table)[name]["books"]
        assert (books["clean"], books["dirty"]) == (600, dirty)


def test_rules_saved_before_a_preset_took_their_name_are_changed_and_played(browser, tmp_path):
    name = "pennies-from-heaven"
    with Store(tmp_path) as store:
        old = {"extends": "six-rounds", "name": name, "opening": {"minimums": [45]}}
        store.documents.put("house-rules", name, old)
    with Daemon(tmp_path, *LAN_FLAGS) as daemon, Table(browser, daemon) as table:
        table.seat("Ana", "Ben")
        page = table.screen(SMALL, "#/house-rules")
        page.get_by_role("region", name=f"{name} (ours)").get_by_text("Change").click()
        page.get_by_label("Opening minimums 1").fill("55")
        click(page, "Save")
        preset = page.get_by_role("region", name="Pennies from Heaven")
        preset.get_by_text("Start from these").click()
        expect(page.get_by_label("Opening minimums 1")).to_have_value("50")

        page.evaluate("location.hash = ''")
        page.get_by_role("button", name="Hand and Foot: Real cards").click()
        for choice in ("Pennies from Heaven", f"{name} (ours)"):
            click(page, choice)
            expect(page.locator(".hf-rule-choices [aria-pressed=true]")).to_have_text(choice)
        click(page, "Start")
        expect(page.get_by_role("region", name="Ana")).to_contain_text("Opens at 55")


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
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_role("region", name="Ours")).to_contain_text("Like Sevens")


def test_the_rule_sheet_of_every_preset_and_shipped_file_prints_on_one_page(table):
    titles = dict(TITLES)
    for file in (Path(__file__).parents[2] / "docs/house-rules").glob("*.toml"):
        rules = tomllib.loads(file.read_text("utf-8"))
        titles[table.call("POST", "/api/house-rules/saved", {"rules": rules})["id"]] = rules["name"]
    page = table.screen(LETTER_WITHIN_INCH_MARGINS)
    page.emulate_media(media="print")

    def height(rules_id):
        page.evaluate("id => location.hash = '#/house-rules/sheet/' + id", rules_id)
        sheet = page.locator(".hr-sheet", has_text=f"Hand and Foot: {titles[rules_id]}")
        return sheet.evaluate("sheet => sheet.getBoundingClientRect().bottom")

    tallest = max(titles, key=height)
    assert height(tallest) <= LETTER_WITHIN_INCH_MARGINS["height"], titles[tallest]
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1, paper
    page.locator(".hr-sheet").evaluate("sheet => sheet.append(sheet.cloneNode(true))")
    assert len(re.findall(rb"/Type /Page\b", page.pdf())) > 1, "printing cuts a long sheet off"
