from collections import Counter

import pytest

from slaptable_engine.hand_and_foot import Score, load_rules, parse_cards
from slaptable_engine.hand_and_foot.rules.books import Book, missing_books
from slaptable_engine.hand_and_foot.rules.melds import make_meld
from slaptable_engine.hand_and_foot.rules.table_setup import TableSetup
from slaptable_engine.hand_and_foot.scoring.score import Tally, meld_points, score
from slaptable_engine.hand_and_foot.scoring.sheet import Sheet


def scored(rules, closed=(), open=(), left="", **others):
    rules = load_rules(rules)
    melds = [make_meld(rules, parse_cards(text), text in closed) for text in (*closed, *open)]
    return score(rules, Tally.of(melds, parse_cards(left), **others))


def sheet(rules, *rounds):
    seating = TableSetup.of(load_rules(rules), 4)
    return Sheet(seating, ("Us", "Them"), tuple(tuple(map(Score, row)) for row in rounds))


@pytest.mark.parametrize(
    ("preset", "tens", "fives"),
    [
        ("ten-thousand", "9 10 J Q K", "4 5 6 7 8"),
        ("six-rounds", "10 J Q K", "4 5 6 7 8 9"),
        ("sevens", "10 J Q K", "4 5 6 7 8 9"),
        ("classic", "8 9 10 J Q K", "4 5 6 7"),
    ],
)
def test_card_values(preset, tens, fives):
    values = dict.fromkeys(tens.split(), 10) | dict.fromkeys(fives.split(), 5)
    assert load_rules(preset).card_points == values | {"joker": 50, "2": 20, "A": 20}


@pytest.mark.parametrize(
    ("preset", "red", "black"),
    [("ten-thousand", -500, 0), ("six-rounds", -300, 0), ("classic", -100, -5)],
)
def test_threes_left_over(preset, red, black):
    assert (scored(preset, left="3H").left, scored(preset, left="3S").left) == (red, black)


def test_a_team_scores_books_plus_every_card_on_its_boards_less_what_is_left():
    result = scored(
        "ten-thousand",
        closed=["J*7", "K K K K 2 2 joker"],
        open=["9 9 9"],
        left="3H 3S 10",
        went_out=True,
        exact_grabs=2,
    )
    assert result == Score(books=800, cards=230, left=-510, bonus=300)
    assert result.total == 820


def test_book_bonuses():
    books = ["K*7", "K*6 2", "2*4 joker*3"]
    assert [scored("ten-thousand", [book]).books for book in books] == [500, 300, 700]
    assert [scored("six-rounds", [book]).books for book in books[:2]] == [500, 300]


def test_only_closed_books_score_unless_books_close_at_seven():
    assert scored("ten-thousand", open=["K*8"]).books == 0
    assert scored("six-rounds", open=["K*7"]).books == 500


def test_six_rounds_has_no_bonus_for_going_out():
    assert scored("six-rounds", went_out=True).bonus == 0


def test_classic_pays_for_red_threes_laid_down():
    assert scored("classic", red_threes=3, went_out=True).bonus == 400


def test_a_rank_may_have_its_own_bonus():
    rules = {"extends": "six-rounds", "books": {"by_rank": {"7": {"clean": 1500}}}}
    assert [scored(rules, [book]).books for book in ("7*7", "7*6 2", "8*7")] == [1500, 300, 500]


@pytest.mark.parametrize(
    ("preset", "opening", "points"),
    [
        ("ten-thousand", "J J J K K joker", 100),
        ("six-rounds", "A A A", 60),
        ("six-rounds", "A A 2", 60),
    ],
)
def test_worked_openings(preset, opening, points):
    assert meld_points(load_rules(preset), parse_cards(opening)) == points


def test_an_open_wild_book_adds_only_its_cards():
    books = ["4*7", "5*7", "6*7", "7*6 2", "8*6 2", "9*6 2"]
    with_wilds = scored("ten-thousand", books, open=["2*5"])
    assert with_wilds.books == 2400
    assert with_wilds.cards == scored("ten-thousand", books).cards + 100


def test_worked_six_rounds_books():
    assert scored("six-rounds", ["A*6 2", "4*6 2", "7*6 2", "K*7"]).books == 1400
    assert scored("six-rounds", ["A*6 2", "4*6 2", "7*6 2"]).cards == 240


def test_a_wild_book_is_neither_clean_nor_dirty():
    needs = missing_books(load_rules("ten-thousand"), {Book("wild"): 6})
    assert needs == ["3 clean books", "3 dirty books"]


@pytest.mark.parametrize(
    ("red", "black", "missing"),
    [
        ("K Q 7", "4 5", []),
        ("K Q", "4 5 7", []),
        ("K 7", "4 5", ["1 red book"]),
        ("K Q", "4 7", ["1 black book"]),
        ("K Q J", "4 5", ["a book of 7s"]),
        ("K 7", "4 5 7", []),
        ("K Q 7", "4 7", []),
    ],
)
def test_sevens_needs_five_different_books(red, black, missing):
    books = [Book("clean", rank) for rank in red.split()]
    books += [Book("dirty", rank) for rank in black.split()]
    assert missing_books(load_rules("sevens"), Counter(books)) == missing


@pytest.mark.parametrize(
    ("total", "minimum"),
    [(-500, 50), (0, 50), (2995, 50), (3000, 90), (6575, 90), (6995, 90), (7000, 120)],
)
def test_ten_thousand_opens_by_the_teams_score(total, minimum):
    assert sheet("ten-thousand", (total, 0)).minimums() == (minimum, 50)


@pytest.mark.parametrize(
    ("preset", "minimums"),
    [("six-rounds", [60, 90, 120, 150, 180, 210]), ("classic", [50, 90, 120, 150])],
)
def test_a_game_of_set_rounds_opens_by_the_round_and_ends_after_the_last(preset, minimums):
    sheets = [sheet(preset, *[(9000, 9005)] * played) for played in range(len(minimums) + 1)]
    assert [each.minimums()[0] for each in sheets[:-1]] == minimums
    assert [each.winners for each in sheets] == [()] * len(minimums) + [(2,)]


def test_the_game_ends_after_the_round_in_which_a_team_reaches_ten_thousand():
    assert not sheet("ten-thousand", (9995, 0)).over
    assert sheet("ten-thousand", (9995, 0), (5, 0)).winners == (1,)


def test_if_several_pass_ten_thousand_the_highest_wins():
    assert sheet("ten-thousand", (10_500, 10_505)).winners == (2,)


def test_a_tie_past_ten_thousand_plays_another_round():
    tied = sheet("ten-thousand", (10_000, 10_000))
    assert (tied.over, tied.progress) == (False, "Round 2, to break the tie")
    assert tied.with_round((Score(left=-10), Score(left=-20))).winners == (1,)


def test_a_tie_after_six_rounds_is_shared():
    assert sheet("six-rounds", *[(100, 100)] * 6).winners == (1, 2)


def test_a_game_that_never_nears_its_target_ends_after_a_hundred_rounds_with_no_winner():
    assert not sheet("ten-thousand", *[(-5, -10)] * 99).over
    full = sheet("ten-thousand", *[(-5, -10)] * 100)
    assert (full.over, full.winners) == (True, ())


def test_totals_minimums_and_the_winner_follow_a_correction():
    before = sheet("ten-thousand", (5000, 100), (5000, 100))
    after = before.with_round((Score(500), Score(3000)), number=1)
    assert (before.over, after.over) == (True, False)
    assert (after.totals, after.minimums(2), after.minimums()) == ((5500, 3100), (50, 90), (90, 90))
    assert [side.best_round for side in after.standing().sides] == [5000, 3000]
