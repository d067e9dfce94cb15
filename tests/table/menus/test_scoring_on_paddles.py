import pytest

from tests.support.menus import menu, values


@pytest.fixture
def table(slaptable_table):
    slaptable_table.seat("Ana", "Ben", "Cy", "Dee")
    slaptable_table.start("hand-and-foot")
    return slaptable_table


def totals(table):
    return table.state()["sheet"]["totals"]


def test_a_round_is_scored_corrected_and_undone(table):
    table.slap({3: 0})  # an exact grab
    table.press_next()
    table.open_menu()
    table.choose("Score round 1", "Ana & Cy", "Clean books", "3")
    assert menu(table)["hold"] == "Dirty books"
    table.choose("Dirty books", "3", "Cards on the table", "6", "5", "5", "Rub out", "0", "Done")
    table.choose("Cards left over", "4", "5", "Done", "Went out")
    assert values(table)["Save"] == "3,205"  # 2,400 + 650 - 45 + 100 + 100
    table.choose("Save")
    assert menu(table)["hold"] == "Ben & Dee"
    table.choose("Ben & Dee", "Cards left over")
    table.slap({2: 0})
    table.choose("0", "0", "Done", "Back", "Ben & Dee", "Save")
    assert (totals(table), menu(table)["open"]) == ([3205, -100], False)

    table.open_menu()
    table.choose("Correct a round", "Round 1", "Ana & Cy", "Clean books", "4", "Save")
    assert totals(table) == [3705, -100]
    table.press_next(hold=True)
    assert totals(table) == [3205, -100]


def test_an_impossible_round_is_questioned(table):
    table.open_menu()
    table.choose("Score round 1", "Ana & Cy", "Went out", "Save")
    assert "clean" in menu(table)["page"]["note"]
    assert table.state()["entries"] == [[None, None]]
    table.choose("Save anyway")
    assert table.state()["entries"][0][0]["overruled"]


def test_a_partners_yes_is_filled_in(table):
    table.start("hand-and-foot", rules="six-rounds")
    for action in ({"type": "begin"}, {"type": "ask", "seat": 1}, {"type": "answer", "yes": True}):
        table.act(action)
    table.open_menu()
    table.choose("Score round 1", "Ana & Cy")
    assert values(table)["Went out"] == "Yes"


def test_an_untouched_pad_is_questioned(table):
    table.open_menu()
    table.choose("Score round 1", "Ana & Cy", "Save")
    assert menu(table)["page"]["note"] == "Nothing has been entered."
    assert table.state()["entries"] == [[None, None]]


def test_figures_outlast_the_menu_and_an_undo_until_they_are_dropped(table):
    table.open_menu()
    table.choose("Score round 1", "Ana & Cy", "Cards on the table", "8", "5", "Done")
    table.choose("Cards on the table", "Done", "Back", "Back", "Back to the game")
    table.open_menu()
    table.choose("Score round 1", "Ana & Cy", "Save", "Back", "Back to the game")
    assert table.state()["entries"][0][0]["score"]["total"] == 85
    table.press_next(hold=True)
    table.open_menu()
    table.choose("Score round 1", "Ana & Cy")
    assert values(table)["Cards on the table"] == "85"
    table.choose("Start again")
    assert values(table)["Save"] == "0"
    table.choose("Back", "Back", "Back to the game")
    table.open_menu()
    table.choose("Score round 1", "Ana & Cy", "Bring back")
    assert values(table)["Save"] == "85"


def test_a_total_alone_is_saved_and_corrected_into_lines_and_back(table):
    def written():
        return table.state()["entries"][0][0]

    table.open_menu()
    table.choose("Score round 1", "Ana & Cy", "Just the total", *"345", "Minus", "Done", "Save")
    assert (written()["entry"]["total"], written()["overruled"]) == (-345, False)
    table.choose("Ana & Cy", "Cards on the table", *"85", "Done", "Save")
    assert written()["score"] == {"books": 0, "cards": 85, "left": 0, "bonus": 0, "total": 85}
    table.open_menu()
    table.choose("Correct a round", "Round 1", "Ana & Cy", "Just the total", *"90", "Done", "Save")
    assert written()["entry"]["total"] == 90


def test_the_rules_own_lines_are_counted(table):
    lines = [{"label": "Open wilds", "points": -2000}]
    table.start("hand-and-foot", rules={"extends": "classic", "bonus": {"own_lines": lines}})
    table.open_menu()
    table.choose("Score round 1", "Ana & Cy", "Open wilds", "2", "Save")
    assert table.state()["entries"][0][0]["score"]["bonus"] == -4000


class TestBesideAnotherDevice:
    def write(self, table, kind, team=1, **entry):
        table.act({"type": kind, "round": 1, "team": team, "entry": entry})

    def entry(self, table):
        entry = table.state()["entries"][0][0]["entry"]
        return entry["cards"], entry["left"]

    def test_corrections_of_different_lines_are_both_kept(self, table):
        self.write(table, "score", cards=200, left=-20)
        table.open_menu()
        table.choose("Correct a round", "Round 1", "Ana & Cy", "Cards left over", "5", "Done")
        self.write(table, "correct", cards=250, left=-20)
        table.choose("Save")
        assert self.entry(table) == (250, -5)

    def test_a_line_that_both_have_entered_is_questioned(self, table):
        table.open_menu()
        table.choose("Score round 1", "Ana & Cy", "Cards left over", "5", "Done")
        self.write(table, "score", cards=200, left=-20)
        table.choose("Save")
        assert "Cards left over" in menu(table)["page"]["note"]
        table.choose("Save anyway")
        assert self.entry(table) == (200, -5)

    def test_a_total_and_lines_are_questioned_and_never_mixed(self, table):
        table.open_menu()
        table.choose("Score round 1", "Ana & Cy", "Cards left over", "5", "Done")
        self.write(table, "score", total=2345)
        table.choose("Save")
        assert menu(table)["page"]["note"] == "Another device has entered 2,345 for the round."
        table.choose("Take theirs")
        assert values(table)["Save"] == "2,345"

    def test_different_books_are_questioned_and_never_added_up(self, table):
        table.open_menu()
        table.choose("Score round 1", "Ana & Cy", "Clean books", "1")
        self.write(table, "score", books={"dirty": 1}, cards=200)
        table.choose("Save")
        assert menu(table)["page"]["note"] == "Another device has entered 300 for Books."
        assert table.state()["entries"][0][0]["score"]["books"] == 300
        table.choose("Change it")
        assert values(table)["Save"] == "700"
        table.choose("Save", "Take theirs")
        assert values(table)["Save"] == "500"

    def test_counts_are_added_to_figures_that_were_typed(self, table):
        self.write(table, "score", books=800, cards=300, bonus=50)
        table.open_menu()
        table.choose("Correct a round", "Round 1", "Ana & Cy")
        table.choose("Clean books", "1", "Exact grab", "1")
        shown = values(table)
        assert (shown["Books as a figure"], shown["Further bonus"]) == ("800", "50")
        table.choose("Save")
        assert table.state()["entries"][0][0]["score"]["total"] == 1300 + 300 + 150

    def test_a_round_that_is_taken_back_meanwhile_says_so(self, table):
        for team in (1, 2):
            self.write(table, "score", team, cards=200)
        table.open_menu()
        table.choose("Score round 2", "Ana & Cy")
        table.act({"type": "undo"})
        assert "taken it off the sheet" in menu(table)["page"]["note"]
        table.choose("Back to the game")
        assert not menu(table)["open"]
