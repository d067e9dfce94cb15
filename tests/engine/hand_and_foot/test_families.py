"""Other families' published rules, as the files in docs/house-rules/ express them."""

import tomllib
from pathlib import Path
from random import Random

import pytest

from slaptable_engine.hand_and_foot import Round, Score, load_rules, position
from slaptable_engine.hand_and_foot.rules.books import Book, missing_books
from slaptable_engine.hand_and_foot.scoring.round_file import read_round
from slaptable_engine.hand_and_foot.scoring.score import Tally, score
from tests.support.hand_and_foot import play_round_at_random, refused

DOCS = Path(__file__).parents[3] / "docs"
FILES = sorted((DOCS / "house-rules").glob("*.toml"))
FAMILIES = {path.stem: load_rules(tomllib.loads(path.read_text("utf-8"))) for path in FILES}


def openings(rules):
    return [rules.minimum(number, 0) for number in range(1, rules.rounds + 1)]


def scored(family, **team):
    """One team's round, as it would be written in a round file."""
    rules = FAMILIES[family]
    [(_, tally)] = read_round(rules, {"team": {"name": "Us", **team}})
    return score(rules, tally)


@pytest.mark.parametrize("family", FAMILIES)
def test_a_round_can_be_played_to_its_end(family):
    rules = FAMILIES[family]
    game = Round.deal(rules, players=min(max(4, rules.fewest_players), rules.most_players))
    assert play_round_at_random(game, Random(0), eagerness=0.95) > 20


def test_each_file_names_its_source_and_has_a_row_in_the_docs():
    page = (DOCS / "house-rules.md").read_text("utf-8")
    for path in FILES:
        assert path.read_text("utf-8").startswith("# After http"), path.name
        assert f"](house-rules/{path.name}) |" in page, path.name


@pytest.mark.parametrize(
    ("family", "team", "total"),
    [
        ("hengames", {"closed": "K*7"}, 570),
        ("pvp-guide", {"closed": "K*7"}, 570),
        ("hintze", {"red_threes": 5}, 500),
        ("hintze", {"red_threes": 8}, 1100),
    ],
)
def test_a_score_that_an_account_works_out_is_the_same_here(family, team, total):
    assert scored(family, **team).total == total


def test_the_books_that_accounts_give_as_examples_score_alike():
    assert scored("hintze", closed="9*5 2 2").books == 300
    assert scored("palanjam", closed="9*14").books == 500
    before = scored("radioactivesob", left="red3 red3")
    after = scored("radioactivesob", left="red3 red3", closed="K*7")
    assert (before.left + before.books, after.left + after.books) == (-1000, -500)


@pytest.mark.parametrize(
    ("family", "number", "melds", "points"),
    [
        ("fliesen", 2, ["K*4", "A*4"], 120),
        ("spur", 1, ["K K K", "8 8 2"], 60),
        ("hengames", 1, ["K*5"], 50),
        ("pvp-guide", 1, ["9 9 9 2"], 50),
    ],
)
def test_an_opening_that_an_account_works_out_opens_here(family, number, melds, points):
    assert scored(family, open=melds).cards == points >= FAMILIES[family].minimum(number, 0)


def test_what_hengames_gives_as_refused_is_refused():
    game = position(FAMILIES["hengames"], hand="4 4 4 8 8 8 2*4 K K")
    with refused("50"):
        game.play("4 4 4")
    with refused("at least as many naturals as wilds"):
        game.play("8 8 8 2*4")


def test_shmemcat_scores_red_threes_by_number_and_a_broken_pile_by_its_own_lines():
    out = {"closed": ["K*7", "Q*6 2"], "went_out": True}
    assert scored("shmemcat", red_threes=2, **out).bonus == -500
    assert scored("shmemcat", closed=["4H 5H 6H 7H 8H 9H 10H JH", "2*7"]).books == 1350 + 500
    lines = ["Red 3 in a broken pile", "Red 3, of three or more"] * 3
    assert scored("shmemcat", red_threes=3, left="A", own_lines=lines).total == -5


def test_pennies_pays_1000_for_eight_red_threes_but_only_with_a_book_of_sevens():
    books = ["7*6 2", "2*7", "K*7", "Q*6 2"]
    assert scored("pennies-rummy-games", red_threes=8, closed=books, went_out=True).bonus == 1100
    assert scored("pennies-rummy-games", red_threes=8, closed=books[1:]).bonus == -1000


# What each account states for a clean book, a dirty one, clean 7s, an 8, a 9, and a red and a
# black 3 left over. None where it is silent.
STATED = {
    "berta": (500, 300, 500, 10, 10, -100, -5),
    "bohme": (500, 300, 500, 10, 10, -100, None),
    "delaney": (300, 100, 300, 10, 10, -5, -5),
    "fliesen": (500, 300, 500, 5, 5, -500, -300),
    "formsbirds": (500, 300, 500, None, None, None, None),
    "gazer": (500, 300, 500, 10, 10, None, -100),
    "hand-foot-toe": (500, 300, 2000, 10, 10, -100, -5),
    "hengames": (500, 300, 500, 10, 10, -5, -5),
    "hintze": (500, 300, 5000, 10, 10, -500, -100),
    "jamesacz": (500, 300, 500, 10, 10, None, -5),
    "kcils": (500, 300, 500, 5, 10, -500, -300),
    "laguna-woods": (500, 300, 5000, None, None, None, None),
    "palanjam": (500, 300, 500, 10, 10, -300, -5),
    "pennies-rummy-games": (500, 300, 1500, None, None, None, None),
    "pierson": (500, 300, 1500, 10, 10, None, None),
    "progressive": (500, 300, 1000, None, None, None, None),
    "pvp-guide": (500, 300, 500, 10, 10, -100, -5),
    "radioactivesob": (500, 300, 500, 5, 5, -500, -5),
    "roth": (500, 300, 500, 5, 5, -500, 0),
    "rsgel": (500, 300, 5000, 10, 10, -500, -100),
    "shmemcat": (500, 300, 500, 5, 10, -300, -100),
    "spur": (None, None, None, 5, 10, -300, -5),
    "thrawnis": (500, 300, 1500, 5, 5, -100, -50),
    "txnetstars": (500, 300, 500, 10, 10, -500, 0),
    "vegasvic": (500, 300, 500, 5, 5, -100, None),
    "yokhahn": (500, 300, 500, 10, 10, -100, -5),
}


@pytest.mark.parametrize("family", STATED)
def test_a_change_to_a_preset_changes_nothing_that_an_account_states(family):
    ours = (
        *(scored(family, closed=book).books for book in ("K*7", "K*6 2", "7*7")),
        *(scored(family, open=f"{rank}*3").cards // 3 for rank in "89"),
        *(scored(family, left=three).left for three in ("red3", "black3")),
    )
    for stated, points in zip(STATED[family], ours, strict=True):
        assert stated in (points, None)


def test_thrawnis_pays_for_threes_only_in_a_book():
    assert scored("thrawnis", closed="red3*4 black3*3") == Score(books=1000, cards=35)
    assert scored("thrawnis", open="red3 black3*2") == Score(left=-200)


def test_txnetstars_needs_books_only_in_the_fourth_round():
    needed = [missing_books(FAMILIES["txnetstars"].in_round(number), {}) for number in (3, 4)]
    assert needed == [[], ["1 red book", "1 black book"]]


def test_pachunka_trades_a_pile_each_way_and_pays_200_for_a_grab_a_dirty_book_or_going_out():
    rules = FAMILIES["pachunka"]
    assert Round.deal(rules).setup.receivers(1, 1) == (4, 2)
    tally = Tally({Book("dirty"): 1}, {"8": 7}, {"red3": 1, "black3": 1}, True, exact_grabs=1)
    assert score(rules, tally) == Score(books=200, cards=70, left=-300, bonus=400)
    assert missing_books(rules, {}) == ["2 clean books", "3 dirty books"]
    assert openings(rules) == [50, 90, 120, 150]


def test_good_sams_deal_thirteen_take_six_and_go_out_on_a_discard():
    rules = FAMILIES["good-sams"]
    assert (len(Round.deal(rules).hand), openings(rules)) == (13, [90, 120, 150])
    game = position(rules, hand="K K 9", partner=["A A A"], discards="4*8 K", drawn=False)
    game.take_pile()
    assert game.hand == ("4",) * 5 + ("9",)
    game = position(rules, hand="4 4", foot="", closed=["4*7", "5*7", "6*6 2", "7*6 2"])
    game.ask_partner()
    game.answer(True)
    with refused("must be discarded"):
        game.play("4 4", onto="4")


def test_wingnut_uses_five_decks_for_six_and_pays_1500_for_clean_sevens():
    rules = FAMILIES["wingnut"]
    assert [rules.decks_for(players) for players in (4, 6)] == [4, 5]
    assert score(rules, Tally({Book("clean", "7"): 1, Book("dirty", "7"): 1})).books == 1800
    assert missing_books(rules, {}) == ["1 red book", "2 black books"]
    assert openings(rules) == [60, 90, 120, 150]


@pytest.mark.parametrize("melds", [["4 4 4"], ["K K K"]])
def test_tanglewood_takes_three_with_a_natural_and_a_wild(melds):
    rules = FAMILIES["tanglewood"]
    game = position(rules, hand="K 2 9", open=melds, discards="4 5 6 K", drawn=False)
    game.take_pile()
    assert (game.hand, game.board[-1].cards[-3:]) == (("5", "6", "9"), ("K", "K", "2"))
    with refused("two kings you hold, or a king and a wild"):
        position(rules, hand="2 2 9", open=melds, discards="4 K", drawn=False).take_pile()


def test_roth_opens_by_score_and_goes_out_with_nine_books_and_everyone_in_the_foot():
    rules = FAMILIES["roth"]
    assert [rules.minimum(1, total) for total in (2495, 2500, 5000, 7500)] == [50, 90, 120, 150]
    books = ["4*7", "4*7", "5*7", "6*7", "7*7", "8*6 2", "9*6 2", "J*6 2", "Q*6 2"]
    with refused("still needs 1 black book"):
        position(rules, hand="5 9", foot="", closed=books[:-1]).play("5", onto="5")
    with refused("partner has not picked up their foot"):
        position(rules, hand="5 9", foot="", closed=books).play("5", onto="5")


def test_klassa_passes_both_piles_right_and_lets_half_of_a_meld_be_wild():
    rules = FAMILIES["klassa"]
    assert Round.deal(rules).setup.receivers(1, 1) == (4, 4)
    game = position(rules, hand="K K 2 2 joker 9")
    game.play("K K 2 2")
    with refused("at least as many naturals as wilds"):
        game.play("joker", onto="K")
