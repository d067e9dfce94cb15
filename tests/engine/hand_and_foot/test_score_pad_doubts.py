import pytest
from hypothesis import given
from hypothesis import strategies as st

from slaptable_engine import IllegalMove
from slaptable_engine.chance import Chance
from slaptable_engine.game import TABLE
from tests.support.score_pad import Pad

OUT = {"went_out": True, "books": {"clean": 3, "dirty": 3}, "cards": 500}
NO_DIRTY_SEVENS = {"extends": "sevens", "melds": {"no_wilds": ["7"]}}


@pytest.mark.parametrize(
    ("rules", "entry", "doubt"),
    [
        ("ten-thousand", OUT | {"books": {"clean": 2, "dirty": 4}}, "still needs 1 clean book"),
        ("ten-thousand", OUT | {"books": 2100}, "which make at least 2,400"),
        ("ten-thousand", OUT | {"bonus": 0}, "a bonus of at least 100"),
        ("sevens", OUT, "still needs a book of 7s"),
        ("sevens", OUT | {"books": 1600}, "at least 1,900"),
        ("ten-thousand", {"left": {"red3": 9}}, "9 red 3s, but there are only 8 in the 4 decks"),
        ("classic", {"left": {"red3": 5}, "bonus": {"red_threes": 6}}, "11 red 3s"),
        ("six-rounds", {"cards": {"50": 5}, "left": {"50": 4}}, "9 jokers"),
        ("six-rounds", {"cards": {"20": 33}}, "33 cards worth 20, but there are only 32"),
        (
            "six-rounds",
            {"books": 700, "cards": 200},
            "No books add up to 700: each is worth 300 or",
        ),
        (
            "six-rounds",
            {"books": {"clean": 1}, "added": {"books": 500}, "cards": 65},
            "make at least 70",
        ),
        ("six-rounds", {"left": {"red3": 1}, "added": {"left": -33}}, "add up to 33"),
        ("six-rounds", {"cards": 483}, "No cards add up to 483"),
        ("six-rounds", {"left": -33}, "No left-over cards add up to 33"),
        ("six-rounds", {"cards": 4850}, "cannot make more than 2,160"),
        ("six-rounds", {"books": {"clean": 2}, "cards": {"10": 13}}, "hold at least 14 cards"),
        ("six-rounds", {"books": 1000, "cards": 65}, "make at least 70"),
        ("six-rounds", {"books": {"clean": 12}, "cards": 900}, "11 books at most"),
        ("sevens", {"books": {"clean_7": 2, "dirty_7": 1}, "cards": 300}, "one meld of 7s, not 3"),
        ("hand-knee-foot", {"books": {"clean_7": 4}, "cards": 300}, "take 28 7s.*only 24"),
        (NO_DIRTY_SEVENS, {"books": {"dirty_7": 1}, "cards": 100}, "of 7s cannot be made"),
        ("ten-thousand", {"books": {"wild": 4}, "cards": 800}, "take 28 wilds.*only 24"),
        ("ten-thousand", {"bonus": {"exact_grabs": 3}}, "2 players cannot make 3 exact grabs"),
    ],
)
def test_the_impossible_is_questioned(rules, entry, doubt):
    pad = Pad(rules=rules)
    assert len(pad.sum(**entry)["doubts"]) == 1
    with pytest.raises(IllegalMove, match=doubt):
        pad.score(1, **entry)


@pytest.mark.parametrize(
    ("rules", "entry"),
    [
        ("ten-thousand", {}),
        ("ten-thousand", OUT | {"books": 2400, "left": -535}),
        ("ten-thousand", OUT | {"books": {"clean": 3}, "added": {"books": 900}}),
        ("ten-thousand", {"left": {"red3": 8}}),
        ("six-rounds", {"went_out": True, "cards": 150}),
        ("six-rounds", {"books": 1000, "cards": 70}),
        ("sevens", OUT | {"books": {"clean": 2, "dirty": 2, "dirty_7": 1}}),
    ],
)
def test_the_merely_unlikely_is_not(rules, entry):
    assert Pad(rules=rules).sum(**entry)["doubts"] == []


def test_a_stored_score_stands_although_it_would_be_questioned_today():
    pad, entry = Pad(rules="sevens"), {"books": {"clean_7": 3}, "cards": 300}
    pad.game.apply(TABLE, {"type": "score", "round": 1, "team": 1, "entry": entry}, Chance([]))
    written = pad.state["entries"][0][0]
    assert (written["score"]["total"], written["overruled"]) == (1800, False)


def test_the_other_teams_entries_count():
    pad = Pad()
    pad.score(2, **OUT, left={"red3": 5})
    doubts = pad.sum(**OUT, left={"red3": 4})["doubts"]
    assert [doubt["line"] for doubt in doubts] == ["left", "bonus"]
    assert [doubt["text"] for doubt in doubts] == [
        "That makes 9 red 3s, with those already entered, but there are only 8 in the 4 decks.",
        "Only one team can go out, and Ben & Di already did.",
    ]
    assert pad.sum(team=2, **OUT, left={"red3": 8})["doubts"] == []


def test_a_lone_player_who_went_out_has_nothing_left():
    assert "no cards left over" in Pad(players=3).sum(**OUT, left=-5)["doubts"][0]["text"]


def test_the_table_may_overrule_and_the_sheet_says_so_until_it_is_corrected():
    pad = Pad()
    pad.score(1, overrule=True, went_out=True)
    pad.score(2, overrule=True, cards=50)
    assert pad.totals == [100, 50]
    assert [each["overruled"] for each in pad.state["entries"][0]] == [True, False]
    pad.correct(1, 1, **OUT)
    assert not pad.state["entries"][0][0]["overruled"]


@given(st.integers(0, 900), st.integers(0, 900), st.integers(0, 4000))
def test_typed_books_are_questioned_only_if_no_books_make_them(clean, dirty, typed):
    pad = Pad(rules={"extends": "six-rounds", "books": {"clean": clean, "dirty": dirty}})
    rests = range(typed, -1, -clean) if clean else [typed]
    possible = any(rest % dirty == 0 if dirty else rest == 0 for rest in rests)
    doubted = any("No books add up" in doubt["text"] for doubt in pad.sum(books=typed)["doubts"])
    assert doubted != possible
